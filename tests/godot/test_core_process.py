"""The child process: finding it, losing it, and never leaving it behind."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script or signals")

START = """
Heartstrings.add_character("mira")
Heartstrings.perform("friendly_chat", "mira")
var heard := record(Heartstrings, ["flag_changed"])
"""
# Reads report it once, and everything else each time.
NO_CORE = """
var outages := record(Heartstrings, ["unavailable"])
for attempt in 3:
    same(Heartstrings.value("mira", "friendship"), 0)
expect_mistake({0})
for attempt in 2:
    check(not Heartstrings.perform("friendly_chat", "mira").ok)
    expect_mistake({0})
    check(not Heartstrings.advance_days(1).ok)
    expect_mistake({0})
    check(not Heartstrings.save_game("user://slot.save"))
    expect_mistake({0})
    check(Heartstrings.snapshot().is_empty())
    expect_mistake({0})
await frames(2)
same(outages, [["unavailable", Heartstrings.last_error]])
"""


def use_program(project, script):
    program = project.write("program.sh", f"#!/bin/sh\n{script}\n")
    project.env["HEARTSTRINGS_PYTHON"] = str(program)


@pytest.fixture
def faulty(piped_project, tmp_path):
    core = shutil.copy(Path(__file__).with_name("faulty_core.py"), tmp_path)
    use_program(piped_project, f'exec {shlex.join([sys.executable, str(core)])} "$@"')
    return piped_project


def has_ended(pid):
    """Waits a little for a process to be gone, or to be a zombie."""
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.05)
    return False


def test_a_missing_core_gives_a_message_with_the_cure(piped_project):
    del piped_project.env["HEARTSTRINGS_PYTHON"]
    piped_project.run_script(NO_CORE.format('"not installed", "heartstrings install ."'))


def test_the_core_is_found_through_the_machines_own_file(piped_project):
    python = piped_project.env.pop("HEARTSTRINGS_PYTHON")
    piped_project.write("addons/heartstrings/runtimes/python.txt", f"\ufeff{python}\r\n")
    piped_project.run_script('same(Heartstrings.characters(), ["player"])')


@posix_only
@pytest.mark.parametrize("first", ["", "echo No module named heartstrings >&2; exit 1"])
def test_a_python_that_is_gone_or_has_lost_the_core_gives_way_to_the_next(piped_project, first):
    python = piped_project.env.pop("HEARTSTRINGS_PYTHON")
    if first:
        piped_project.write("first.sh", f"#!/bin/sh\n{first}\n")
    pointer = str(piped_project.path / "first.sh")
    piped_project.write("addons/heartstrings/runtimes/python.txt", pointer)
    piped_project.write(".venv/bin/python", f'#!/bin/sh\nexec {shlex.quote(python)} "$@"\n')
    piped_project.run_script('same(Heartstrings.characters(), ["player"])')


@posix_only
def test_other_systems_get_their_runtime_and_their_cure(piped_project):
    piped_project.write("tools/xattr", '#!/bin/sh\ncase "$3" in /held*) ;; *) exit 1;; esac\n')
    (piped_project.path / "tools/xattr").chmod(0o755)
    piped_project.env["PATH"] = f"{piped_project.path / 'tools'}:{os.environ['PATH']}"
    piped_project.run_script("""
        var locator := load("res://addons/heartstrings/bridge/core_locator.gd")
        same(locator.platform("Windows", "arm64"), "windows-x86_64")
        same(locator.platform("macOS", "arm64"), "macos-arm64")
        var cure: String = locator.quarantine_cure("/held/a b/" + locator.UNIX_PROGRAM, "macOS")
        check(cure.ends_with("xattr -dr com.apple.quarantine '/held/a b'"), cure)
        var copy := "/held/T/AppTranslocation/0A1B/d/Game.app/Contents/Resources/"
        cure = locator.quarantine_cure(copy + locator.UNIX_PROGRAM, "macOS")
        check("Move it to Applications" in cure and "0A1B" not in cure, cure)
        same(locator.quarantine_cure("/free/" + locator.UNIX_PROGRAM, "macOS"), "")
    """)


def test_a_core_that_is_gone_for_good_fails_each_write_and_loses_nothing(piped_project):
    gone = NO_CORE.format('"no such file"')
    piped_project.run_script(f"""{START}
var before := Heartstrings.snapshot()
var python := OS.get_environment("HEARTSTRINGS_PYTHON")
ProjectSettings.set_setting("heartstrings/core/timeout_seconds", 0.1)
OS.set_environment("HEARTSTRINGS_PYTHON", "gone")
Heartstrings.connection.transport.stop()
{gone}
check(not FileAccess.file_exists("user://slot.save"))
check(not Heartstrings.connection.try_again())
OS.set_environment("HEARTSTRINGS_PYTHON", python)
check(Heartstrings.connection.try_again())
same(Heartstrings.snapshot(), before)
""")


@posix_only
def test_a_burst_of_kills_at_the_first_start_goes_unnoticed(piped_project):
    count = shlex.quote(str(piped_project.path / "starts"))
    kill_the_first_six = f'echo >>{count}; [ "$(wc -l <{count})" -gt 6 ] || kill -9 $$'
    use_program(piped_project, f'{kill_the_first_six}\nexec {shlex.quote(sys.executable)} "$@"')
    piped_project.run_script(f'{START}same(Heartstrings.value("mira", "friendship"), 10)')
    assert (piped_project.path / "starts").read_text() == "\n" * 7


def test_the_core_ignores_the_players_python_variables(piped_project):
    piped_project.write("heartstrings.py", "raise SystemExit")
    piped_project.env |= {"PYTHONHOME": "nowhere", "PYTHONPATH": str(piped_project.path)}
    piped_project.run_script('same(Heartstrings.characters(), ["player"])')


@posix_only
@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("echo No module named heartstrings >&2; exit 1", "No module named heartstrings"),
        ("echo something else entirely; exec sleep 60", "does not answer as a Heartstrings core"),
        ("exec sleep 60", "silent"),
        ("kill -9 $$", "antivirus"),
    ],
)
def test_a_wrong_program_gives_a_message_and_no_hang(piped_project, program, cause):
    use_program(piped_project, program)
    piped_project.configure({"heartstrings/core/timeout_seconds": 0.5})
    piped_project.run_script(NO_CORE.format(f'"{cause}", "program.sh"'), timeout=30)


@posix_only
def test_a_core_of_another_version_is_refused(faulty):
    faulty.env["FAULTY_VERSION"] = "9.9.9"
    faulty.run_script(NO_CORE.format('"version 9.9.9", Heartstrings.Protocol.VERSION'))


def test_broken_rules_are_reported_until_they_are_mended(project):
    script = 'use_rules("[activities.bake]\\neffects = { frendship = 8 }")\n'
    script += NO_CORE.format('"frendship"')
    script += 'use_rules("")\ncheck(Heartstrings.reload_rules())\nsame(Heartstrings.time(), 480)'
    project.run_script(script)


@posix_only
@pytest.mark.parametrize("fault", ["die_once", "hang_once", "noisy"])
def test_a_call_that_the_core_survives_the_second_time_applies_once(faulty, fault):
    faulty.run_script(f"""{START}
Heartstrings.connection.transport.timeout_seconds = 1.5
check(Heartstrings.set_flag("{fault}").ok)
same(Heartstrings.connection.recoveries, {0 if fault == "noisy" else 1})
same(Heartstrings.value("mira", "trust"), 1)
same(Heartstrings.value("mira", "friendship"), 10)
same(heard, [["flag_changed", "{fault}"]])
""")


@posix_only
@pytest.mark.parametrize(("fault", "message"), [("die", "was lost"), ("bug", "KeyError")])
def test_a_call_that_always_breaks_the_core_fails_alone(faulty, fault, message):
    faulty.run_script(f"""{START}
var before := Heartstrings.snapshot()
check(not Heartstrings.set_flag("{fault}").ok)
expect_mistake("{message}")
same(Heartstrings.snapshot(), before)
same(heard, [])
""")


@posix_only
def test_a_core_that_dies_while_recovering_is_started_again(faulty):
    faulty.run_script(f"""{START}
Heartstrings.set_flag("die_in_replay")
kill(Heartstrings.connection.transport.pid)
same(Heartstrings.value("mira", "trust"), 1)
""")
    assert (faulty.path.parent / "replay.happened").exists()


@posix_only
def test_heartbeats_carry_a_long_call_past_the_deadline(faulty):
    faulty.run_script(f"""{START}
Heartstrings.connection.transport.timeout_seconds = 1.0
check(Heartstrings.set_flag("slow", 2).ok)
same(Heartstrings.connection.recoveries, 0)
""")


@posix_only
def test_a_frozen_core_is_replaced_even_in_the_middle_of_a_large_request(piped_project):
    piped_project.run_script(f"""{START}
Heartstrings.connection.transport.timeout_seconds = 1.0
OS.execute("sh", ["-c", "kill -STOP %d" % Heartstrings.connection.transport.pid])
check(Heartstrings.chat("mira", "well ".repeat(3000)).ok)
same(Heartstrings.connection.recoveries, 1)
same(Heartstrings.companion("mira").messages, 1)
""")


@posix_only
def test_a_disk_that_fills_up_keeps_the_old_save(faulty):
    faulty.env["FAULTY_FILE_BYTES"] = "60000"
    faulty.run_script(f"""{START}
check(Heartstrings.save_game("user://slot.save"))
var old := FileAccess.get_file_as_bytes("user://slot.save")
Heartstrings.populate(3000)
check(not Heartstrings.save_game("user://slot.save"))
expect_mistake("slot.save", "cannot write")
same(FileAccess.get_file_as_bytes("user://slot.save"), old)
var folder := DirAccess.open("user://")
folder.include_hidden = true
same(folder.get_files(), PackedStringArray(["slot.save"]))
""")


@posix_only
def test_the_core_ends_with_the_game(piped_project):
    output = piped_project.run_script(
        f'{START}print("pid ", Heartstrings.connection.transport.pid)'
    )
    assert has_ended(int(output.split("pid ")[1].split()[0]))


@posix_only
def test_a_busy_core_does_not_outlive_a_killed_godot(faulty):
    arguments = faulty.script_arguments(f"""{START}
Heartstrings.connection.send(var_to_bytes(["set_flag", ["slow", 600]]))
# A later child inherits the core's pipes, and so keeps them open.
printerr("pids ", Heartstrings.connection.transport.pid, " ", OS.create_process("sleep", ["60"]))
OS.delay_msec(60_000)
""")
    command = faulty.command(arguments)
    with subprocess.Popen(command, env=faulty.env, stderr=subprocess.PIPE, text=True) as godot:
        line = next(line for line in godot.stderr if line.startswith("pids "))
        core, other = map(int, line.split()[1:])
        godot.kill()
        try:
            assert has_ended(core)
        finally:
            os.kill(other, 9)


def test_a_debugged_game_runs_without_the_debuggers_probe(project):
    (project.path / "addons/heartstrings/debug/probe.gd").unlink()
    script = "check(EngineDebugger.is_active())\nsame(Heartstrings.time(), 480)"
    project.run(["--debug", *project.script_arguments(script)], timeout=60)


def test_a_mistake_in_a_handler_of_failed_does_not_call_it_again(project):
    project.run_script("""
        Heartstrings.failed.connect(func(_message): Heartstrings.state("ghost"))
        for again in 2:
            Heartstrings.state("nobody")
            expect_mistake("nobody")
    """)


def test_the_players_dialog_pauses_the_game_until_the_core_is_back(piped_project):
    piped_project.run_script("""
        get_tree().root.size = Vector2i(1280, 720)
        var answers := [true, false]
        var script := load("res://addons/heartstrings/outage_dialog.gd")
        var dialog: AcceptDialog = script.new("[b]why[/b]", func(): return answers.pop_back())
        Heartstrings.add_child(dialog)
        check(dialog.visible and dialog.dialog_text.ends_with("[b]why[/b]"))
        var buttons := dialog.find_children("", "Button", true, false)
        var try_again: Button = buttons.filter(func(b): return b.text == "Try Again")[0]
        try_again.pressed.emit()
        check(get_tree().paused)
        try_again.pressed.emit()
        await frames(2)
        check(not get_tree().paused and not is_instance_valid(dialog))
    """)
