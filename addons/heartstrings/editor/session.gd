@tool
extends Node
## The project's rules as the editor knows them. Edits go through here, and into the undo history.

## [member overview] or [member core_error] is new.
signal changed
## An edit, an undo or a redo has changed this key.
signal edited(path: Array)
## This key is to be shown: it is new, or an undo or a redo has changed it. Other edits leave the
## view alone, since a field saves when a click takes the user elsewhere.
signal revealed(path: Array)
## An edit could not be made. No file has changed.
signal refused(message: String)
## [member playtest] is new.
signal playtested
## An entry has been renamed. [param old_path] is where it was.
signal entry_renamed(old_path: Array, new_id: String)

const EditorHints := preload("../nodes/editor_hints.gd")
const HsCore := preload("core.gd")
const Settings := preload("../settings.gd")

## Where a project's first rules file goes.
const NEW_FILE := "res://heartstrings.toml"

const _POLL_SECONDS := 1.0

## The tables, entries and problems, as the core's [code]overview[/code] gives them.
var overview := {}
## Why there is no core, or "".
var core_error := ""
## Answers the forms.
var core := HsCore.new()
## Runs the sandbox, the map and routes, which may take long.
var simulator := HsCore.new()
## Looks for what cannot be reached. It is ended when the rules change meanwhile.
var checker := HsCore.new()
## Runs playtests, and keeps the last one's routes.
var tester := HsCore.new()
## What the last playtest found, with the [code]revision[/code] that it played; or nothing.
var playtest := {}:
	set(found):
		playtest = found
		playtested.emit()

var _undo_redo: EditorUndoRedoManager
var _revision := 0
var _edits_under_way := 0


func _init(undo_redo: EditorUndoRedoManager = null) -> void:
	_undo_redo = undo_redo


func _ready() -> void:
	var timer := Timer.new()
	timer.timeout.connect(_poll)
	for child: Node in [core, simulator, checker, tester, timer]:
		add_child(child)
	timer.start(_POLL_SECONDS)
	core.lost.connect(_on_core_lost)
	ProjectSettings.settings_changed.connect(_follow_setting)
	_follow_setting()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and core.source:
		refresh()


## Whether the rules could be read, even if they have mistakes.
func is_readable() -> bool:
	return not core_error and overview.has("sections")


## Whether the rules have no mistakes.
func is_playable() -> bool:
	return is_readable() and overview.notes.is_empty()


## Whether the rules have changed since [member playtest] began.
func is_playtest_stale() -> bool:
	return playtest and playtest.revision != overview.get("revision")


## Looks for changes on disk now, and tries again to start a core that would not.
func refresh() -> void:
	core.ask("overview", [_revision], _on_overview, Callable(), "overview")


## Changes the rules, as an action that can be undone. [param seen] is the revision that the
## change was begun at: a key that has been changed elsewhere since is left alone.
func edit(action: String, path: Array, value: Variant = null, seen := -1) -> void:
	if overview.get("is_preset", false) and core.source == overview.source:
		create_file(core.source, edit.bind(action, path, value))
		return
	_edits_under_way += 1
	var arguments := [action, path, value, maxi(_revision, 1) if seen < 0 else seen]
	core.ask("edit", arguments, _on_edited.bind(action, path, value), _on_edit_refused)


## Gives the project a rules file that extends [param preset], and then calls [param then].
func create_file(preset: String, then := Callable()) -> void:
	_edits_under_way += 1
	core.ask("create", [NEW_FILE, preset], _on_created.bind(then), _on_edit_refused)


## Makes the file at [param path] the project's rules.
func use_file(path: String) -> void:
	ProjectSettings.set_setting(Settings.RULES_PATH, path)
	ProjectSettings.save()
	_follow_setting()


## Waits until every edit is on disk.
func finish_edits() -> void:
	if _edits_under_way:
		core.finish()


func _poll() -> void:
	if not core_error and not core.is_busy():
		refresh()


func _follow_setting() -> void:
	var source := ResourceUID.ensure_path(Settings.read(Settings.RULES_PATH))
	source = source if source else "classic"
	if source != core.source:
		for each: HsCore in [core, simulator, checker, tester]:
			each.source = source
		playtest = {}
		_revision = 0
		refresh()


func _on_overview(news: Variant) -> void:
	if news == null:
		return
	overview = news
	core_error = ""
	_revision = overview.revision
	if overview.has("hints"):
		_share_hints(overview.hints)
	changed.emit()


func _share_hints(hints: Dictionary) -> void:
	var script: GDScript = EditorHints
	var is_new := false
	for kind: String in hints:
		var ids: Variant = (
			hints[kind] if hints[kind] is Dictionary else PackedStringArray(hints[kind])
		)
		# Dictionaries are equal in any order, but the first emotion is the one that is previewed.
		if kind in script and var_to_bytes(script.get(kind)) != var_to_bytes(ids):
			script.set(kind, ids)
			is_new = true
	if is_new and is_inside_tree():
		EditorHints.announce(get_tree())


func _on_core_lost(message: String) -> void:
	# A core that has worked before is restarted at the next poll, with no error page.
	if not _revision:
		core_error = message
		changed.emit()
	_revision = 0


func _on_created(_nothing: Variant, then: Callable) -> void:
	_edits_under_way -= 1
	use_file(NEW_FILE)
	EditorInterface.get_resource_filesystem().update_file(NEW_FILE)
	if then.is_valid():
		then.call()


func _on_edited(patches: Array, action: String, path: Array, value: Variant) -> void:
	var new_path := path.slice(0, -1) + [value] if action in ["rename", "duplicate"] else path
	if patches:
		var title := "%s %s" % [action.capitalize(), ".".join(path.map(str))]
		# The file is saved already, so the editor must not ask to save anything.
		_undo_redo.create_action(title, UndoRedo.MERGE_DISABLE, self, false, false)
		_undo_redo.add_do_method(self, &"_patch", patches, false, new_path)
		_undo_redo.add_undo_method(self, &"_patch", patches, true, path)
		_undo_redo.commit_action(false)
	_on_patched(null, new_path, action in ["add", "duplicate", "rename"])
	if patches and action == "rename":
		entry_renamed.emit(path, value)


func _patch(patches: Array, backwards: bool, path: Array) -> void:
	_edits_under_way += 1
	core.ask("patch", [patches, backwards], _on_patched.bind(path, true), _on_edit_refused)


func _on_patched(_nothing: Variant, path: Array, should_reveal: bool) -> void:
	_edits_under_way -= 1
	refresh()
	edited.emit(path)
	if should_reveal:
		revealed.emit(path)


func _on_edit_refused(message: String) -> void:
	_edits_under_way -= 1
	EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)
	refresh()
	refused.emit(message)
