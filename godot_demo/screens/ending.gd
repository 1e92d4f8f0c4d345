extends Control
## Festival night.

## The player wants to know what became of everyone.
signal epilogue_requested

const _GUEST_OVERLAP := 70.0


func _ready() -> void:
	resized.connect(_size_guests, CONNECT_DEFERRED)


## Plays the ending that the player has earned.
func open() -> void:
	var ending := Story.ending()
	var guests := Story.guests_at(ending)
	%Title.text = Heartstrings.label("storylet", ending)
	%Story.text = Cast.line(guests[0], "ending", ending)
	for guest in %Guests.get_children():
		guest.free()
	for id in guests:
		Heartstrings.start_storylet(ending, id)
		Heartstrings.leave_storylet()
		if ending != "ending_alone":
			_add_guest(id)
	_size_guests()
	%Onward.grab_focus()


func _add_guest(id: String) -> void:
	var guest := TextureRect.new()
	guest.texture = Cast.portraits_of(id).pictures[Heartstrings.emotion(id)]
	guest.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	guest.size_flags_vertical = Control.SIZE_SHRINK_END
	%Guests.add_child(guest)


func _size_guests() -> void:
	var count := %Guests.get_child_count()
	var width := (size.x + _GUEST_OVERLAP * (count - 1)) / maxi(count, 1)
	var height: float = %Guests.offset_bottom - %Guests.offset_top
	for guest: TextureRect in %Guests.get_children():
		var full := guest.texture.get_size()
		guest.custom_minimum_size = full * minf(1.0, minf(width / full.x, height / full.y))
