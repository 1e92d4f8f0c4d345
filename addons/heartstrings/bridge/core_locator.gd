extends RefCounted
## Finds the Python that holds the core.

const Protocol := preload("protocol.gd")

## Holds a runtime for each platform, beside an exported game.
const EXPORTED_FOLDER := "heartstrings_runtime"
## Holds a runtime for each platform, and [code]python.txt[/code], which names this machine's own.
const RUNTIMES := "res://addons/heartstrings/runtimes"
## Names a Python to use instead. Exported games ignore it.
const VARIABLE := "HEARTSTRINGS_PYTHON"
## The program in a Linux or macOS runtime. Without its extension, Godot would sign it in a way
## that keeps it from loading its own modules.
const UNIX_PROGRAM := "bin/python3.bin"

const _QUARANTINE := "com.apple.quarantine"
const _EXECUTE_ALL := (
	FileAccess.UNIX_EXECUTE_OWNER | FileAccess.UNIX_EXECUTE_GROUP | FileAccess.UNIX_EXECUTE_OTHER
)


## The programs that may hold the core, in the order to try them.
static func find_pythons() -> Array[String]:
	if not OS.has_feature("editor"):
		return _existing([_program_in(_exported_runtime())])
	if OS.get_environment(VARIABLE):
		return [OS.get_environment(VARIABLE)]
	var candidates: Array[String] = []
	var pointer := RUNTIMES.path_join("python.txt")
	if FileAccess.file_exists(pointer):
		candidates.append(FileAccess.get_file_as_string(pointer).strip_edges())
	candidates.append(_program_in(RUNTIMES.path_join(platform())))
	candidates.append_array(["res://.venv/bin/python", "res://.venv/Scripts/python.exe"])
	return _existing(candidates)


## Gives a program back the execute bit, which zips and exports made on Windows drop.
static func make_runnable(path: String) -> void:
	if OS.get_name() == "Windows":
		return
	var permissions := FileAccess.get_unix_permissions(path)
	if not permissions & FileAccess.UNIX_EXECUTE_OWNER:
		FileAccess.set_unix_permissions(path, permissions | _EXECUTE_ALL)


## The runtime for a system, by default this one, such as "windows-x86_64".
static func platform(
	system := OS.get_name(), architecture := Engine.get_architecture_name()
) -> String:
	# Windows on Arm runs x86_64 programs.
	var is_emulated := system == "Windows" and architecture == "arm64"
	return "%s-%s" % [system.to_lower(), "x86_64" if is_emulated else architecture]


## How to free [param python] if macOS holds it back as a download; or else "".
static func quarantine_cure(python: String, system := OS.get_name()) -> String:
	if system != "macOS" or not python.ends_with(UNIX_PROGRAM):
		return ""
	# macOS runs a quarantined app from a read-only copy, under a new path each time.
	if "/AppTranslocation/" in python:
		return "macOS has quarantined the game. Move it to Applications, and open it from there."
	if OS.execute("xattr", ["-p", _QUARANTINE, python]) != 0:
		return ""
	var runtime := python.trim_suffix("/" + UNIX_PROGRAM).replace("'", "'\\''")
	return "macOS has quarantined it. In Terminal, run: xattr -dr %s '%s'" % [_QUARANTINE, runtime]


## What to do about a core that is missing or wrong.
static func cure() -> String:
	if not OS.has_feature("editor"):
		return 'Reinstall the game: it needs the folder "%s".' % _exported_runtime()
	if OS.get_environment(VARIABLE):
		return "Install Heartstrings into the Python that %s names, or unset it." % VARIABLE
	return (
		"Run `heartstrings install .` in the game's folder, or unzip "
		+ "heartstrings-runtime-%s-%s.zip there." % [Protocol.VERSION, platform()]
	)


static func _exported_runtime() -> String:
	var folder := OS.get_executable_path().get_base_dir()
	if OS.get_name() == "macOS":
		folder = folder.get_base_dir().path_join("Resources")
	return folder.path_join(EXPORTED_FOLDER).path_join(platform())


static func _program_in(runtime: String) -> String:
	return runtime.path_join("python.exe" if OS.get_name() == "Windows" else UNIX_PROGRAM)


static func _existing(paths: Array[String]) -> Array[String]:
	var found: Array[String] = []
	for path in paths:
		if FileAccess.file_exists(path):
			found.append(ProjectSettings.globalize_path(path))
	return found
