extends HBoxContainer
## Where the player types to the companion. She answers from her written lines, or from a server.

## The player has said this, and the world has taken it in.
signal sent(message: String)
## The companion's answer has come.
signal answered(line: String)
## The server was asked, but a written line has to stand in.
signal server_failed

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

var _last_line := ""

@onready var _message: LineEdit = %Message
@onready var _server: LanguageServer = %Server


func _ready() -> void:
	var popup: PopupMenu = %Ideas.get_popup()
	for idea in IDEAS:
		popup.add_item(idea)
	popup.index_pressed.connect(func(index: int) -> void: _send(IDEAS[index], tr(IDEAS[index])))
	_server.answered.connect(_answer)


## Shows the bar if [param who] is the companion, and drops any answer that is still on its way.
func turn_to(who: String, greeting: String) -> void:
	_last_line = greeting
	visible = who == Cast.COMPANION
	_server.hang_up()


func _send_typed() -> void:
	var text := _message.text.strip_edges()
	if text:
		_message.clear()
		_send(text, text)


func _send(text: String, shown: String) -> void:
	var outcome := Heartstrings.chat(Cast.COMPANION, text, {"reply": _last_line})
	sent.emit(shown)
	var written := Lines.pick(Cast.COMPANION, _moment_of(outcome))
	_server.ask(Heartstrings.prompt_context(Cast.COMPANION), shown, written)


func _moment_of(outcome: HeartstringsOutcome) -> String:
	for event in outcome.events:
		if event.type == "rupture_repaired" and outcome.result != "crisis":
			return event.type
	return "chat_" + outcome.result


func _answer(line: String) -> void:
	_last_line = line
	answered.emit(line)
