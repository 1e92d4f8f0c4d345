class_name Epilogue
extends Control
## What became of everyone. The week's world plays on, under rules in which people age.

const RULES := "res://godot_demo/epilogue.toml"
const YEARS := 40
const YEAR_DAYS := 112
const MOST_LINES := 9

const _RULES_SETTING := "heartstrings/rules/path"

var _week_rules: String = ProjectSettings.get_setting(_RULES_SETTING)


## Whether the world is under the epilogue's rules.
static func is_running() -> bool:
	return ProjectSettings.get_setting(_RULES_SETTING) == RULES


func _ready() -> void:
	%Family.faces = Cast.faces()
	Heartstrings.advance_progressed.connect(_show_progress.unbind(2))


func _exit_tree() -> void:
	_put_rules_back()


## Lets the years pass, and then tells of them.
func open() -> void:
	var sweethearts := Story.sweethearts()
	var names := Heartstrings.names()
	_show_lives(false)
	_show_progress()
	ProjectSettings.set_setting(_RULES_SETTING, RULES)
	if not Heartstrings.reload_rules():
		hide()
		return
	var spouse: String = sweethearts[0] if sweethearts.size() == 1 else ""
	await Heartstrings.advance_over_frames(YEAR_DAYS)
	if spouse and Heartstrings.is_alive(spouse):
		_marry(spouse)
	await Heartstrings.advance_over_frames(2 * YEAR_DAYS)
	if spouse:
		Heartstrings.perform("have_child", spouse)
	await Heartstrings.advance_over_frames((YEARS - 3) * YEAR_DAYS)
	_show_lives(true)
	_list(names)


func _marry(spouse: String) -> void:
	for bond in Heartstrings.bonds("", "lover_of"):
		var ends: Array[String] = [bond.source, bond.target]
		if ("player" in ends) != (spouse in ends):
			Heartstrings.remove_bond(bond.source, bond.kind, bond.target)
	Heartstrings.add_feeling(spouse, "devotion")
	Heartstrings.add_bond("player", "spouse_of", spouse)


func _put_rules_back() -> void:
	ProjectSettings.set_setting(_RULES_SETTING, _week_rules)


func _show_lives(are_over: bool) -> void:
	%Waiting.visible = not are_over
	%Lives.visible = are_over
	%Leave.visible = are_over


func _show_progress() -> void:
	if not visible:
		return
	var now := Heartstrings.time()
	var year := tr("Year %d") % _year_of(now)
	%Progress.value = Story.day_of(now) / float(YEARS * YEAR_DAYS)
	if year != %Year.text:
		%Year.text = year
		var news := Heartstrings.news(now - YEAR_DAYS * Story.DAY_MINUTES, 1)
		%Latest.text = news[0].text if news else ""


func _list(names: Dictionary[String, String]) -> void:
	for button in %Everyone.get_children():
		button.free()
	var first := ["player"] + Cast.ROLES.keys()
	for id: String in (
		first + names.keys().filter(func(one: String) -> bool: return one not in first)
	):
		var button := Button.new()
		button.name = id
		button.text = names[id]
		button.icon = Cast.face_of(id) if Cast.includes(id) else null
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.clip_text = true
		button.theme_type_variation = &"Action"
		button.add_theme_constant_override("icon_max_width", 32)
		button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		button.focus_entered.connect(_tell_of.bind(id))
		%Everyone.add_child(button)
	%Everyone.get_child(0).grab_focus()


func _tell_of(id: String) -> void:
	var person := Heartstrings.character(id)
	var fate := tr("%s is %d") if Heartstrings.is_alive(id) else tr("%s lived to be %d")
	%Fate.text = fate % [person.name, person.age]
	var story := Heartstrings.life_story(id)
	# In a crowded life, friendships and feuds make room for the rest.
	if story.size() > MOST_LINES:
		story = story.filter(_is_major)
	var lines: Array[String] = []
	for happening: HeartstringsHappening in story.slice(-MOST_LINES):
		lines.append("%s · %s" % [tr("Year %d") % _year_of(happening.time), happening.text])
	%Life.text = "\n".join(lines) if lines else tr("A quiet life, and no worse for that.")
	%Family.character_id = id


func _is_major(happening: HeartstringsHappening) -> bool:
	return happening.subject not in ["follower_of", "rival_of", "enemy_of", "move_in", "propose"]


func _year_of(time: int) -> int:
	return floori(Story.day_of(time) / float(YEAR_DAYS)) + 1
