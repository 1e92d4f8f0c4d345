extends "completion.gd"
## An answer from one of the game's own Callables.


## Calls [param model]. Nothing waits for it, so one that never returns only times out.
func generate(model: Callable, messages: Array, schema: Dictionary) -> void:
	# Unlike a method's Callable, a lambda keeps this alive for a model that goes on after a cancel.
	var on_token := func(more: String) -> bool:
		_add(more)
		return not is_done
	_finish(await model.call(messages, schema, on_token), "generate")


## Calls [param checker] with a reply. Like [method generate], it may time out.
func check(checker: Callable, reply: String) -> void:
	# The lambda keeps this alive until the checker returns.
	var finish := func(verdict: Variant) -> void: _finish(verdict, "check_reply")
	finish.call(await checker.call(reply))


func _finish(answer: Variant, giver: String) -> void:
	was_reached = true
	if answer is String and not is_done:
		text = answer.left(MAX_CHARS)
		close()
	elif answer is Dictionary and answer.has("error"):
		_fail(Causes.OTHER, str(answer.error))
	else:
		_fail(Causes.OTHER, "the Callable in %s gave no String." % giver)
