@tool
extends MarginContainer
## The Heartstrings tab: its pages, the list of problems, and the error page.

## The pages, in the order of their tabs.
enum Page { RULES, CAST, STORIES, MAP, SANDBOX, PLAYTEST }

const HsSession := preload("session.gd")
const Look := preload("look.gd")

# Each page is loaded when it is first shown.
const _PAGES: Array[String] = [
	"rules/rules_page.tscn",
	"cast/cast_page.tscn",
	"stories/stories_page.tscn",
	"map/map_page.tscn",
	"sandbox/sandbox_page.tscn",
	"playtest/playtest_page.tscn",
]

var _session: HsSession
var _pages: Dictionary[int, Control] = {}

@onready var _tabs: TabBar = %Tabs


## Shows the rules that [param session] keeps.
func attach(session: HsSession) -> void:
	_session = session
	session.changed.connect(_update)
	_tabs.tab_changed.connect(_update.unbind(1))
	%Problems.attach(session)
	%Problems.chosen.connect(_go_to)
	%Problems.counted.connect(_show_status)
	%Problems.searching.connect(_show_search)
	%Status.toggled.connect(_update.unbind(1))
	%File.pressed.connect(_show_file)
	%Trouble.attach(session)
	%StaleCalls.attach(session)
	%Setup.attach(session)
	_update()


## The page of one of the tabs.
func page(index: int) -> Control:
	if index not in _pages:
		var folder: String = get_script().resource_path.get_base_dir()
		_pages[index] = Look.make(load(folder.path_join(_PAGES[index])))
		%Pages.add_child(_pages[index])
		_pages[index].attach(_session)
		if _pages[index].has_signal(&"route_tried"):
			_pages[index].route_tried.connect(_try_route)
		if _pages[index].has_signal(&"storylet_tried"):
			_pages[index].storylet_tried.connect(_try_storylet)
		if _pages[index].has_signal(&"form_wanted"):
			_pages[index].form_wanted.connect(_go_to, CONNECT_DEFERRED)
	return _pages[index]


func _update() -> void:
	var is_readable := _session.is_readable()
	var needs_sound_rules := _tabs.current_tab in [Page.MAP, Page.SANDBOX]
	var is_usable := _session.is_playable() if needs_sound_rules else is_readable
	var is_preset: bool = _session.overview.get("is_preset", false)
	%Trouble.visible = not is_usable
	%Banner.visible = is_usable and is_preset
	%Status.visible = is_readable
	%Problems.visible = is_readable and %Status.button_pressed
	%File.visible = is_readable and not is_preset
	if is_readable:
		%File.text = _session.overview.source.get_file()
		%File.tooltip_text = "Show in the FileSystem dock. The rules are merged from:\n"
		%File.tooltip_text += "\n".join(_session.overview.files)
	for index in _pages:
		_pages[index].visible = is_usable and index == _tabs.current_tab
	if is_usable:
		page(_tabs.current_tab)


func _show_status(text: String, icon: StringName) -> void:
	%Status.text = text
	%Status.set_meta(&"icon", icon)
	%Status.icon = Look.icon(icon)
	_update()


func _show_search(share: float) -> void:
	%Searching.visible = share >= 0
	%Searching.value = share


func _go_to(path: Array) -> void:
	_tabs.current_tab = Page.RULES
	page(Page.RULES).go_to(path)


func _try_route(title: String, json: String, is_lucky: bool) -> void:
	_tabs.current_tab = Page.SANDBOX
	page(Page.SANDBOX).open_route(title, json.to_utf8_buffer(), is_lucky)


func _try_storylet(id: String, cast: Array, partners: Array) -> void:
	_tabs.current_tab = Page.SANDBOX
	page(Page.SANDBOX).play_storylet(id, cast, partners)


func _show_file() -> void:
	EditorInterface.select_file(_session.overview.source)
