@tool
extends "driver.gd"
## The pages for writers, on the rules in stories.toml.

var _original := read()


func test_a_line_in_the_graph_is_drawn_and_cut() -> void:
	var graph: GraphEdit = (await open_page(Page.STORIES)).get_node("%Graph")
	same(graph.connections.size(), 1)
	graph.connection_request.emit(&"Card0", 1, &"Card1", 0)
	await settle()
	same(read(), _original.replace('>= 30"\n', '>= 30"\nnext = "sweeping_up"\n'))
	same(graph.connections.size(), 2)
	graph.disconnection_request.emit(&"Card0", 1, &"Card1", 0)
	graph.connection_drag_ended.emit()
	await settle()
	same(graph.connections.size(), 1)
	await undo()
	await undo()
	same(read(), _original)


func test_a_storylet_is_played_from_the_graph() -> void:
	await press((await open_page(Page.STORIES)).get_node("%Play"))
	var scene: Control = screen.page(Page.SANDBOX).get_node("%Scene")
	same(scene.get_node("%Text").text, "Mira has flour on her nose.")
	await press(scene.get_node("%Choices").get_child(0))
	same(scene.get_node("%Text").text, "The floor is white.")
	await press(scene.get_node("%Leave"))
	check(not scene.visible, "the scene is over")
	await press(screen.page(Page.SANDBOX).get_node("%Restart"))


func test_the_sandbox_says_why_not_and_who_knows() -> void:
	var page := await open_page(Page.SANDBOX)
	page.get_node("%WhyNot").show()
	await settle()
	await type(page.get_node("%WhyNot").get_node("%Search"), "flour")
	var storylet := _first_answer(page.get_node("%WhyNot"))
	same([texts(storylet, 0)[1], texts(storylet, 1)[1]], ["friendship >= 20", "now 0"])
	await press(page._buttons[["tell", "debt"]])
	page.get_node("%WhoKnows").show()
	await settle()
	var secret := _first_answer(page.get_node("%WhoKnows"))
	var player := secret.get_child(texts(secret, 0).find("Player"))
	same([texts(player, 0), texts(player, 1)], [["Mira"], ["told by Player"]])


func test_a_cell_of_the_table_and_a_taste_are_edited() -> void:
	var page := await open_page(Page.CAST)
	var table: Tree = page.get_node("%Table")
	var otto := table.get_root().get_child(1)
	otto.set_text(2, "55")
	table._on_edited(otto, 2)
	await settle()
	check('name = "Otto"\nhome = "bakery"\nage = 55\n' in read(), read())
	await undo()
	same(otto.get_text(2), "")
	var gifts: Tree = page.get_node("%Gifts")
	gifts.show()
	await settle()
	var cake: int = gifts._cast.items.find(["cake", "Cake"]) + 1
	var mira := gifts.get_root().get_child(0)
	same(mira.get_text(cake).split(",")[int(mira.get_range(cake))], "Loved")
	mira.set_range(cake, 0)
	gifts._on_edited(mira, cake)
	await settle()
	check("cake" not in read(), read())
	await undo()
	same(read(), _original)


func test_a_double_click_edits_a_cell() -> void:
	var table: Tree = (await open_page(Page.CAST)).get_node("%Table")
	table.show()
	await settle()
	var cell := table.get_item_area_rect(table.get_root().get_child(1), 1)
	for step in 4:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.pressed = step % 2 == 0
		button.double_click = step == 2
		button.position = table.global_position + cell.get_center()
		table.get_viewport().push_input(button)
	await settle()
	var input: LineEdit = table.find_children("*", "LineEdit", true, false)[0]
	same([input.text, input.get_window().visible], ["Otto", true])
	input.get_window().hide()


func test_the_family_tree_is_browsed() -> void:
	var family: Control = (await open_page(Page.CAST)).get_node("%Family")
	family.show()
	await settle()
	await press(family._canvas.button_for("edda"))
	same([family.who, family._canvas.button_for("mira").text], ["edda", "Mira\nSon or daughter"])


func test_the_cast_goes_out_as_csv_and_comes_back_changed() -> void:
	var page := await open_page(Page.CAST)
	var sheet := OS.get_user_data_dir().path_join("cast.csv")
	await _choose_sheet(page, "%Export", sheet)
	var text := read(sheet).replace("Otto", "Otto Senior")
	FileAccess.open(sheet, FileAccess.WRITE).store_string(text)
	await _choose_sheet(page, "%Import", sheet)
	var question: ConfirmationDialog = page.get_node("%Sheets")._question
	same([question.dialog_text, read()], ["0 added and 1 changed.\n\notto: name", _original])
	await press(question.get_ok_button())
	same(read(), _original.replace('"Otto"', '"Otto Senior"'))
	await undo()
	same(read(), _original)


func test_a_click_elsewhere_saves_the_typing_and_only_an_undo_goes_back_there() -> void:
	var input: LineEdit = (await row(["characters", "mira", "name"])).field.get_node("%Input")
	var page: Control = screen.page(Page.RULES)
	await type(input, "Myra")
	input.release_focus()
	page.get_node("%Entries").chosen.emit("otto")
	await settle()
	var key: Label = page.get_node("%Form").get_node("%Key")
	same([read(), key.text], [_original.replace('"Mira"', '"Myra"'), "[characters.otto]"])
	await undo()
	same([read(), key.text], [_original, "[characters.mira]"])


func test_a_refusal_resets_the_form_though_another_page_has_one_too() -> void:
	await open_page(Page.STORIES)
	var input: LineEdit = (await row(["characters", "mira", "name"])).field.get_node("%Input")
	input.text = "Not saved"
	session().edit("rename", ["characters", "mira"], "otto")
	await settle()
	same([read(), input.text], [_original, "Mira"])


func test_lists_take_the_colours_of_a_new_editor_theme() -> void:
	var page := await open_page(Page.SANDBOX)
	page.get_node("%WhyNot").show()
	await settle()
	EditorInterface.get_editor_theme().set_color(&"font_color", &"Editor", Color.RED)
	await settle()
	var problems: ItemList = screen.get_node("%Problems")
	await until(
		func() -> bool: return problems.get_item_text(0).begins_with("Mistakes"), "no notes"
	)
	for color: Color in [
		_first_answer(page.get_node("%WhyNot")).get_custom_color(1),
		page.get_node("%Arrange").get_root().get_child(0).get_custom_color(0),
		problems.get_item_custom_fg_color(0),
	]:
		same(Color(color, 1.0), Color.RED)


func _choose_sheet(page: Control, button: String, path: String) -> void:
	await press(page.get_node(button))
	var dialog: Window = page.get_node("%Sheets")._files
	dialog.hide()
	dialog.file_selected.emit(path)
	await settle()


func _first_answer(answers: Control) -> TreeItem:
	return answers.get_node("%Answers").get_root().get_child(0).get_child(0)
