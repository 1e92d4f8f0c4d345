@tool
extends Label
## Says that the player is talking to an AI: at the start of a talk, and every three real hours.

const Style := preload("style.gd")

const _SECONDS_BETWEEN := 3 * 60 * 60
const _SECONDS_ON_SHOW := 60

# By the system's clock, which goes on while the machine sleeps. It is 0 until the talk starts.
var _shown_at := 0.0


func _init() -> void:
	theme_type_variation = &"HeartstringsNote"
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	text_direction = Style.text_direction()
	hide()


# A band sets it apart from the transcript. It is drawn over the words, so it has to be faint.
func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(Style.text_color(self), 0.14))


## Shows the notice if it is due, and hides it unless [param has_model].
func update(has_model: bool) -> void:
	if not has_model:
		start_over()
	elif _age() >= _SECONDS_BETWEEN:
		_shown_at = Time.get_unix_time_from_system()
		show()


## Makes the notice due again, for a new conversation.
func start_over() -> void:
	_shown_at = 0.0
	hide()


## Hides the notice, unless the player has had no time to read it.
func dismiss() -> void:
	if _age() >= _SECONDS_ON_SHOW:
		hide()


func _age() -> float:
	return absf(Time.get_unix_time_from_system() - _shown_at)
