extends RefCounted
## The server, the model and the key that the player has chosen. The key is only ever in memory.

const HsAddress := preload("address.gd")

const _SECTION := "model"
const _KEY_LENGTH := 24

## The server's address, or "" for none.
var address := ""
## The model's name.
var model := ""
## The key.
var key := ""
## The host for which the key was typed, or "" if there was none yet.
var key_host := ""
## Whether the player has chosen anything, even if it was to have no server.
var is_made := false
## Where the address and the model are kept, or "".
var path := ""


func _init(file: String) -> void:
	path = file
	var stored := ConfigFile.new()
	if path and FileAccess.file_exists(path) and stored.load(path) == OK:
		is_made = true
		address = str(stored.get_value(_SECTION, "address", ""))
		model = str(stored.get_value(_SECTION, "model", ""))


## [param typed] as an address. Players leave out the scheme.
static func completed(typed: String) -> String:
	typed = typed.strip_edges()
	var parts := HsAddress.new("http://" + typed)
	if "://" in typed or not (parts.is_local() or "." in parts.host or ":" in parts.host):
		return typed
	return ("http://" if parts.is_local() else "https://") + typed


## Keeps the address and the model for the next run, but neither if it may hold a pasted key.
func store() -> void:
	is_made = true
	var stored := ConfigFile.new()
	var values := {"address": "" if HsAddress.new(address).problem else address, "model": model}
	for name: String in values:
		stored.set_value(_SECTION, name, "" if _may_hold_a_key(values[name]) else values[name])
	if path and stored.save(path) != OK:
		push_warning("HeartstringsModelSettings: could not write %s." % path)


# A key has a long run of letters and digits, and a name has short ones. A short key is a stand-in,
# such as "ollama", which a name may well hold.
func _may_hold_a_key(text: String) -> bool:
	var run := 0
	for letter in text:
		run = run + 1 if letter != "_" and ("_" + letter).is_valid_ascii_identifier() else 0
		if run >= _KEY_LENGTH:
			return true
	return text.begins_with("sk-") or key.length() >= _KEY_LENGTH and key in text
