extends "res://addons/heartstrings/bridge/py4godot_transport.gd"
## The py4godot transport without py4godot: a piped core answers what is left in the mailbox.

const PipeTransport := preload("res://addons/heartstrings/bridge/pipe_transport.gd")


## Has the methods of heartstrings_core.py.
class StandIn:
	extends Node

	var _core := PipeTransport.new()
	var _file: FileAccess

	func open_mailbox(path: String) -> int:
		_file = FileAccess.open(path, FileAccess.READ_WRITE)
		_core.start()
		return 0

	func answer(size: int) -> int:
		_file.seek(0)
		var reply := var_to_bytes(_core.ask(_file.get_buffer(size)))
		_file.seek(0)
		_file.store_buffer(reply)
		_file.flush()
		return reply.size()

	func close_mailbox() -> int:
		_file.close()
		return 0


func _create_core() -> Object:
	return StandIn.new()
