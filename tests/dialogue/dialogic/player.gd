extends "res://bakery_suite.gd"
## Plays through Dialogic's default layout.


func close() -> void:
	if Dialogic.current_timeline:
		await Dialogic.end_timeline(true)
	await Dialogic.clear()
	if bakery:
		bakery.free()
	Dialogic.Choices.block_delay = 0.001
	ProjectSettings.set_setting("dialogic/text/letter_speed", 0.0)
	await frames(2)


func is_talking() -> bool:
	return Dialogic.current_timeline != null


func settle() -> void:
	await frames(4)
	await until(_is_settled, "the text box")
	await frames(2)


func advance() -> void:
	Dialogic.Inputs.dialogic_action.emit()
	await settle()


func pick(button: Button) -> void:
	await until(Dialogic.Choices._choice_blocker.is_stopped, "the choices")
	button.choice_selected.emit()


func line() -> String:
	return seen(get_tree().get_first_node_in_group("dialogic_dialog_text").get_parsed_text())


func speaker() -> String:
	return get_tree().get_first_node_in_group("dialogic_name_label").text


func choices() -> Array:
	var buttons := get_tree().get_nodes_in_group("dialogic_choice_button")
	return buttons.filter(func(button: Button) -> bool: return button.is_visible_in_tree())


func picture() -> String:
	var scene: Node = Dialogic.Portraits.character_nodes["mira"].get_child(-1)
	return scene.get_node("Portrait").texture.resource_path


func in_choice(text: String) -> String:
	return text.replace("{", "(").replace("}", ")")


func _is_settled() -> bool:
	if not Dialogic.current_timeline:
		return true
	if Dialogic.current_event_idx < 0:
		return false
	# Dialogic loads a portrait's scene on a thread.
	for node: Node in Dialogic.Portraits.character_nodes.values():
		if node.get_child_count() == 0:
			return false
	var event: DialogicEvent = Dialogic.current_timeline_events[Dialogic.current_event_idx]
	if event is DialogicTextEvent:
		return event.state == event.States.DONE and Dialogic.current_state == Dialogic.States.IDLE
	return not choices().is_empty()
