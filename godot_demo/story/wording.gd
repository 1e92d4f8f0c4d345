class_name Wording
## Puts Heartstrings' results into words. Its own labels and reasons come translated already.

const MOST_REASONS := 5


## Such as "Friendship +6, Trust +2".
static func changes(amounts: Dictionary[String, int]) -> String:
	var parts: Array[String] = []
	for dimension in amounts:
		parts.append("%s %+d" % [Heartstrings.label("dimension", dimension), amounts[dimension]])
	return ", ".join(parts) if parts else _tr("No change")


## A line for each way that something could turn out with [param who].
static func preview(possibilities: Array[HeartstringsPossibility], who: String) -> String:
	var lines: Array[String] = []
	for possibility in possibilities:
		var odds := "%d%%: " % roundi(possibility.chance * 100) if possibility.chance < 1 else ""
		lines.append(odds + changes(possibility.changes))
		if possibility.state != Heartstrings.state(who):
			lines.append(_tr("Leads to: %s") % Heartstrings.label("state", possibility.state))
	return "\n".join(lines)


## The weightiest reasons for a value, with the rest summed up so that the lines still add up.
static func explanation(reasons: Array[HeartstringsReason]) -> String:
	reasons.sort_custom(_weighs_more)
	var shown := MOST_REASONS if reasons.size() <= MOST_REASONS else MOST_REASONS - 1
	var lines: Array[String] = []
	var rest := 0
	for item in reasons:
		if lines.size() < shown:
			lines.append("%+d  %s" % [item.amount, item.reason])
		else:
			rest += item.amount
	if reasons.size() > shown:
		lines.append("%+d  %s" % [rest, _tr("Everything else")])
	return "\n".join(lines) if lines else _tr("Nothing has moved this yet.")


## Names the cast among these characters, and counts the others: "Ana, Tom and 3 villagers".
static func some_of(ids: Array) -> String:
	var names := ids.filter(Cast.includes).map(Cast.name_of)
	var others := ids.size() - names.size()
	if others > 0:
		names.append(_tr("a villager") if others == 1 else _tr("%d villagers") % others)
	if names.size() < 2:
		return "".join(names)
	return _tr("%s and %s") % [", ".join(names.slice(0, -1)), names.back()]


static func _weighs_more(one: HeartstringsReason, other: HeartstringsReason) -> bool:
	return absi(one.amount) > absi(other.amount)


static func _tr(text: String) -> String:
	return TranslationServer.translate(text)
