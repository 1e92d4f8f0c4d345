extends HFlowContainer
## What the player carries. One stack is in their hand, ready to give.

## Something else is in the player's hand, or with "" nothing is.
signal hand_changed(item: String, stars: int)
## The player has found something. [param notice] says what.
signal gained(notice: String)

const Slot := preload("slot.gd")

const _SLOT := preload("slot.tscn")
const _QUALITIES: Array[String] = ["%s", "%s, good", "%s, fine", "%s, perfect"]

var _slots: Array[Slot] = []
var _hand := 0


## An item's picture.
static func picture_of(item: String) -> Texture2D:
	return load("res://art/items/%s.svg" % item)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"next_item"):
		_hold(_hand + 1)
	elif event.is_action_pressed(&"previous_item"):
		_hold(_hand - 1)


## Adds one, and puts it in the player's hand.
func add(item: String, stars: int) -> void:
	var slot := _slot_for(item, stars)
	slot.count += 1
	_hold(_slots.find(slot))
	gained.emit(slot.tooltip_text)


## Takes away one of what the player holds.
func take_from_hand() -> void:
	_slots[_hand].count -= 1
	if _slots[_hand].count == 0:
		_slots.pop_at(_hand).queue_free()
		_hold(mini(_hand, _slots.size() - 1))


func _slot_for(item: String, stars: int) -> Slot:
	for slot in _slots:
		if slot.item == item and slot.stars == stars:
			return slot
	var made: Slot = _SLOT.instantiate()
	made.item = item
	made.stars = stars
	made.icon = picture_of(item)
	made.tooltip_text = _QUALITIES[stars] % item.capitalize()
	made.pressed.connect(func() -> void: _hold(_slots.find(made)))
	add_child(made)
	_slots.append(made)
	return made


func _hold(index: int) -> void:
	if _slots.is_empty():
		hand_changed.emit("", 0)
		return
	_hand = posmod(index, _slots.size())
	for slot in _slots:
		slot.set_pressed_no_signal(slot == _slots[_hand])
	hand_changed.emit(_slots[_hand].item, _slots[_hand].stars)
