"""Runs Godot on a project. Godot exits with 0 after most errors, so its output is what counts."""

import re
import subprocess
import threading
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.tooling.shell import run, tail

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_ERROR = re.compile(r"^(?:SCRIPT |USER )?ERROR: .*(?:\n[ \t]+at: .*)?", re.MULTILINE)


def check_output(output: str, doing: str) -> None:
    """Raises a `HeartstringsError` if Godot printed any error while `doing` something."""
    if errors := _ERROR.findall(_COLOURS.sub("", output)):
        shown = tail("\n".join(dict.fromkeys(errors)))
        raise HeartstringsError(f"Godot reported errors while {doing}:\n{shown}")


def import_project(godot: Path, project: Path) -> None:
    """Imports a project's files, without which it has no pictures and no global classes."""
    check_output(run(godot, "--headless", "--path", project, "--import", timeout=600), "importing")


def play(*command: str | Path, timeout: float | None = None) -> str:
    """Runs a game, showing its output as it comes, and returns that output."""
    lines = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as game:
        watchdog = threading.Timer(timeout or threading.TIMEOUT_MAX, game.kill)
        watchdog.start()
        try:
            for line in game.stdout or ():
                print(line, end="", flush=True)
                lines.append(line)
            status = game.wait()
            timed_out = watchdog.finished.is_set()
        finally:
            watchdog.cancel()
            game.kill()
    if status:
        cause = (
            f"did not finish in {timeout} seconds" if timed_out else f"ended with status {status}"
        )
        raise HeartstringsError(f"The game {cause}.")
    return "".join(lines)
