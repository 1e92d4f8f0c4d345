extends RefCounted
## Translates the core's phrases.


## The text of a value from the core, in the player's language. A label comes as a StringName and
## a sentence as [code][template, arguments][/code]; a String, such as a name, is never translated.
static func text(phrase: Variant) -> String:
	if phrase is StringName:
		return TranslationServer.translate(phrase)
	if phrase is Array:
		return _fill(TranslationServer.translate(phrase[0]), phrase[1])
	return "" if phrase == null else str(phrase)


# String.format would also replace any braces that an earlier argument brought with it.
static func _fill(template: String, arguments: Dictionary) -> String:
	var parts := template.split("{")
	for index in range(1, parts.size()):
		var key := parts[index].get_slice("}", 0)
		if arguments.has(key) and parts[index].contains("}"):
			parts[index] = text(arguments[key]) + parts[index].substr(key.length() + 1)
		else:
			parts[index] = "{" + parts[index]
	return "".join(parts)
