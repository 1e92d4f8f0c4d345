extends PanelContainer
## The last few signals, leaving out those of the bystanders, of whom there are many.

const SHOWN := 7

var _lines: Array[String] = []


func _ready() -> void:
	Heartstrings.event_fired.connect(_add)
	Heartstrings.world_replaced.connect(_restart)


func _add(event: HeartstringsEvent) -> void:
	if Cast.is_bystander(event.arguments.front()):
		return
	_lines.append("%s(%s)" % [event.type, ", ".join(event.arguments)])
	_lines = _lines.slice(-SHOWN)
	%Lines.text = "\n".join(_lines)


func _restart() -> void:
	_lines = ["world_replaced()"]
	%Lines.text = _lines[0]
