extends RefCounted
## Keeps the result of each read until a write touches what it depends on.
##
## The topics are those of the core's [code]touched.py[/code] and [code]declarations.py[/code].

# A game that only reads, with ever new arguments, must not grow the cache without end.
const _MAX_RESULTS := 20_000
const _NONE := {}
const _BY_EITHER_ID: Array[StringName] = [&"conditions", &"records"]

var _tables: Dictionary[StringName, Dictionary] = {}
var _topics: Dictionary[StringName, Array] = {}
# For each topic, the tables that depend on it and may hold something, by method.
var _dependents: Dictionary[StringName, Dictionary] = {}
var _count := 0


## Makes the table of a read that depends on [param topics]. It has the results by each key in turn,
## and a read of a pair has the two ids first. Wrappers look in it themselves, to save a call.
func add_table(method: StringName, topics: Array) -> Dictionary:
	_topics[method] = topics
	return _tables.get_or_add(method, {})


## The result that was kept, or null.
func find(method: StringName, keys: Array) -> Variant:
	var found: Variant = _tables[method]
	for key: Variant in keys:
		if found != null:
			found = found.get(key)
	return found


## Keeps a result.
func keep(method: StringName, keys: Array, result: Variant) -> void:
	_count += 1
	if _count > _MAX_RESULTS:
		clear()
	var table := _tables[method]
	for topic: StringName in _topics[method]:
		_dependents.get_or_add(topic, {})[method] = table
	keys = keys.duplicate(true)
	var last: Variant = keys.pop_back()
	for key: Variant in keys:
		table = table.get_or_add(key, {})
	table[last] = result


## Drops what a write has put out of date. [param ids] has two for each pair that it changed.
func forget(topics: Array, ids: Array) -> void:
	if _dependents.is_empty():
		return
	if "anything" in topics:
		topics = _dependents.keys()
		topics.erase(&"rules")
	_drop(&"write")
	for topic: StringName in topics:
		_drop(topic)
	for table: Dictionary in _dependents.get(&"pair", _NONE).values():
		for index in range(0, ids.size(), 2):
			if ids[index] in table:
				table[ids[index]].erase(ids[index + 1])
	# What may be done with someone can depend on any of their relationships.
	for topic: StringName in _BY_EITHER_ID:
		for table: Dictionary in _dependents.get(topic, _NONE).values():
			for id: String in ids:
				table.erase(id)


## Drops everything.
func clear() -> void:
	for topic: StringName in _dependents.keys():
		_drop(topic)
	_count = 0


func _drop(topic: StringName) -> void:
	for table: Dictionary in _dependents.get(topic, _NONE).values():
		table.clear()
	_dependents.erase(topic)
