class_name SpeechBox
extends PanelContainer
## What a character says, who saw the player's last move, and the line for typing to the companion.
##
## All of it is shown in plain Labels, so nothing that a player or a server writes is markup.

## The companion has taken in a message.
signal message_heard

const LETTERS_PER_SECOND := 90.0
## Things to say without a keyboard. They are shown translated, and read in English.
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


## Has [param who] greet the player, and drops any answer that is still on its way.
func turn_to(who: String) -> void:
	%Speaker.text = Cast.name_of(who)
	%Narration.text = ""
	%ChatBox.visible = who == Cast.COMPANION
	_conversation.cancel()
	say(Lines.pick(who, "grudge", "greet"))


## Types out a line.
func say(line: String) -> void:
	%Speech.text = line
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
			return Lines.pick(Cast.COMPANION, event.type)
	return Lines.pick(Cast.COMPANION, "chat_" + outcome.result)


func _on_sent(message: String) -> void:
	_so_far = ""
	_conversation.crisis_lines = [Lines.pick(Cast.COMPANION, "chat_crisis")]
	HeartstringsModelSettings.apply_to(_conversation)
	%Narration.text = tr("You: “%s”") % message
	say("…")


func _on_heard() -> void:
	message_heard.emit()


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
	%Narration.text += " · %s %s" % [notice, _conversation.failure_text()]
