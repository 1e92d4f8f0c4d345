extends Control
## The smallest example. The portrait needs no code: see its node in the Inspector.

@onready var mira: HeartstringsCharacter = $Mira


func _ready() -> void:
	mira.state_changed.connect(_show_state.unbind(2))
	mira.value_changed.connect(_show_state.unbind(3))
	_show_state()
	%Chat.grab_focus()


# Each button's pressed signal is connected here, with its activity as an extra argument.
func _perform(activity: String) -> void:
	%Reason.text = mira.perform(activity).reason


func _next_day() -> void:
	Heartstrings.advance_days(1)
	%Reason.text = ""


func _show_state() -> void:
	%State.text = Heartstrings.label("state", mira.state())
	%Values.text = (
		tr("Friendship %d · Romance %d") % [mira.value("friendship"), mira.value("romance")]
	)
