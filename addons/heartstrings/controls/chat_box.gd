@tool
@icon("parts/icon.svg")
class_name HeartstringsChatBox
extends "res://addons/heartstrings/controls/parts/view.gd"
## A transcript and a line to type in, for a [HeartstringsConversation]. No text is BBCode.
##
## While a crisis lasts, it shows the conversation's way to real help, whatever the model does.
## While a model answers, it says that it is an AI, at the start and every three hours.

## The player has said this.
signal sent(text: String)

const HsAiNotice := preload("parts/ai_notice.gd")
const HsChatLines := preload("parts/chat_lines.gd")
const HsIdeas := preload("parts/ideas.gd")
const Wording := preload("parts/wording.gd")
const WrittenLines := preload("../conversation/written_lines.gd")

## Who answers. If empty, it is the [HeartstringsCharacter] above this node.
@export var character_id := "":
	set(id):
		character_id = id
		_start_over()
## The one who types.
@export var toward := "player":
	set(id):
		toward = id
		_start_over()
## The node that holds the server's address and the written lines. The box sets its two ids. If
## this is empty, the box makes its own, with no server: only a crisis or a refusal is answered.
@export var conversation: HeartstringsConversation:
	set(node):
		_listen(false)
		conversation = node
		_listen(true)
		_property_changed()
## Things to say without a keyboard. They are shown translated, and a model gets them so. The
## built-in reader gets them as they are written here.
@export var suggestions: PackedStringArray = []:
	set(lines):
		suggestions = lines
		_property_changed()
## Whether the transcript is shown. Turn it off to show the answers in a box of your own.
@export var shows_transcript := true:
	set(on):
		shows_transcript = on
		_lines.visible = on
		_status.visible = on and _status.text != ""
		_property_changed()
## Whether the transcript has buttons to retry the last answer, and to edit or delete the message.
@export var allows_changes := true:
	set(on):
		allows_changes = on
		_property_changed()
## Whether nothing can be sent while [member toward] has a storylet to answer.
@export var waits_for_storylets := true:
	set(on):
		waits_for_storylets = on
		_property_changed()
## What tells the player that a model is answering. If empty, it is a built-in sentence.
@export_multiline var ai_notice := "":
	set(text):
		ai_notice = text
		_property_changed()
## The longest message.
@export_range(1, 4000) var max_length := 300:
	set(letters):
		max_length = letters
		_message.max_length = letters

var _notice := HsAiNotice.new()
var _lines := HsChatLines.new()
var _changes := HBoxContainer.new()
var _retry := Style.button()
var _edit := Style.button()
var _delete := Style.button()
var _status := Style.label(&"HeartstringsNote", true)
var _care := PanelContainer.new()
var _help := Style.label(&"HeartstringsText", true)
var _okay := Style.button()
var _message := LineEdit.new()
var _send := Style.button()
var _ideas := HsIdeas.new()
# The player's last message as it was said, and as it is shown until it is in the transcript.
var _last_said := ""
var _last_shown := ""
var _is_editing := false
# What the line held before the edit.
var _draft := ""
var _streamed := ""
# Returns the status text. It is a Callable so that the text follows a change of language.
var _status_source := Callable()
# The ids, line count and unread messages at the last check that found no crisis. While they stay
# the same, the check is skipped.
var _last_crisis_free := []


func _init() -> void:
	var rows := VBoxContainer.new()
	rows.alignment = BoxContainer.ALIGNMENT_END
	_add_part(rows)
	Style.add(rows, _notice, "Notice")
	Style.add(rows, _lines, "Transcript")
	Style.add(rows, _changes, "Changes").alignment = BoxContainer.ALIGNMENT_END
	Style.add(_changes, _retry, "Retry").pressed.connect(_ask_again)
	Style.add(_changes, _edit, "Edit").pressed.connect(
		func() -> void: _set_editing(not _is_editing)
	)
	Style.add(_changes, _delete, "Delete").pressed.connect(_delete_last)
	Style.add(rows, _status, "Status").hide()
	Style.add(rows, _care, "Care").hide()
	var care_row := Style.add(Style.add(_care, Style.padding()), HBoxContainer.new())
	Style.add(care_row, _help, "Help")
	Style.add(care_row, _okay, "Okay").size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_okay.pressed.connect(_end_crisis)
	var bar := Style.add(rows, HBoxContainer.new())
	Style.add(bar, _message, "Message").size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_message.max_length = max_length
	_message.keep_editing_on_text_submit = true
	_message.caret_blink = true
	_message.text_direction = Style.text_direction()
	_message.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_message.text_submitted.connect(_send_typed.unbind(1))
	_message.gui_input.connect(_on_key)
	Style.add(bar, _send, "Send")
	_send.pressed.connect(_send_typed)
	Style.add(bar, _ideas, "Ideas")
	_ideas.picked.connect(_send_suggestion)


func _ready() -> void:
	if _world:
		_world.world_replaced.connect(_start_over)
		_world.crisis_detected.connect(_look_for_crisis.unbind(2))
		if not conversation:
			conversation = HeartstringsConversation.new()
			add_child(conversation, false, Node.INTERNAL_MODE_BACK)


func _process(_delta: float) -> void:
	if _world and is_visible_in_tree() and is_instance_valid(conversation):
		var has_model := conversation.has_model()
		_notice.update(has_model)
		_retry.visible = has_model


func _notification(what: int) -> void:
	var may_come_or_go := [
		NOTIFICATION_ENTER_TREE, NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_EXIT_TREE
	]
	if what in may_come_or_go and is_instance_valid(conversation):
		conversation.says_help = what == NOTIFICATION_EXIT_TREE or not is_visible_in_tree()
		_notice.start_over()


## Says [param text] as if the player had typed it. [param shown] is how it appears meanwhile.
func say(text: String, shown := "") -> void:
	if not text.strip_edges() or not _prepare_conversation():
		return
	_set_editing(false)
	_before_sending(text, shown if shown else text)
	sent.emit(_last_shown)
	conversation.say(text)


func _read() -> void:
	var who := _subject(character_id)
	if not _prepare_conversation():
		_show("", [])
		return
	var lines: Array[Array] = []
	if shows_transcript:
		conversation.greet()
		for line in conversation.transcript():
			lines.append(_line(line.speaker, line.text))
	var now := [who, toward, lines.size(), conversation.unread_messages()]
	var help := "" if _last_crisis_free == now else conversation.help_text()
	_last_crisis_free = [] if help else now
	if shows_transcript and conversation.is_busy():
		var unread := conversation.unread_messages()
		for text in unread:
			lines.append(_line(toward, _last_shown if text == _last_said else text))
		var speaker := who if unread else conversation.speaker()
		lines.append(_line(speaker, _streamed if _streamed else "…"))
	_show(Wording.person(_world, who), lines, help, _why_closed(who, help))


# Why no message can be sent, or "". An open storylet never blocks a player in a crisis.
func _why_closed(who: String, help: String) -> StringName:
	if _world.character(who).away:
		return &"{name} is away"
	var must_wait := waits_for_storylets and not help and _is_in_scene(toward)
	return &"Finish the scene first." if must_wait else &""


func _line(speaker: String, text: String) -> Array:
	var is_own := _is_same(speaker, toward)
	var called := _world.name_of(speaker) if _world.has_character(speaker) else "?"
	return [called, tr(text) if is_own and text in suggestions else text, is_own]


func _source() -> Variant:
	if _care.visible:
		return null  # Any write may end the crisis.
	var who := _subject(character_id)
	if shows_transcript:
		return _cached(&"transcript", [who, toward])
	return _cached(&"is_alive", [who])


func _preview() -> void:
	_show("Wren", [["You", "How was the night?", true], ["Wren", "Long, but clear.", false]])


# Gives the conversation both ids. Returns whether both exist, and the character is alive.
func _prepare_conversation() -> bool:
	var who := _subject(character_id)
	if not (_world and is_instance_valid(conversation) and _is_pair(who, toward)):
		return false
	conversation.character_id = who
	conversation.user = toward
	return _world.is_alive(who)


func _show(listener: Variant, lines: Array[Array], help := "", why_closed := &"") -> void:
	var is_closed := why_closed != &""
	_care.visible = help != ""
	_help.text = help
	if help:
		_okay.text = Wording.say(&"I'm okay", {"toward": Wording.person(_world, toward)})
	_set_status(_status_source)
	var is_ai := &"You are talking to an AI, not a person. Remember to take a break."
	_notice.text = tr(ai_notice) if ai_notice.strip_edges() else Wording.say(is_ai)
	var has_spoken := lines.any(func(line: Array) -> bool: return line[2])
	_changes.visible = allows_changes and has_spoken and not is_closed
	_retry.text = Wording.say(&"Retry")
	_edit.text = Wording.say(&"Cancel") if _is_editing else Wording.say(&"Edit")
	_delete.text = Wording.say(&"Delete")
	var prompt := why_closed if is_closed else &"Say something to {name}"
	_message.placeholder_text = Wording.say(prompt, {"name": listener})
	_message.editable = not is_closed
	_send.disabled = is_closed
	_ideas.disabled = is_closed
	_send.text = Wording.say(&"Send")
	_ideas.text = Wording.say(&"Ideas")
	_ideas.visible = not suggestions.is_empty()
	_ideas.offer(Array(suggestions).map(tr))
	_lines.show_lines(lines)


func _set_status(wording: Callable) -> void:
	_status_source = wording
	_status.text = wording.call() if wording.is_valid() else ""
	_status.visible = shows_transcript and _status.text != ""


func _listen(is_on: bool) -> void:
	if not is_instance_valid(conversation):
		return
	conversation.says_help = not (is_on and is_visible_in_tree())
	var handlers := {
		&"heard": _on_heard,
		&"answering": _clear_answer.unbind(1),
		&"token": _on_token,
		&"replied": _clear_answer.unbind(1),
		&"failed": _on_failed,
		&"taken_back": _on_taken_back,
	}
	for type: StringName in handlers:
		(conversation.connect if is_on else conversation.disconnect).call(type, handlers[type])


func _before_sending(text: String, shown: String) -> void:
	_clear_answer()
	_last_said = text
	_last_shown = shown
	_notice.dismiss()
	_lines.follow()


func _send_typed() -> void:
	var text := _message.text.strip_edges()
	if not (text and _prepare_conversation()):
		return
	if _is_editing:
		_replace_last(text)
	else:
		_message.clear()
		say(text)


func _replace_last(text: String) -> void:
	_set_editing(false)
	var outcome := conversation.delete_last()
	if outcome.ok:
		say(text)  # So that sent comes before any answer.
	elif conversation.edit_last(text).ok:  # A call for help is never refused.
		_last_said = text
		_last_shown = text
		_lines.follow()
	else:
		_message.text = text  # The player can send it as a new message.
		_message.caret_column = text.length()
		_set_status(func() -> String: return outcome.reason)


func _set_editing(is_on: bool) -> void:
	if is_on == _is_editing:
		return
	_is_editing = is_on
	if is_on:
		_draft = _message.text
		_message.grab_focus()
		_message.edit()
	_message.text = _last_message() if is_on else _draft
	_message.caret_column = _message.text.length()
	_property_changed()


# The message that Edit replaces. A withheld message is in _last_said, but not in the transcript.
func _last_message() -> String:
	var lines := conversation.transcript()
	lines.reverse()
	for line in lines:
		if not _last_said and _is_same(line.speaker, toward):
			return line.text
	return _last_said


func _ask_again() -> void:
	if _prepare_conversation():
		_clear_answer()
		_lines.follow()
		conversation.regenerate()


func _delete_last() -> void:
	if not _prepare_conversation():
		return
	_set_editing(false)
	var outcome := conversation.delete_last()
	if outcome.ok:
		_message.grab_focus()
	else:
		_set_status(func() -> String: return outcome.reason)


func _send_suggestion(index: int) -> void:
	var shown := tr(suggestions[index])
	var has_reader := is_instance_valid(conversation) and conversation.model_reads
	say(shown if has_reader and conversation.has_model() else suggestions[index], shown)


func _look_for_crisis() -> void:
	_last_crisis_free = []
	_property_changed()


func _end_crisis() -> void:
	if _prepare_conversation():
		_world.clear_crisis(conversation.character_id, toward)
		_message.grab_focus()


func _start_over() -> void:
	_set_editing(false)
	_before_sending("", "")
	_notice.start_over()
	_look_for_crisis()


func _clear_answer() -> void:
	_streamed = ""
	_set_status(Callable())
	_property_changed()


func _on_key(event: InputEvent) -> void:
	if _is_editing and event.is_action_pressed(&"ui_cancel"):
		_set_editing(false)
	elif event.is_action_pressed(&"ui_page_up", true):
		_lines.turn_pages(-1)
	elif event.is_action_pressed(&"ui_page_down", true):
		_lines.turn_pages(1)
	else:
		return
	_message.accept_event()


# The transcript has the message from now on, unless it was withheld.
func _on_heard(outcome: HeartstringsOutcome) -> void:
	if not (conversation.unread_messages() or WrittenLines.is_withheld(outcome)):
		_last_said = ""
	_property_changed()


func _on_token(text: String) -> void:
	_streamed += text
	_property_changed()


# Taking back "I'm fine" brings a crisis back.
func _on_taken_back() -> void:
	_last_said = ""
	_clear_answer()
	_look_for_crisis()


func _on_failed(message: String) -> void:
	push_warning("HeartstringsChatBox: " + message)
	_streamed = ""
	_set_status(_why_no_answer)
	_property_changed()


func _why_no_answer() -> String:
	var cause := conversation.failure_text() if is_instance_valid(conversation) else ""
	return (Wording.say(&"No answer came.") + " " + cause).strip_edges()
