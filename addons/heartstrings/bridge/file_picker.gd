extends RefCounted
## Lets the player choose a file, with the browser's picker or the desktop's dialog.

## The player has chosen a file, or cancelled.
signal answered(result: Variant)

const WebTransport := preload("web_transport.gd")


## In a browser: the file's name, its contents or null, and any problem with it. Await it.
func upload(max_bytes: int) -> Array:
	var callback := JavaScriptBridge.create_callback(answered.emit)
	WebTransport.page().pickFile(max_bytes, callback)
	var picked: Array = await answered
	if picked[1] != null:
		picked[1] = JavaScriptBridge.js_buffer_to_packed_byte_array(picked[1])
	# The callback must not be freed while it is running.
	await Engine.get_main_loop().process_frame
	return picked


## On a desktop: a path to save at, starting from [param file_name], or with none a path to open.
## It is "" if the player cancels. Await it.
func path(parent: Node, file_name := "") -> String:
	var dialog := FileDialog.new()
	dialog.access = FileDialog.ACCESS_FILESYSTEM
	dialog.file_mode = dialog.FILE_MODE_SAVE_FILE if file_name else dialog.FILE_MODE_OPEN_FILE
	dialog.use_native_dialog = true
	dialog.current_file = file_name
	dialog.file_selected.connect(answered.emit)
	dialog.canceled.connect(answered.emit.bind(""))
	parent.add_child(dialog)
	dialog.popup_centered_clamped(Vector2i(1050, 700))
	var chosen: String = await answered
	dialog.queue_free()
	return chosen
