class_name Card
extends PanelContainer
## How one character feels about the player, and what the player can do about it.
##
## The buttons and meters come from the rules, so a new activity there needs no code here.

## The player has picked an activity that is allowed.
signal activity_chosen(activity: String)
## The player has picked a gift that is allowed.
signal gift_chosen(item: String)

const ACTION := preload("action.tscn")
const METER := preload("meter.tscn")
const LOCK := preload("../art/lock.svg")
const HINT := "Point at a meter to see why, or at an activity to see what an hour of it would do."
const LATE := "It is late. Sleep, and see what the morning brings."

var _who := ""
# Fills the info box for whatever the mouse or the focus was last on.
var _describe: Callable

@onready var _tabs: TabContainer = %Tabs


func _ready() -> void:
	Heartstrings.world_replaced.connect(_build)


## Makes the card about [param who] from the next [method refresh] on.
func turn_to(who: String) -> void:
	_who = who
	_describe = _describe_nothing
	%Name.text = Cast.name_of(who)
	%Role.text = Cast.ROLES[who]
	var is_companion := who == Cast.COMPANION
	_tabs.current_tab = 0
	_tabs.set_tab_hidden(%Bond.get_index(), not is_companion)
	if is_companion:
		_tabs.current_tab = %Bond.get_index()


## Reads everything again.
func refresh() -> void:
	%State.text = Heartstrings.label("state", Heartstrings.state(_who))
	for meter: Meter in %Meters.get_children():
		meter.show_value(_who)
	var available := Heartstrings.available(_who)
	for button: Button in %Activities.get_children():
		_dress(button, "activity", String(button.name) in available)
	for button: Button in %Gifts.get_children():
		_dress(button, "item", Heartstrings.can_give(button.name, _who))
	_show_memories()
	if _who == Cast.COMPANION:
		%Bond.refresh()
	_describe.call()


func _build() -> void:
	for list: Control in [%Meters, %Activities, %Gifts]:
		for child in list.get_children():
			child.free()
	for dimension in Heartstrings.dimensions():
		_add(%Meters, METER.instantiate(), dimension, _describe_meter.bind(dimension))
	for activity in Heartstrings.activities():
		_add_action(%Activities, "activity", activity, activity_chosen)
	for item in Heartstrings.items():
		_add_action(%Gifts, "item", item, gift_chosen)


func _add_action(list: Control, kind: String, id: String, chosen: Signal) -> void:
	var button: Button = ACTION.instantiate()
	button.pressed.connect(_choose.bind(kind, id, chosen))
	_add(list, button, id, _describe_action.bind(kind, id))


func _add(list: Control, control: Control, id: String, describe: Callable) -> void:
	control.name = id
	control.mouse_entered.connect(_point_at.bind(describe))
	control.focus_entered.connect(_point_at.bind(describe))
	list.add_child(control)


# A locked button is not disabled, so that it can still be focused and say why.
func _dress(button: Button, kind: String, is_allowed: bool) -> void:
	var is_locked := Story.is_late() or not is_allowed
	button.text = Heartstrings.label(kind, button.name)
	button.theme_type_variation = &"Locked" if is_locked else &"Action"
	if kind == "item":
		button.icon = load("res://godot_demo/art/gifts/%s.svg" % button.name)
	else:
		button.icon = LOCK if is_locked else null


func _why_not(kind: String, id: String) -> String:
	if Story.is_late():
		return tr(LATE)
	return Heartstrings.why_not_give(id, _who) if kind == "item" else Heartstrings.why_not(id, _who)


func _choose(kind: String, id: String, chosen: Signal) -> void:
	_point_at(_describe_action.bind(kind, id))
	if not _why_not(kind, id):
		chosen.emit(id)


func _point_at(describe: Callable) -> void:
	_describe = describe
	describe.call()


func _describe_action(kind: String, id: String) -> void:
	var label := Heartstrings.label(kind, id)
	var reason := _why_not(kind, id)
	if reason:
		_show_info(tr("Locked: %s") % label, reason)
		return
	var preview := Heartstrings.preview_gift if kind == "item" else Heartstrings.preview
	var possibilities: Array[HeartstringsPossibility] = preview.call(id, _who)
	_show_info(label, Wording.preview(possibilities, _who), possibilities[0].changes)


func _describe_meter(dimension: String) -> void:
	var label := Heartstrings.label("dimension", dimension)
	var title := tr("Why %s is %d") % [label.to_lower(), Heartstrings.value(_who, dimension)]
	_show_info(title, Wording.explanation(Heartstrings.explain(_who, dimension)))


func _describe_nothing() -> void:
	_show_info(tr("What now?"), tr(LATE if Story.is_late() else HINT))


func _show_info(title: String, text: String, changes: Dictionary[String, int] = {}) -> void:
	%InfoTitle.text = title
	%Info.text = text
	for meter: Meter in %Meters.get_children():
		meter.show_change(changes.get(meter.name, 0))


func _show_memories() -> void:
	for chip in %MemoryList.get_children():
		chip.free()
	var memories := Heartstrings.memories(_who)
	memories.reverse()
	for memory in memories:
		_add_chip(Heartstrings.label("memory", memory))
	if memories.is_empty():
		_add_chip(tr("No memories of you yet."))


func _add_chip(text: String) -> void:
	var chip := Label.new()
	chip.text = text
	chip.theme_type_variation = &"Memory"
	%MemoryList.add_child(chip)
