class_name Card
extends PanelContainer
## How one character feels about the player, and what the player can do about it.
##
## The meters and the two menus are the addon's controls. They share one box for their explanations.

## The player has done an activity, or given a gift. [param tag] and [param what] pick the reply.
signal acted(tag: String, what: String, outcome: HeartstringsOutcome)

const HINT := "Point at a meter to see why, or at an activity to see what an hour of it would do."
const PHONE_HINT := "Each activity takes an hour. Tap a locked one to see why."

@onready var _menus: Array[HeartstringsActivityMenu] = [%Talk, %Gifts]


func _ready() -> void:
	for meter: HeartstringsMeter in %Meters.get_children():
		meter.explained.connect(_show_info)
		for menu in _menus:
			menu.previewed.connect(meter.show_changes)
	for menu in _menus:
		menu.explained.connect(_show_info)
	%Values.child_order_changed.connect(_show_values_tab, CONNECT_DEFERRED)
	_show_values_tab()
	%Talk.performed.connect(_on_activity)
	%Gifts.performed.connect(_on_gift)
	for file in ResourceLoader.list_directory("res://godot_demo/art/gifts"):
		%Gifts.icons[file.get_basename()] = load("res://godot_demo/art/gifts/" + file)


## Makes the card about [param who].
func turn_to(who: String) -> void:
	for control: Control in %Meters.get_children() + _menus:
		control.character_id = who
	%Name.text = Cast.name_of(who)
	%Role.text = Cast.ROLES[who]
	%Tabs.current_tab = 0
	%Tabs.set_tab_hidden(%Bond.get_index(), who != Cast.COMPANION)
	if who == Cast.COMPANION:
		%Tabs.current_tab = %Bond.get_index()
	_show_info(
		tr("What now?"), tr(HINT) if ScreenShape.current == ScreenShape.WIDE else tr(PHONE_HINT)
	)


## Shows what the controls do not: the state, the companion's page, and why nothing can be done.
func refresh(state: String, closed_because: String) -> void:
	%State.text = state
	for menu in _menus:
		menu.closed_because = closed_because
	if closed_because:
		_show_info(tr("What now?"), closed_because)
	if not %Tabs.is_tab_hidden(%Bond.get_index()):
		%Companion.refresh()


# On a phone the meters move into the Values tab, which is hidden otherwise.
func _show_values_tab() -> void:
	%Tabs.set_tab_hidden(%Values.get_index(), %Meters.get_parent() != %Values)


func _on_activity(activity: String, outcome: HeartstringsOutcome) -> void:
	acted.emit("backfire" if outcome.result == "backfire" else activity, "", outcome)


func _on_gift(_item: String, outcome: HeartstringsOutcome) -> void:
	acted.emit("gift_received", outcome.result, outcome)


func _show_info(title: String, text: String) -> void:
	%InfoTitle.text = title
	%Info.text = text
