extends "town.gd"
## The [code]Heartstrings[/code] autoload's calls about chat companions.


## Takes a message.
func chat(who: String, text: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write("chat", [who, text], options)
