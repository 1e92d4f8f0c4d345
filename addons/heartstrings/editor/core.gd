@tool
extends Node
## A core in a child process of the editor's, which is polled, so that the editor never waits.
##
## It starts at the first request, and again at the next one after it has been lost.

## The child could not start, or has gone. The requests that waited have been told so too.
signal lost(message: String)

const HsPipeTransport := preload("../bridge/pipe_transport.gd")
const Protocol := preload("../bridge/protocol.gd")

# The game's own limit is short because the game waits. Nothing waits for this child.
const _TIMEOUT_SECONDS := 30.0
const _PAUSE_SECONDS := 0.2

## The rules that it works on: a file's path, or a preset's name.
var source := "":
	set(new_source):
		source = new_source
		if _transport.pid:
			ask("open", [source])

var _transport: HsPipeTransport
# The unanswered requests. Only the first has been sent.
var _jobs: Array[HsJob] = []
# What takes the progress, the result and the failure of the task that is under way.
var _task: Array[Callable] = []
var _pause := Timer.new()


## One request.
class HsJob:
	## What the core is sent.
	var request: PackedByteArray
	## Takes the result.
	var on_result: Callable
	## Takes the message of a refusal.
	var on_refusal: Callable
	## Only the latest request with this topic matters. Empty if each one does.
	var topic: String


func _init() -> void:
	var arguments: PackedStringArray = [ProjectSettings.globalize_path("res://")]
	_transport = HsPipeTransport.new("heartstrings.editor", arguments)
	_transport.timeout_seconds = _TIMEOUT_SECONDS
	_pause.one_shot = true
	_pause.timeout.connect(_poll_task)
	add_child(_pause)


func _exit_tree() -> void:
	stop()


func _process(_delta: float) -> void:
	while _jobs and _take(_transport.poll()):
		pass
	set_process(not _jobs.is_empty())


## Queues a request. It takes the place of any unanswered one with the same [param topic].
func ask(
	method: String, arguments: Array, on_result := Callable(), on_refusal := Callable(), topic := ""
) -> void:
	if _jobs.is_empty() and not _transport.pid:
		_transport.start()
		_queue(Protocol.request("open", [source]))
	drop(topic)
	var job := _queue(Protocol.request(method, arguments))
	job.on_result = on_result
	job.on_refusal = on_refusal
	job.topic = topic


## Begins a long task, and polls it until it is over. [param on_progress] takes how much is
## done and a total, and [param on_failure] a message.
func run(
	method: String,
	arguments: Array,
	on_progress: Callable,
	on_result: Callable,
	on_failure: Callable
) -> void:
	_task = [on_progress, on_result, on_failure]
	ask(method, arguments, _poll_task.unbind(1), _on_task_failed)


## Forgets the unanswered requests with this [param topic].
func drop(topic: String) -> void:
	for index in range(_jobs.size() - 1, -1, -1):
		if topic and _jobs[index].topic == topic:
			if index:
				_jobs.remove_at(index)
			else:
				_jobs[0] = HsJob.new()


## Whether a request is unanswered, or a task is under way.
func is_busy() -> bool:
	return not (_jobs.is_empty() and _task.is_empty())


## Waits until every request has been answered.
func finish() -> void:
	while _jobs:
		_take(_transport.wait())


## Ends the child, and forgets every request.
func stop() -> void:
	_jobs.clear()
	_task = []
	_pause.stop()
	_transport.stop()


func _poll_task() -> void:
	ask("task_status", [], _on_task_status, _on_task_failed)


func _on_task_status(status: Dictionary) -> void:
	if "error" in status:
		_on_task_failed(status.error)
	elif "result" in status:
		var on_result := _task[1]
		_task = []
		on_result.call(status.result)
	else:
		_task[0].call(status.done, status.total)
		_pause.start(_PAUSE_SECONDS)


func _on_task_failed(message: String) -> void:
	var on_failure := _task[2]
	_task = []
	on_failure.call(message)


func _queue(request: PackedByteArray) -> HsJob:
	var job := HsJob.new()
	job.request = request
	_jobs.append(job)
	if _jobs.size() == 1:
		_transport.send(request)
		set_process(true)
	return job


func _take(reply: Array) -> bool:
	if reply.is_empty():
		return false
	var is_lost: bool = reply[0] >= Protocol.Status.LOST
	var ended := _jobs.slice(0, _jobs.size() if is_lost else 1)
	_jobs = _jobs.slice(ended.size())
	if _jobs:
		_transport.send(_jobs[0].request)
	if is_lost:
		lost.emit(reply[1])
	elif reply[0] == Protocol.Status.FAULT:
		push_error("Heartstrings: the editor ran into a bug. Please report it.\n" + reply[1])
		reply[1] = "That ran into a bug in Heartstrings. The Output panel has the details."
	for job: HsJob in ended:
		var taker := job.on_result if reply[0] == Protocol.Status.OK else job.on_refusal
		if taker.is_valid():
			taker.call(reply[1])
	return true
