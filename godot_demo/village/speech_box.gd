class_name SpeechBox
extends PanelContainer
## What a character says, who saw the player's last move, and the line for typing to the companion.
##
## All of it is shown in plain Labels, so nothing that a player or a server writes is markup.

## The companion has taken in a message, which may have been an activity in words.
signal message_heard(was_activity: bool)

const LETTERS_PER_SECOND := 90.0
## Things to say without a keyboard.
const IDEAS: Array[String] = [
	"It's so good to see you, I love it up here!",
	"Haha, that's hilarious!",
	"Honestly, I feel so lonely since I moved here, and I'm scared nobody likes me.",
	"Thank you for listening, that really helped.",
	"I've never told anyone this, but I ran away from my old life.",
	"You're a stupid, useless idiot.",
	"I'm sorry, I shouldn't have said that.",
]

var _typing: Tween
var _so_far := ""

@onready var _conversation: HeartstringsConversation = %Conversation


func _ready() -> void:
	%ChatBox.suggestions = IDEAS
	_conversation.written_line = _written_line
	%MissingLetters.watch(%ChatBox.find_child("Message", true, false))


## Has [param who] greet the player, unless they are busy with a message. Turning to someone else
## drops the answer to that, but the message counts.
func turn_to(who: String) -> void:
	if who == _conversation.character_id and _conversation.is_busy():
		return
	%Failure.hide()
	%Speaker.text = Cast.name_of(who)
	%Narration.text = ""
	%ChatBox.visible = who == Cast.COMPANION
	_conversation.character_id = who
	say(Cast.line(who, "greeting"))


## Types out a line.
func say(line: String) -> void:
	%Speech.text = line
	%Scroll.scroll_vertical = 0
	if _typing:
		_typing.kill()
	_typing = create_tween()
	var seconds := minf(line.length() / LETTERS_PER_SECOND, 2.0)
	_typing.tween_property(%Speech, "visible_ratio", 1.0, seconds).from(0.0)


## Tells who noticed an outcome.
func narrate(outcome: HeartstringsOutcome) -> void:
	var parts: Array[String] = []
	var witnesses: Array[String] = []
	for event in outcome.events:
		match event.type:
			"activity_witnessed":
				witnesses.append(event.who)
			"jealousy_felt":
				parts.append(tr("%s is jealous!") % Cast.name_of(event.who))
	if witnesses:
		parts.append(tr("Seen by %s") % Cast.some_of(witnesses))
	%Narration.text = " · ".join(parts)


func _written_line(outcome: HeartstringsOutcome) -> String:
	for event in outcome.events:
		if event.type == "rupture_repaired":
			return Cast.line(Cast.COMPANION, "message", event.type)
	return Cast.line(Cast.COMPANION, "message", outcome.result)


func _on_sent(message: String) -> void:
	_so_far = ""
	%Failure.hide()
	%MissingLetters.hide()
	HeartstringsModelSettings.apply_to(_conversation)
	%Narration.text = tr("You: “%s”") % message
	say("…")


func _on_heard(outcome: HeartstringsOutcome) -> void:
	var is_activity := func(event: HeartstringsEvent) -> bool:
		return event.type == "activity_performed" and event.activity in Heartstrings.activities()
	message_heard.emit(outcome.events.any(is_activity))


# A streamed line types itself out.
func _on_token(text: String) -> void:
	_so_far += text
	_typing.kill()
	%Speech.text = _so_far
	%Speech.visible_ratio = 1.0


func _on_replied(line: String) -> void:
	if line != %Speech.text:
		say(line)


func _on_failed() -> void:
	var notice := tr("The server gave no answer, so this is a written line.")
	%Failure.text = "%s %s" % [notice, _conversation.failure_text()]
	%Failure.show()
