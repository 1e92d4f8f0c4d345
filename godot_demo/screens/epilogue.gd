class_name Epilogue
extends Control
## What became of everyone. The week's world plays on, under rules in which people age.

const RULES := "res://godot_demo/epilogue.toml"
const YEARS := 40
const YEAR_DAYS := 112
const MOST_LINES := 9
## What the player does with their partner, by the years that have passed.
const LOVE_STORY: Dictionary[int, String] = {0: "devote", 1: "wed", 3: "have_child"}

const _RULES_SETTING := "heartstrings/rules/path"

var _week_rules: String = ProjectSettings.get_setting(_RULES_SETTING)


## Whether the world is under the epilogue's rules.
static func is_running() -> bool:
	return ProjectSettings.get_setting(_RULES_SETTING) == RULES


func _ready() -> void:
	%Family.faces = Cast.faces()


func _exit_tree() -> void:
	_put_rules_back()


## Lets the years pass, and then tells of them.
func open() -> void:
	var names := Heartstrings.names()
	var partners := Heartstrings.matching("partner")
	_show_lives(false)
	ProjectSettings.set_setting(_RULES_SETTING, RULES)
	if not Heartstrings.reload_rules():
		hide()
		return
	if partners:
		Heartstrings.perform("leave_old_flame")
		Heartstrings.update_character(partners[0], {"mortal": false})  # Like the player.
	for year in YEARS:
		if partners and year in LOVE_STORY:
			Heartstrings.perform(LOVE_STORY[year], partners[0])
		_show_progress(year)
		await _pass_a_year()
	_show_lives(true)
	_list(names)


func _pass_a_year() -> void:
	if OS.has_feature("web"):
		# There the core shares the game's thread, and smooth frames would take most of the time.
		await get_tree().process_frame
		Heartstrings.advance_days(YEAR_DAYS)
	else:
		await Heartstrings.advance_over_frames(YEAR_DAYS)


func _put_rules_back() -> void:
	ProjectSettings.set_setting(_RULES_SETTING, _week_rules)


func _show_lives(are_over: bool) -> void:
	%Waiting.visible = not are_over
	%Lives.visible = are_over
	%Leave.visible = are_over


func _show_progress(years_passed: int) -> void:
	%Year.text = tr("Year %d") % (years_passed + 1)
	%Progress.value = float(years_passed) / YEARS
	var news := Heartstrings.news(Heartstrings.time() - YEAR_DAYS * Story.DAY_MINUTES, 1)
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
		button.mouse_filter = Control.MOUSE_FILTER_PASS  # So that a finger can scroll the list.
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


# Counted from the festival. The week before it belongs to the first year.
func _year_of(time: int) -> int:
	var days := Story.day_of(time) - (Story.DAYS - 1)
	return clampi(floori(float(days) / YEAR_DAYS) + 1, 1, YEARS)
