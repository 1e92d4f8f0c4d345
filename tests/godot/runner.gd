extends SceneTree
## Runs each test_ method of res://script.gd, and ends even if that script doesn't parse.


func _initialize() -> void:
	await process_frame
	var script: GDScript = load("res://script.gd")
	if not script or not script.can_instantiate():
		quit(1)
		return
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			print("== ", method.name)
			var suite: Node = script.new()
			root.add_child(suite)
			await suite.run_one(method.name)
			# The test may have ended inside a signal of one of its own nodes.
			await process_frame
			suite.free()
	print("== end\npassed")
	quit()
