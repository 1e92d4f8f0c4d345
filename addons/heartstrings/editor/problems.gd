@tool
extends ItemList
## Lists the rules' mistakes. Once there are none, it lists warnings, and later a search's notes.

## A problem at this key has been clicked.
signal chosen(path: Array)
## The list has changed, and this sums it up.
signal counted(text: String, icon: StringName)
## The search has come this far, from 0 to 1; or with a negative share, there is none.
signal searching(share: float)

const HsSession := preload("session.gd")
const Look := preload("look.gd")

const _ICONS := {"error": &"StatusError", "warning": &"StatusWarning", "note": &"Info"}
# A search takes seconds, so it waits for a pause in the edits.
const _PAUSE_SECONDS := 1.0

var _session: HsSession
var _warnings: Array = []
# What the last search found stays until the next has ended, or the list would flicker.
var _notes: Array = []
var _is_checked := false
var _is_checking := false
var _pause := Timer.new()


func _init() -> void:
	_pause.one_shot = true
	_pause.timeout.connect(_check)
	add_child(_pause, false, INTERNAL_MODE_BACK)


## Follows the rules that [param session] keeps.
func attach(session: HsSession) -> void:
	_session = session
	session.changed.connect(_on_changed)
	owner.visibility_changed.connect(_check)
	item_clicked.connect(_choose.unbind(2))
	item_activated.connect(_choose)
	theme_changed.connect(_show, CONNECT_DEFERRED)
	_on_changed.call_deferred()


func _on_changed() -> void:
	if _session.checker.is_busy():
		_session.checker.stop()
	_is_checked = false
	_is_checking = false
	if not _session.is_playable():
		_warnings = []
		_notes = []
	searching.emit(-1.0)
	_pause.start(_PAUSE_SECONDS)
	_show()


func _check() -> void:
	if _session.is_playable() and owner.is_visible_in_tree() and not (_is_checked or _is_checking):
		_is_checking = true
		_session.checker.ask("check", [], _on_checked, _on_failure)


func _on_checked(warnings: Array) -> void:
	_warnings = warnings
	_session.checker.run("search", [], _on_progress, _on_searched, _on_failure)
	_on_progress(0, 0)
	_show()


func _on_progress(done: int, total: int) -> void:
	searching.emit(float(done) / maxi(total, 1))


func _on_searched(notes: Array) -> void:
	_notes = notes
	_is_checked = true
	searching.emit(-1.0)
	_show()


func _on_failure(message: String) -> void:
	var text := "The rules could not be analysed. " + message
	_on_searched([{"severity": "warning", "file": "", "line": 0, "path": [], "message": text}])


func _show() -> void:
	clear()
	var counts := {"error": 0, "warning": 0, "note": 0}
	for note: Dictionary in _session.overview.get("notes", []) + _warnings + _notes:
		var place: String = note.file.get_file() + (":%d" % note.line if note.line else "")
		var key := ".".join(note.path.map(str))
		var text: String = "%s: %s" % [key, note.message] if key else note.message
		var index := add_item("%s   %s" % [place, text], Look.icon(_ICONS[note.severity]))
		set_item_tooltip(index, "%s\n%s" % [place, note.message.replace(". ", ".\n")])
		set_item_metadata(index, note.path)
		counts[note.severity] += 1
	for severity: String in counts:
		if counts[severity]:
			var plural := "s" if counts[severity] > 1 else ""
			counted.emit("%d %s%s" % [counts[severity], severity, plural], _ICONS[severity])
			return
	var status := ["No problems", &"StatusSuccess"] if _is_checked else ["Checking…", &"Time"]
	add_item("Mistakes and warnings are listed here.", null, false)
	set_item_custom_fg_color(0, Look.color("muted"))
	set_item_metadata(0, [])
	counted.emit(status[0], status[1])


func _choose(index: int) -> void:
	if get_item_metadata(index):
		chosen.emit(get_item_metadata(index))
