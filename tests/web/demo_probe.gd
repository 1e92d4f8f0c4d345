extends Node
## Tells a test where the demo's controls are, so that the browser can click them.

var _callback := JavaScriptBridge.create_callback(_look)
var _drawing := JavaScriptBridge.create_callback(_set_drawing)


func _ready() -> void:
	JavaScriptBridge.get_interface("window").lookInGame = _callback
	JavaScriptBridge.get_interface("window").drawGame = _drawing
	_set_drawing([false])
	print("probe ready")


# With no GPU, drawing takes nearly all of a test's time, so it is off but for screenshots.
func _set_drawing(arguments: Array) -> void:
	RenderingServer.render_loop_enabled = arguments[0]


# Leaves what is known of the control in `window.seen`, or null while it cannot be seen.
func _look(arguments: Array) -> void:
	var control := _find(arguments[0])
	var seen: Variant = null
	if control and control.is_visible_in_tree():
		var above := control.get_parent()
		while above:
			if above is ScrollContainer:
				above.ensure_control_visible(control)
			above = above.get_parent()
		var centre := (
			control.get_global_rect().get_center() / get_viewport().get_visible_rect().size
		)
		seen = {
			"x": centre.x,
			"y": centre.y,
			"text": control.get("text"),
			"is_locked": control.theme_type_variation == &"HeartstringsLocked",
			"is_busy":
			not _find("Village").get("_steps").is_empty() or Heartstrings.is_frame_busy(),
			"frame": Engine.get_process_frames(),
		}
	JavaScriptBridge.get_interface("window").seen = JSON.stringify(seen)


# A chain of names, each somewhere below the one before. The last may be an index, or a menu's id.
func _find(names: String) -> Control:
	var node := get_tree().current_scene
	for each in names.split("/"):
		if node is HeartstringsActivityMenu:
			return node.button_for(each)
		node = (
			node.get_child(int(each)) if each.is_valid_int() else node.find_child(each, true, false)
		)
	return node
