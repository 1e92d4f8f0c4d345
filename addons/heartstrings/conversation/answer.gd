extends RefCounted
## One character's answer from the model, from the request to the words that they may say.

const Causes := preload("causes.gd")
const HsAutoload := preload("../heartstrings.gd")
const HsCompletion := preload("completion.gd")
const HsReply := preload("reply.gd")
const Language := preload("../results/language.gd")
const Model := preload("model.gd")

const _SENTENCE_ENDS := ".!?…。！？"
# The core's limit on a reply.
const _MOST_CHARS := 20_000

## The words, the face and the activity.
var reply: HsReply
## Whether the answer has finished or failed.
var is_done := false
## Why there is nothing to say, or "".
var error := ""
## The error in words for a player: one of [constant Causes].
var cause := &""
## What the developer should know, though there is something to say; or "".
var warning := ""

var _node: HeartstringsConversation
var _completion: HsCompletion
var _is_being_checked := false
var _length_read := 0
var _shown := ""


func _init(node: HeartstringsConversation) -> void:
	_node = node


## Asks for the answer of [param who]. With [param is_first], it is a new line that answers nothing.
func start(world: HsAutoload, who: String, listeners: Array[String], is_first: bool) -> void:
	var other_names := _names_of(world, _node.user)
	for listener in listeners:
		other_names += _names_of(world, listener)
	reply = HsReply.new(_names_of(world, who), other_names, world.emotions(), world.activities())
	var options := {
		"instructions": _node.instructions,
		"language": Language.in_words(),
		"listeners": listeners,
		"speaks_first": is_first,
	}
	_completion = Model.ask(_node, world.prompt_messages(who, _node.user, options))


## Takes in what has arrived, and returns any new words that may be shown.
func poll(delta: float) -> String:
	_completion.poll(delta)
	if _is_being_checked:
		if _completion.is_done:
			_take_verdict()
	elif _completion.is_done or _completion.text.length() != _length_read:
		_read()
	var may_show := not error and (is_done or not _node.check_reply.is_valid())
	if not (may_show and reply.words.begins_with(_shown)):
		return ""
	var more := reply.words.substr(_shown.length())
	_shown = reply.words
	return more


## Stops waiting for the rest.
func close() -> void:
	_completion.close()


static func _names_of(world: HsAutoload, id: String) -> Array:
	var name := world.name_of(id)
	return [name, name.get_slice(" ", 0)]


# The finished sentences, or else all of it with an ellipsis.
static func _cut_to_sentences(words: String) -> String:
	for end in range(words.length(), 0, -1):
		if words[end - 1] in _SENTENCE_ENDS:
			return words.left(end + int(words.substr(end, 1) in ['"', "”", "*", ")", "」"]))
	return words + "…"


func _read() -> void:
	var got := _completion
	_length_read = got.text.length()
	reply.read(got.text, got.is_done and not (got.error or got.ran_out))
	var has_enough := reply.is_over or reply.words.length() > _most_chars()
	reply.words = reply.words.left(_most_chars())
	if not (has_enough or got.is_done):
		return
	got.close()
	warning = got.warning
	if got.error and not (has_enough and reply.words):
		_fail(got.cause, got.error)
	elif not reply.words:
		var hint := " It ran out of tokens, perhaps while thinking." if got.ran_out else ""
		_fail(Causes.EMPTY, "the answer had no words." + hint)
	else:
		if got.ran_out and not has_enough:
			reply.words = _cut_to_sentences(reply.words)
			warning = "The answer ran out of tokens. Raise max_tokens, or the server's context."
		_check()


func _check() -> void:
	_is_being_checked = _node.check_reply.is_valid()
	is_done = not _is_being_checked
	if _is_being_checked:
		_completion = Model.check(_node, reply.words)


func _take_verdict() -> void:
	reply.words = _completion.text.strip_edges().left(_most_chars())
	is_done = true
	if _completion.error:
		_fail(_completion.cause, "check_reply gave no verdict: " + _completion.error)
	elif not reply.words:
		_fail(Causes.FILTERED, "check_reply refused the answer.")


func _most_chars() -> int:
	return clampi(_node.max_reply_chars, 1, _MOST_CHARS)


func _fail(why: StringName, message: String) -> void:
	is_done = true
	cause = why
	error = message
