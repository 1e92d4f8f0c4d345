@tool
extends TextureRect
## Lies over a portrait with its old picture, while the new one takes its place.
##
## Fading both at once would let the background show through the face. So the new picture first
## appears underneath, and then the old one fades away.

const _APPEARING := 0.3

var _tween: Tween


func _init() -> void:
	hide()
	expand_mode = EXPAND_IGNORE_SIZE
	mouse_filter = MOUSE_FILTER_IGNORE
	use_parent_material = true
	set_anchors_preset(PRESET_FULL_RECT)


## Starts from the parent's picture, which is about to be replaced.
func begin(seconds: float) -> void:
	# In the middle of a fade, the old picture may still be the one that the player sees.
	if not visible or self_modulate.a < 0.5:
		for property: StringName in [&"texture", &"stretch_mode", &"flip_h", &"flip_v"]:
			set(property, get_parent().get(property))
	finish()
	show()
	_blend(0.0)
	# Dialogue is often shown while the tree is paused.
	_tween = create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS)
	_tween.tween_method(_blend, 0.0, 1.0, seconds)
	_tween.tween_callback(hide)


## Skips to the end.
func finish() -> void:
	if _tween:
		_tween.kill()
		_blend(1.0)
	hide()


func _blend(progress: float) -> void:
	var portrait: CanvasItem = get_parent()
	var tint := portrait.self_modulate
	self_modulate = Color(tint, tint.a * minf(inverse_lerp(1.0, _APPEARING, progress), 1.0))
	tint.a *= minf(progress / _APPEARING, 1.0)
	# Set on the server alone, so that the portrait's own property stays the game's.
	RenderingServer.canvas_item_set_self_modulate(portrait.get_canvas_item(), tint)
