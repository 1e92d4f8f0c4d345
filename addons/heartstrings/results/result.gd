extends RefCounted
## The base of the objects that calls return. Each is a copy, translated when it was made.

const Phrases := preload("phrases.gd")


func _init(fields: Dictionary = {}) -> void:
	for field: String in fields:
		var value: Variant = fields[field]
		var default: Variant = get(field)
		if value == null:
			continue
		if default is String:
			set(field, Phrases.text(value))
		elif default is Array:
			_fill(default, value)
		elif default is Dictionary:
			default.assign(value.duplicate())
		else:
			set(field, _convert(field, value))


func _to_string() -> String:
	var shown: Array[String] = []
	for property: Dictionary in get_script().get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not property.name.begins_with("_"):
			shown.append("%s: %s" % [property.name, get(property.name)])
	return "%s(%s)" % [get_script().get_global_name(), ", ".join(shown)]


# Overridden by a result that holds another.
func _convert(_field: String, value: Variant) -> Variant:
	return value


static func _fill(items: Array, values: Array) -> void:
	var script: GDScript = items.get_typed_script()
	for value: Variant in values:
		items.append(script.new(value) if script else Phrases.text(value))
