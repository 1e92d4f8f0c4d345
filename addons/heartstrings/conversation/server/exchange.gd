extends RefCounted
## One HTTP request, and its response as it arrives.

const Causes := preload("../causes.gd")
const HsAddress := preload("address.gd")

## The response's status, or 0 until there is one.
var status := 0
## Its Retry-After header, or "".
var retry_after := ""
## Whether nothing more will come.
var is_over := false
## Why there was no response, if there was none: one of [constant Causes].
var cause := Causes.UNREACHABLE


## Sends a POST, or a GET if the body is empty. The path goes after the address's own.
func start(_address: HsAddress, _path: String, _headers: Dictionary, _body: String) -> void:
	pass


## The next piece of the response's body, which is empty if none has come.
func read() -> PackedByteArray:
	return PackedByteArray()


## Whether it is known that the request has not gone out yet.
func is_connecting() -> bool:
	return false


## Hangs up, which tells the server to stop.
func close() -> void:
	is_over = true
