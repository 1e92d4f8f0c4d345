extends RefCounted
## The address of an OpenAI-compatible server, in its parts.

const _CHAT := "/chat/completions"
const _OLLAMA_PORT := 11434
# How the addresses of loopback, private networks and VPNs such as Tailscale begin.
const _PRIVATE := (
	r"^((0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\."
	+ r"|::1$|f[cd]..:|fe80:)"
)

## Why it is no server's address, or "" if it is one.
var problem := ""
## "http://" or "https://".
var scheme := ""
## The host. An IPv6 address keeps its brackets.
var host := ""
## The port, or -1 for the scheme's own.
var port := -1
## What comes before "/chat/completions" and "/models".
var path := ""


func _init(address: String) -> void:
	scheme = address.get_slice("://", 0).to_lower() + "://"
	var rest := address.substr(scheme.length())
	host = rest.get_slice("/", 0)
	path = rest.substr(host.length()).rstrip("/")
	path = path.trim_suffix(_CHAT) if path else "/v1"
	var colon := host.rfind(":")
	if colon > host.rfind("]"):
		var digits := host.substr(colon + 1)
		port = maxi(int(digits), 0) if digits.length() <= 5 and digits.is_valid_int() else 0
		host = host.left(colon)
	if "://" not in address or scheme not in ["http://", "https://"]:
		problem = "the address must start with http:// or https://."
	elif "@" in address or "?" in address:
		problem = "the address must hold no key and no query. Set api_key instead."
	# Godot's HTTPClient refuses a host of fewer than four characters.
	elif host.length() < 4 or port == 0 or port > 65535 or not is_printable(address):
		problem = "the address is not valid. Give one such as http://127.0.0.1:8080/v1."


## Whether [param text] is ASCII with no space in it, as a request's line or a key has to be.
static func is_printable(text: String) -> bool:
	for index in text.length():
		if text.unicode_at(index) <= 32 or text.unicode_at(index) >= 127:
			return false
	return true


## The scheme, the host and the port.
func origin() -> String:
	return scheme + host + (":%d" % port if port > 0 else "")


## Whether it is this machine, or seems to be on its network.
func is_local() -> bool:
	var bare := host.lstrip("[").rstrip("]").to_lower()
	if bare.is_valid_ip_address():
		return RegEx.create_from_string(_PRIVATE).search(bare) != null
	return bare == "localhost" or bare.ends_with(".local")


## Whether it has Ollama's port.
func is_ollama() -> bool:
	return port == _OLLAMA_PORT
