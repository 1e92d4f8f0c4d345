extends RefCounted
## Starts requests to a conversation's model, wherever that is.

const CallableCompletion := preload("callable_completion.gd")
const ChatCompletion := preload("server/chat_completion.gd")
const HsCompletion := preload("completion.gd")


## Asks for an answer to [param messages]. Unless [param schema] is empty, it asks for JSON.
static func ask(node: HeartstringsConversation, messages: Array, schema := {}) -> HsCompletion:
	if node.generate.is_valid():
		var own := CallableCompletion.new()
		own.generate(node.generate, messages, schema)
		return _timed(node, own)
	var server := ChatCompletion.new(node.address, key_of(node))
	var extras := ChatCompletion.extras_for(node.address, schema, node.request_options)
	server.start(node.model, messages, node.request_options, extras)
	return _timed(node, server)


## Asks the node's [code]check_reply[/code] what to say in place of [param reply].
static func check(node: HeartstringsConversation, reply: String) -> HsCompletion:
	var verdict := CallableCompletion.new()
	verdict.check(node.check_reply, reply)
	return _timed(node, verdict)


## The key that the node sends.
static func key_of(node: HeartstringsConversation) -> String:
	var has_variable := node.key_variable and not node.api_key
	return OS.get_environment(node.key_variable) if has_variable else node.api_key


static func _timed(node: HeartstringsConversation, completion: HsCompletion) -> HsCompletion:
	completion.timeout = node.timeout
	completion.time_limit = node.time_limit
	return completion
