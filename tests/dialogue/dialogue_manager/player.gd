extends "res://bakery_suite.gd"
## Plays through Dialogue Manager's balloon.


func close() -> void:
	if bakery:
		bakery.free()
	await frames()


func is_talking() -> bool:
	return _balloon() != null


func settle() -> void:
	await frames(2)
	await until(_is_settled, "the balloon")
	await frames(2)


func advance() -> void:
	_balloon().balloon.gui_input.emit(_click())
	await settle()


func pick(button: Button) -> void:
	button.gui_input.emit(_click())


func line() -> String:
	return seen(_balloon().dialogue_label.get_parsed_text())


func speaker() -> String:
	return seen(_balloon().character_label.get_parsed_text())


func choices() -> Array:
	var buttons: Array = _balloon().responses_menu.get_children()
	return buttons.filter(func(button: Button) -> bool: return button.is_visible_in_tree())


func picture() -> String:
	return bakery.get_node("%Portrait").texture.resource_path


func in_choice(text: String) -> String:
	return text


func _balloon() -> CanvasLayer:
	return bakery.conversation.balloon


func _is_settled() -> bool:
	if not _balloon():
		return true
	_balloon().dialogue_label.seconds_per_step = 0.0001
	_balloon().dialogue_label.seconds_per_pause_step = 0.0
	var awaits: bool = _balloon().is_waiting_for_input or _balloon().responses_menu.visible
	return awaits and not _balloon().will_hide_balloon and _balloon().balloon.visible


func _click() -> InputEventMouseButton:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	return click
