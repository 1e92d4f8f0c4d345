@tool
@icon("parts/icon.svg")
class_name HeartstringsTownGraph
extends "res://addons/heartstrings/controls/parts/view.gd"
## The people whom the player knows of, a ring for each home, with their bonds as lines.
##
## The wheel or a pinch zooms, and a drag pans. Left and right go from one person to the next.

## The player has picked someone.
signal chosen(id: String)

const HsTownCanvas := preload("parts/town_canvas.gd")
const Wording := preload("parts/wording.gd")

## The one whose knowledge it shows. If empty, it shows the whole town.
@export var viewer := "player":
	set(id):
		viewer = id
		_property_changed()
## A small picture for each character's id.
@export var faces: Dictionary[String, Texture2D] = {}:
	set(pictures):
		faces = pictures
		_canvas.faces = pictures
		_canvas.queue_redraw()

## The id of the one whose bonds stand out.
var selected := "":
	set(id):
		selected = id
		_show()

var _canvas := HsTownCanvas.new()
var _legend := HFlowContainer.new()
var _caption := Style.label(&"HeartstringsNote", true)
var _town := {"people": [], "bonds": [], "kinds": {}}
var _kinds: Array = []
var _switched_off := {}


func _init() -> void:
	var rows := VBoxContainer.new()
	_add_part(rows)
	Style.add(rows, _canvas, "Canvas").size_flags_vertical = Control.SIZE_EXPAND_FILL
	_canvas.custom_minimum_size = Vector2(320, 220)
	_canvas.chosen.connect(_choose)
	Style.add(rows, _caption, "Caption").custom_minimum_size.y = 46
	_caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_caption.max_lines_visible = 2
	Style.add(rows, _legend, "Legend")
	_legend.alignment = FlowContainer.ALIGNMENT_CENTER


func _read() -> void:
	_town = {"people": [], "bonds": [], "kinds": {}}
	var view: HeartstringsTown = _fetch()
	if view:
		for person in view.people:
			_town.people.append([person.id, person.name, person.home, _is_same(person.id, viewer)])
		for ties in view.ties:
			if ties.ends:
				_town.kinds[ties.kind] = [ties.label, ties.mutual]
			for index in range(0, ties.ends.size(), 2):
				_town.bonds.append([ties.ends[index], ties.kind, ties.ends[index + 1]])
	_show()


func _fetch() -> Variant:
	return _world.town_graph(viewer) if not viewer or _exist([viewer]) else null


func _source() -> Variant:
	return _cached(&"town_graph", [viewer])


func _preview() -> void:
	_town.people = []
	for id: String in ["Mira", "Tom", "Ana", "Idris", "Wren"]:
		_town.people.append([id, id, "Square", false])
	_town.bonds = [["Tom", "lover_of", "Ana"], ["Mira", "follower_of", "Ana"]]
	_town.kinds = {"lover_of": ["Lovers", true], "follower_of": ["Admires", false]}
	_show()


func _show() -> void:
	_kinds = _town.kinds.keys()
	Style.resize(_legend, _kinds.size(), _make_key)
	for index in _kinds.size():
		var kind: String = _kinds[index]
		var key: Button = _legend.get_child(index)
		var color := Style.color(self, kind)
		key.text = _town.kinds[kind][0]
		key.icon = Style.icon(self, &"swatch")
		if key.get_theme_color(&"icon_normal_color") != color:  # Each change restyles the button.
			key.begin_bulk_theme_override()
			for state: String in ["normal", "hover", "focus", "pressed", "hover_pressed"]:
				key.add_theme_color_override("icon_%s_color" % state, color)
			key.end_bulk_theme_override()
		key.self_modulate.a = 0.45 if kind in _switched_off else 1.0
		_canvas.colors[kind] = Color.TRANSPARENT if kind in _switched_off else color
	_canvas.show_town(_town, selected)
	_caption.text = _describe()


func _make_key() -> Button:
	var key := Style.button()
	key.pressed.connect(_switch.bind(_legend.get_child_count()))
	return key


func _switch(index: int) -> void:
	if not _switched_off.erase(_kinds[index]):
		_switched_off[_kinds[index]] = true
	_show()


func _choose(id: String) -> void:
	selected = id
	chosen.emit(id)


func _describe() -> String:
	var names := {}
	for person: Array in _town.people:
		names[person[0]] = person[1]
	if selected not in names:
		return ""
	var others_by_kind := {}
	for bond: Array in _town.bonds:
		if selected in [bond[0], bond[2]]:
			var other: String = bond[2] if bond[0] == selected else bond[0]
			others_by_kind.get_or_add(bond[1], {})[other] = names[other]
	var parts: Array[String] = []
	for kind: String in others_by_kind:
		parts.append(
			Wording.named(_town.kinds[kind][0], Wording.listed(others_by_kind[kind].values()))
		)
	return names[selected] + "\n" + (" · ".join(parts) if parts else Wording.say(&"No ties yet."))
