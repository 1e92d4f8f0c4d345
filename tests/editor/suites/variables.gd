@tool
extends "driver.gd"
## Attributes, args and formulas, on the rules in party.toml.

const ADDS := ["activities", "buy", "adds"]

var _original := read()


func test_an_attribute_is_added_under_a_person_and_given_a_formula() -> void:
	await pick((await row(ADDS)).get_node("%Add"), "target")
	await pick((await row(ADDS + ["target"])).get_node("%Add"), "rank")
	var input: Control = (await row(ADDS + ["target", "rank"])).field.get_node("%Input")
	await type(input, "arg('price')")
	await enter(input)
	check("target = { rank = \"arg('price')\" }" in read(), read())
	await write_elsewhere(_original)


func test_an_arg_and_a_short_attribute_are_edited_and_renamed() -> void:
	var entries: Control = screen.page(Page.RULES).get_node("%Entries")
	for path: Array in [["args", "price"], ["attributes", "gold", "start"]]:
		var input: Control = (await row(path)).field.get_node("%Input")
		await type(input, "8")
		await enter(input)
		check("\n%s = 8\n" % path[1] in read(), read())
		await pick(entries.get_node("%Rename"), "new_" + path[1])
	check("other.new_gold >= arg('new_price')" in read(), read())
	await write_elsewhere(_original)


func test_a_text_that_is_being_typed_is_given_a_variant() -> void:
	var path := ["storylets", "camp", "text"]
	var text := await row(path)
	await type(text.field.get_node("%Input"), "Rain.")
	await press(text.get_node("%Add"))
	var input: Control = (await row(path + [1])).field.get_node("%Input")
	await type(input, "Snow.")
	input.release_focus()
	await settle()
	check('text = ["Rain.", "Snow."]' in read(), read())
	await write_elsewhere(_original)


func test_a_condition_about_someone_else_is_built_from_menus() -> void:
	var condition := await row(["activities", "buy", "requires"])
	await press(condition.field.get_node("%Build"))
	var builder: Window = screen.page(Page.RULES).get_node("%Form").get_node("%Builder")
	await press(builder.get_node("%Add"))
	builder.get_node("%Parts").get_child(-1).choose_word("count")
	await settle()
	var part := builder.get_node("%Parts").get_child(1)
	part._inputs[0].item_selected.emit(part._offers[1][0].keys().find("sela"))
	await settle()
	await press(builder.get_ok_button())
	check("sela.alive and wren.toward(vex).trust >= 0 and count(each.alive) >= 0" in read(), read())
	await undo()


func test_a_scene_between_two_npcs_is_played_from_the_graph() -> void:
	var stories := await open_page(Page.STORIES)
	stories.choose(["storylets", "camp"])
	await settle()
	await press(stories.get_node("%Play"))
	var page: Control = screen.page(Page.SANDBOX)
	var variables: Tree = page.get_node("%Variables")
	variables.show()
	await settle()
	same(texts(variables.get_root(), 0), ["Wren", "Vex", "Flags", "Args"])
	var vex := variables.get_root().get_child(1)
	var brave := vex.get_child(texts(vex, 0).find("brave"))
	variables.set_selected(brave, 1)
	variables.edit_selected()
	await settle()
	await press(page.get_node("%Scene").get_node("%Choices").get_child(0))
	var lines := texts(page.get_node("%Events").get_node("%Lines").get_root(), 1)
	check("Vex's Brave went from false to true." in lines, str(lines))
	check("Wren's Respect toward Vex went from 0 to 5." in lines, str(lines))
