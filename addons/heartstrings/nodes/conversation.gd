@tool
@icon("../icons/conversation.svg")
class_name HeartstringsConversation
extends Node
## Lets the player talk to a character through a language model.
##
## The model reads each message, the rules act on it, and then the model answers, knowing what they
## decided. Nothing is contacted until [member address] is set.
## [codeblock]
## $Conversation.token.connect(func(text): $Label.text += text)
## $Conversation.replied.connect(func(text): $Label.text = text)
## $Conversation.say("Will you go out with me?")
## [/codeblock]

## The rules have acted on the message. This comes once for each message, before any answer.
signal heard(outcome: HeartstringsOutcome)
## Someone starts to answer: the character, or one of [member others].
signal answering(who: String)
## More of the answer has come. It is plain text: don't show it as BBCode.
signal token(text: String)
## The answer has done an activity that has [code]in_reply[/code]. [signal replied] follows.
signal acted(activity: String, outcome: HeartstringsOutcome)
## The whole answer. Show it in place of the tokens, which a written line may have replaced.
signal replied(text: String)
## The model gave no answer. [signal replied] follows if there is a written line, or a crisis.
signal failed(message: String)
## Something went wrong, such as the model's reading of a message, but the talk goes on. With
## nothing connected, it is a warning in the debugger.
signal warned(message: String)
## The last message has been taken back, with its answers.
signal taken_back

const EditorHints := preload("editor_hints.gd")
const HsAddress := preload("../conversation/server/address.gd")
const HsAutoload := preload("../heartstrings.gd")
const HsMessages := preload("../conversation/messages.gd")
const HsSpeakers := preload("../conversation/speakers.gd")
const IdCheck := preload("id_check.gd")
const Wording := preload("../controls/parts/wording.gd")

## The character who answers. Changing it cancels the answer that is on its way.
@export var character_id := "":
	set(id):
		if id != character_id:
			_leave()
		character_id = id
		update_configuration_warnings()
## The one who speaks to them.
@export var user := "player":
	set(id):
		if id != user:
			_leave()
		user = id
## The other NPCs who take part. They hear all of it, and those with cause answer in turn.
@export var others := PackedStringArray()

@export_group("Server")
## An OpenAI-compatible server, such as [code]http://127.0.0.1:8080/v1[/code].
@export var address := "":
	set(text):
		address = text.strip_edges()
		update_configuration_warnings()
## The model's name, if the server needs one.
@export var model := ""
## The environment variable that holds the server's key, if it needs one. Not the key itself.
@export var key_variable := "":
	set(variable):
		key_variable = variable
		update_configuration_warnings()
## More keys for each request, such as [code]temperature[/code].
@export var request_options: Dictionary[String, Variant] = {}
## The seconds of silence after which a request fails.
@export_range(1, 600, 0.5, "or_greater", "suffix:s") var timeout := 60.0
## The seconds in all after which a request fails, however much the model thinks.
@export_range(1, 600, 0.5, "or_greater", "suffix:s") var time_limit := 180.0

@export_group("Talk")
## Whether the model reads each message first. Otherwise the built-in reader does: it is quicker,
## but it knows only English, and learns no facts.
@export var model_reads := true
## Your own additions to the system prompt, such as the setting or the style.
@export_multiline var instructions := ""
## The items that the user has, and so can give in words. Take one out on [code]gift_given[/code].
@export var gifts := PackedStringArray()
## An answer is cut off at this length.
@export_range(50, 20000) var max_reply_chars := 2000
## What the character says, in turn, when there is no model or it fails.
@export_multiline var written_lines := PackedStringArray()

@export_group("Safety")
## The way to real help, which is shown for as long as a crisis lasts. If empty, it is the built-in
## text, which has helplines.
@export_multiline var crisis_help := ""
## What the character says in a crisis, in turn, when there is no model or it fails. If empty, they
## say built-in lines.
@export_multiline var crisis_lines := PackedStringArray()
## The answer to sexual words, where either of the two is a child. If empty, it is a built-in one.
@export_multiline var refusal_line := ""
## What follows every answer to such words, as they may be a child's report of abuse. If empty, it
## is the built-in text, which points to a trusted adult and a helpline.
@export_multiline var child_help := ""

## Whether each answer in a crisis starts with [method help_text]. A [HeartstringsChatBox] turns
## this off while it is visible, as it shows that text by itself.
var says_help := true
## The server's key. It is never stored in a scene or a save.
var api_key := ""
## Stands in for the server. It takes the messages, a schema and a Callable for each token, may
## await, and returns the whole answer as a String. Unless the schema is empty, it must give JSON.
## To fail, it returns [code]{"error": "why"}[/code].
var generate := Callable()
## Looks over each answer from the model before any of it is shown, and may await. It returns the
## words to say, or "" to refuse them: [code]func(text: String) -> String[/code].
var check_reply := Callable()
## Chooses the written line outside a crisis, in place of [member written_lines]:
## [code]func(outcome: HeartstringsOutcome) -> String[/code].
var written_line := Callable()

var _world: HsAutoload
var _messages: HsMessages
var _speakers: HsSpeakers
var _last_warning := ""


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS  # Games often pause while a chat is open.


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		add_to_group(EditorHints.GROUP)
		return
	_world = IdCheck.find_world(self)
	if not _world:
		return
	_world.world_replaced.connect(_reset)
	_world.player_succeeded.connect(_reset.unbind(3))
	_world.user_forgotten.connect(_on_user_forgotten)
	if not _speakers:
		_speakers = HsSpeakers.new(_world, self)
		_messages = HsMessages.new(_world, self, _speakers)


func _exit_tree() -> void:
	if _world:
		_messages.count_now()
		_world.world_replaced.disconnect(_reset)
		_world.player_succeeded.disconnect(_reset.unbind(3))
		_world.user_forgotten.disconnect(_on_user_forgotten)
		_world = null


func _process(delta: float) -> void:
	if not is_busy():
		return
	if not IdCheck.are_alive(_world, [character_id, user]):
		_reset()
		failed.emit("The talk is over, as one of the two is gone.")
	elif _messages.is_busy():
		_messages.poll(delta)
	else:
		_speakers.poll(delta)


func _validate_property(property: Dictionary) -> void:
	if property.name in ["character_id", "user"]:
		EditorHints.suggest(property, EditorHints.characters)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := EditorHints.autoload_warnings()
	if not character_id:
		warnings.append("Set Character ID.")
	if address and HsAddress.new(address).problem:
		warnings.append("Address: " + HsAddress.new(address).problem)
	if key_variable and not key_variable.is_valid_ascii_identifier():
		warnings.append(
			"Key Variable is the name of an environment variable. Never put a key here."
		)
	return warnings


## Says [param text] to the character. An answer that is still on its way is dropped. A message that
## is still being read counts first, and one answer follows both.
func say(text: String) -> void:
	if text.strip_edges() and _is_set_up():
		_messages.add(text)


## Drops the answer that is on its way, and emits nothing. A message that the model was still
## reading has not counted, and counts only if [method regenerate] follows.
func cancel() -> void:
	if _messages:
		_messages.cancel()


## Asks for another answer in place of the last, whoever gave it. The message does not count again.
func regenerate() -> void:
	if not _is_set_up():
		return
	cancel()
	var lines := transcript()
	if _messages.unread:
		_messages.resume()
	elif lines or _speakers.outcome:
		_speakers.answer_again(lines[-1].speaker if lines else user)
	else:
		failed.emit("There is no message to answer.")


## Takes back the last message, with its answers and all that it changed. If it is refused, as by
## [code]undo_chat[/code], the outcome has the reason and nothing changes.
func delete_last() -> HeartstringsOutcome:
	if _set_up_problem():
		return HeartstringsOutcome.refusal(_set_up_problem())
	var outcome := _messages.take_back()
	if outcome.ok:
		taken_back.emit()
	return outcome


## Says [param text] in place of the last message, unless [method delete_last] is refused. Words
## that may be a call for help are said even then, as a new message.
func edit_last(text: String) -> HeartstringsOutcome:
	var outcome := delete_last()
	if not outcome.ok and not _set_up_problem() and _messages.is_urgent(text):
		outcome = HeartstringsOutcome.new({"ok": true})
	if outcome.ok:
		say(text)
	return outcome


## Has the character say something unprompted. Returns false if they are away, or the node is busy.
func speak_first() -> bool:
	if not _is_set_up() or is_busy() or not _speakers.is_here(character_id):
		return false
	_reset()
	_speakers.answer(true)
	return true


## Has the character open a first conversation with their [code]greeting[/code]. Returns whether
## they did: not if they have none, or if there is a transcript already.
func greet() -> bool:
	if not _is_set_up() or is_busy() or transcript():
		return false
	var greeting := _world.companion(character_id, user).greeting
	if greeting.strip_edges():
		_speakers.say_written(greeting)
	return not greeting.strip_edges().is_empty()


## Whether a message is being read or answered, or one of [member others] is yet to speak.
func is_busy() -> bool:
	return _messages != null and (_messages.is_busy() or _speakers.is_busy())


## Whether there is a model to answer: an [member address], or [member generate].
func has_model() -> bool:
	return generate.is_valid() or not address.is_empty()


## Whose words [signal token] and [signal replied] carry.
func speaker() -> String:
	return _speakers.speaker if _speakers and _speakers.speaker else character_id


## The messages that have not counted yet, and so are not in the transcript.
func unread_messages() -> PackedStringArray:
	return PackedStringArray(_messages.unread if _messages else [])


## The latest lines that the character has said or heard, oldest first. They are in the save.
func transcript() -> Array[HeartstringsTranscriptLine]:
	var none: Array[HeartstringsTranscriptLine] = []
	return _world.transcript(character_id, user) if _world else none


## The translated [member crisis_help] while a crisis lasts or a model reads a likely one, or "".
func help_text() -> String:
	return _speakers.lines.help(_messages.may_be_crisis()) if _world else ""


## Why the model gave no answer to the last message, in the player's language; or "".
func failure_text() -> String:
	return Wording.say(_speakers.cause) if _speakers and _speakers.cause else ""


# EditorHints.announce() calls this.
func _property_changed() -> void:
	update_configuration_warnings()


func _set_up_problem() -> String:
	if not _world:
		return "The node must be in the tree, with the Heartstrings plugin enabled."
	for id: String in [character_id, user]:
		if not _world.has_character(id):
			return 'There is no character "%s".' % id
	return ""


func _is_set_up() -> bool:
	var problem := _set_up_problem()
	if problem:
		failed.emit(problem)
		return false
	for id in others:
		if not (_world.has_character(id) or _world.was_removed(id)):
			_warn('There is no character "%s", who is in others.' % id)
	return true


func _warn(message: String) -> void:
	if has_connections(&"warned"):
		warned.emit(message)
	elif message != _last_warning:
		_last_warning = message
		push_warning("HeartstringsConversation: " + message)


func _leave() -> void:
	if _world:
		_messages.count_now()
	_reset()


func _reset() -> void:
	cancel()
	if _messages:
		_messages.unread.clear()
		_speakers.outcome = null
		_speakers.speaker = ""
		_speakers.cause = &""


func _on_user_forgotten(who: String, forgotten: String) -> void:
	if who == character_id and forgotten == user:
		_reset()
