extends RefCounted
## The project settings of Heartstrings.

## The rules: a TOML file's [code]res://[/code] path, or a preset's name. Empty means classic.
const RULES_PATH := "heartstrings/rules/path"
## Where the core runs: "pipe" for a child process, or "py4godot" for inside the game's own.
const TRANSPORT := "heartstrings/core/transport"
## How long the core may stay silent before it is restarted.
const TIMEOUT_SECONDS := "heartstrings/core/timeout_seconds"
## What moves the clock: "manual", "scaled" or "real".
const TIME_MODE := "heartstrings/time/mode"
## Game minutes for each second of play, in scaled time.
const MINUTES_PER_SECOND := "heartstrings/time/minutes_per_second"
## The most days that pass while the player is away, in real time.
const MAX_DAYS_AWAY := "heartstrings/time/max_days_away"

# The default, the hint and the hint's text.
const _SETTINGS := {
	RULES_PATH: ["", PROPERTY_HINT_FILE_PATH, "*.toml"],
	TRANSPORT: ["pipe", PROPERTY_HINT_ENUM, "pipe,py4godot"],
	TIMEOUT_SECONDS: [5.0, PROPERTY_HINT_RANGE, "0.5,60,0.5,or_greater,suffix:s"],
	TIME_MODE: ["manual", PROPERTY_HINT_ENUM, "manual,scaled,real"],
	MINUTES_PER_SECOND: [1.0, PROPERTY_HINT_RANGE, "0,60,0.01,or_greater"],
	MAX_DAYS_AWAY: [7, PROPERTY_HINT_RANGE, "1,365,1,or_greater"],
}


## Shows the settings in the Project Settings window.
static func register() -> void:
	for key: String in _SETTINGS:
		var default: Variant = _SETTINGS[key][0]
		if not ProjectSettings.has_setting(key):
			ProjectSettings.set_setting(key, default)
		ProjectSettings.set_initial_value(key, default)
		ProjectSettings.set_as_basic(key, true)
		var info := {"name": key, "type": typeof(default)}
		info.merge({"hint": _SETTINGS[key][1], "hint_string": _SETTINGS[key][2]})
		ProjectSettings.add_property_info(info)


## The project's value for [param key], or its default.
static func read(key: String) -> Variant:
	if ProjectSettings.has_setting(key):
		return ProjectSettings.get_setting_with_override(key)
	return _SETTINGS[key][0]
