@tool
extends EditorDebuggerPlugin
## Gives each debugger session a Heartstrings tab, and passes it the game's messages.

const Look := preload("../look.gd")

const _CAPTURE := "heartstrings"
const _TAB_PATH := "res://addons/heartstrings/editor/debugger/debugger_tab.tscn"

var _tabs: Dictionary[int, Control] = {}


func _has_capture(capture: String) -> bool:
	return capture == _CAPTURE


func _capture(message: String, data: Array, session_id: int) -> bool:
	if session_id in _tabs:
		_tabs[session_id].receive(message.trim_prefix(_CAPTURE + ":"), data)
	return true


func _setup_session(session_id: int) -> void:
	var tab: Control = load(_TAB_PATH).instantiate()
	Look.apply_theme(tab)
	tab.session = get_session(session_id)
	tab.session.add_session_tab(tab)
	_tabs[session_id] = tab


## Takes the tabs away, before the plugin is disabled.
func remove_tabs() -> void:
	for session_id in _tabs:
		if is_instance_valid(_tabs[session_id]):
			get_session(session_id).remove_session_tab(_tabs[session_id])
			if is_instance_valid(_tabs[session_id]):
				_tabs[session_id].queue_free()
	_tabs.clear()
