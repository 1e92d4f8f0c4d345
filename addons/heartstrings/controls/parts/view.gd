@tool
extends MarginContainer
## The base of the ready-made controls. It calls [method _read] when what is on show has changed.
##
## It waits for a frame with time to spare, and does nothing while it is hidden.

const EditorHints := preload("../../nodes/editor_hints.gd")
const HsAutoload := preload("../../heartstrings.gd")
const IdCheck := preload("../../nodes/id_check.gd")
const Style := preload("style.gd")

# In a game whose every frame is busy, this keeps the controls from falling behind.
const _MOST_FRAMES_LATE := 8

var _world: HsAutoload
var _ids := IdCheck.new()
var _revision := -1
# What _source() gave at the last read.
var _shown_source: Variant
var _is_due := true
# Whom _is_in_scene() was asked about at the last read, and the answer.
var _scene_of := ""
var _was_in_scene := false
var _frames_late := 0
var _has_read_ahead := false
var _text_direction := Style.text_direction()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_connect_to_world()
		NOTIFICATION_READY:
			set_process(true)
		NOTIFICATION_PROCESS when is_visible_in_tree():
			# A read would have to wait for the core, however late the control is.
			if not (_world and _world._background_call):
				_catch_up()
		NOTIFICATION_TRANSLATION_CHANGED:
			_is_due = true
			_update_text_direction()
		NOTIFICATION_LAYOUT_DIRECTION_CHANGED, NOTIFICATION_THEME_CHANGED:
			_is_due = true


func _validate_property(property: Dictionary) -> void:
	if property.name in ["character_id", "toward", "viewer"]:
		EditorHints.suggest(property, EditorHints.characters)
	elif property.name == "dimension":
		EditorHints.suggest(property, EditorHints.dimensions)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := EditorHints.autoload_warnings()
	if "character_id" in self:
		warnings.append_array(EditorHints.subject_warnings(self, get(&"character_id")))
	var dimension: Variant = get(&"dimension")
	if dimension and EditorHints.dimensions and dimension not in EditorHints.dimensions:
		warnings.append('The rules have no dimension "%s".' % dimension)
	return warnings


## Shows the world as it is now, without waiting for the next frame.
func refresh() -> void:
	_is_due = false
	_frames_late = 0
	_has_read_ahead = false
	if Engine.is_editor_hint():
		_preview()
		update_configuration_warnings()
	elif _world:
		_scene_of = ""
		# Before the read, whose signals may lead the game to change the world again.
		_revision = _world.revision
		_read()
		_shown_source = _source()


# Shows the world. Each control has its own.
func _read() -> void:
	pass


# The _cached() result of the read that is on show. With null, it reads again after any write.
func _source() -> Variant:
	return null


# A control that is slow to build makes its read here. The read is then cached a frame before
# _read(), which splits the cost over two frames.
func _fetch() -> Variant:
	return null


# Shows made-up contents, in the editor.
func _preview() -> void:
	pass


# A property has changed. EditorHints.announce() calls this too.
func _property_changed() -> void:
	_is_due = true


func _connect_to_world() -> void:
	_is_due = true
	if Engine.is_editor_hint():
		add_to_group(EditorHints.GROUP)
		return
	_world = IdCheck.find_world(self)


func _update_text_direction() -> void:
	if _text_direction == Style.text_direction():
		return
	_text_direction = Style.text_direction()
	for part in get_children(true):
		if part not in get_children():
			part.propagate_call(&"set_text_direction", [_text_direction])


func _catch_up() -> void:
	if _is_stale() and _may_work_now():
		var may_read_ahead := _world and not _has_read_ahead and _source() == null
		_has_read_ahead = may_read_ahead and _fetch() != null
		if not _has_read_ahead:
			refresh()


func _is_stale() -> bool:
	if _world and not _is_due and _revision != _world.revision:
		_revision = _world.revision
		_is_due = _shown_source == null or not is_same(_source(), _shown_source)
		if _scene_of and not _is_due:
			_is_due = not is_same(_cached(&"in_storylet", [_scene_of]), _was_in_scene)
	return _is_due


# Whether this frame has time to spare, or the control has waited too long. A long job also waits
# for a frame in which nothing has been read.
func _may_work_now(is_long := false) -> bool:
	_frames_late += 1
	var is_busy := _world and (_world.is_frame_busy() or is_long and _world._has_read_in_frame())
	if is_busy and _frames_late <= _MOST_FRAMES_LATE:
		return false
	_frames_late = 0
	return true


# What the cache holds for a read, or null. While that is the same object, so is the read's result.
func _cached(method: StringName, keys: Array) -> Variant:
	return _world._cache.find(method, keys)


# Whether someone has a storylet to answer. The control reads again when that changes.
func _is_in_scene(id: String) -> bool:
	_scene_of = id
	_was_in_scene = _world.in_storylet(id)
	return _was_in_scene


# The id, or without one that of the HeartstringsCharacter above.
func _subject(id: String) -> String:
	return EditorHints.subject_of(self, id)


# Whether these characters can be read about.
func _exist(ids: Array[String]) -> bool:
	return _ids.exist(_world, ids)


# Whether there is a relationship between these two to read about.
func _is_pair(who: String, toward: String) -> bool:
	return _exist([who, toward]) and not IdCheck.has_become(_world, who, toward)


# Whether an id in an event or a result is that of this character.
func _is_same(found: Variant, id: String) -> bool:
	return found is String and found == _world.followers.current_id(id)


# The parts are internal, so that they are neither saved with a scene nor among its children.
func _add_part(part: Control) -> void:
	add_child(part, false, Node.INTERNAL_MODE_FRONT)
