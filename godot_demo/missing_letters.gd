class_name MissingLetters
extends Label
## Appears while a text field holds letters that no font has. A browser lends the game no fonts.


## Starts to watch [param field].
func watch(field: LineEdit) -> void:
	field.text_changed.connect(_look_at.bind(field))
	_look_at(field.text, field)


func _look_at(typed: String, field: LineEdit) -> void:
	var line := TextLine.new()
	line.add_string(typed, field.get_theme_font(&"font"), field.get_theme_font_size(&"font_size"))
	var glyphs := TextServerManager.get_primary_interface().shaped_text_get_glyphs(line.get_rid())
	visible = glyphs.any(func(glyph: Dictionary) -> bool: return not glyph.font_rid.is_valid())
