extends PanelContainer
## Asks before something is lost.

var _if_yes: Callable


## Shows [param question], and calls [param if_yes] if the player agrees.
func ask(question: String, if_yes: Callable) -> void:
	_if_yes = if_yes
	%Text.text = question
	show()
	%No.grab_focus()


func _agree() -> void:
	hide()
	_if_yes.call()
