"""Runs real headless Godot on a temporary project that has the addon.

Godot exits 0 after a script error, and hangs after a parse error. So a run passes only if its
output has no error and ends in a "passed" line, within a time limit.

When HEARTSTRINGS_PY4GODOT names a copy of py4godot's addon folder, projects use that transport.
"""

import atexit
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Self

from heartstrings.tooling.godot import find_godot
from heartstrings.tooling.py4godot import install

ROOT = Path(__file__).parents[2]
PY4GODOT = os.environ.get("HEARTSTRINGS_PY4GODOT", "")

_ERROR = re.compile(r"^(SCRIPT ERROR|ERROR|USER ERROR|FAILED)\b|instances leaked at exit")
# py4godot causes these at every exit, whatever a game does.
_PY4GODOT_NOISE = [r"resources still in use at exit", r"instances leaked at exit"]
_AUTOLOAD = {"autoload/Heartstrings": "*res://addons/heartstrings/heartstrings.gd"}


class Project:
    """A Godot project in a temporary folder.

    Attributes:
        path: The project's folder.
        env: The environment that Godot gets. `user://` is private to the project.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        home = str(path.parent / f"{path.name}-home")
        homes = ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA"]
        homes += ["HOME"] if sys.platform == "darwin" else []
        self.env = os.environ | dict.fromkeys(homes, home)
        self.env["HEARTSTRINGS_PYTHON"] = sys.executable

    @classmethod
    def create(
        cls,
        folder: Path,
        rules: str | None = None,
        settings: Mapping[str, object] | None = None,
        folders: Iterable[str] = (),
        py4godot: bool = bool(PY4GODOT),
    ) -> Self:
        """Makes an imported project inside `folder`.

        Args:
            folder: Usually pytest's `tmp_path`.
            rules: The text of the project's rules file; classic without one.
            settings: Project settings, such as `{"heartstrings/time/mode": "scaled"}`.
            folders: Folders of this repository to copy in.
            py4godot: Whether to have py4godot, and use it as the transport.
        """
        project = cls(folder / "project")
        shutil.copytree(_template(py4godot), project.path, symlinks=True)
        chosen: dict[str, object] = {"heartstrings/core/transport": "py4godot"} if py4godot else {}
        if rules is not None:
            project.write("rules.toml", rules)
            chosen["heartstrings/rules/path"] = "res://rules.toml"
        project.configure(chosen | dict(settings or {}))
        if folders := list(folders):
            for name in folders:
                shutil.copytree(ROOT / name, project.path / name)
            project.import_files()
        return project

    def write(self, name: str, content: str | bytes) -> Path:
        """Writes a file into the project."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, settings: Mapping[str, object]) -> None:
        """Replaces project.godot. A Python list becomes a PackedStringArray."""
        lines = ["config_version=5"]
        for key, value in {"application/config/name": "Test", **_AUTOLOAD, **settings}.items():
            section, name = key.split("/", 1)
            text = json.dumps(value, ensure_ascii=False)
            text = f"PackedStringArray({text[1:-1]})" if isinstance(value, list) else text
            lines += [f"[{section}]", f"{name}={text}"]
        self.write("project.godot", "\n".join(lines) + "\n")

    def import_files(self) -> None:
        """Has the editor import new pictures and find new classes."""
        self.run(["--import"], last_line=None, timeout=300)

    def command(self, arguments: Sequence[str]) -> list[str]:
        """The command that starts headless Godot on this project."""
        return [str(find_godot()), "--headless", "--path", str(self.path), *arguments]

    def output(self, arguments: Sequence[str], timeout: float = 120) -> str:
        """All that Godot prints, unjudged. A bad exit adds a FAILED line."""
        with subprocess.Popen(
            self.command(arguments),
            cwd=self.path,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as godot:
            deadline = threading.Timer(timeout, godot.kill)
            deadline.start()
            text = re.sub(r"\x1b\[[\d;]*m", "", godot.communicate()[0])
            timed_out = deadline.finished.is_set()
            deadline.cancel()
        if timed_out:
            return f"{text}\nFAILED: Godot was still running after {timeout} s\n"
        return f"{text}\nFAILED: exit status {godot.returncode}\n" if godot.returncode else text

    def run(
        self,
        arguments: Sequence[str],
        expected_errors: Iterable[str] = (),
        last_line: str | None = "passed",
        timeout: float = 120,
    ) -> str:
        """Runs Godot, judges its output, and returns it.

        Args:
            arguments: For Godot.
            expected_errors: Regular expressions for the error lines that may appear.
            last_line: What the script prints when it has got to its end.
            timeout: In seconds.
        """
        output = self.output(arguments, timeout)
        self.judge(output, expected_errors, last_line)
        return output

    def judge(
        self, output: str, expected_errors: Iterable[str] = (), last_line: str | None = "passed"
    ) -> None:
        """Fails unless `output` is free of errors and has `last_line`."""
        has_py4godot = (self.path / "addons/py4godot").exists()
        allowed = [*expected_errors, *(_PY4GODOT_NOISE if has_py4godot else [])]
        for line in output.splitlines():
            if _ERROR.search(line) and not any(re.search(known, line) for known in allowed):
                raise AssertionError(f"{line}\n\nGodot's output:\n{output[-20_000:]}")
        if last_line and not re.search(rf"^{last_line}\b", output, re.MULTILINE):
            raise AssertionError(f'no "{last_line}" line in Godot\'s output:\n{output[-20_000:]}')

    @staticmethod
    def section(output: str, name: str) -> str:
        """What one test of a suite printed, with the run's start and end. All, if it broke off."""
        start, *parts = re.split(r"^== (\w+)\n", output, flags=re.MULTILINE)
        sections = dict(zip(parts[::2], parts[1::2], strict=True))
        return start + sections[name] + sections["end"] if "end" in sections else output

    def script_arguments(self, source: str) -> list[str]:
        """Puts a script into the project, and gives the arguments that run it.

        Args:
            source: Statements, which may use the helpers in suite.gd; or a whole script that
                extends "res://suite.gd", whose `test_` methods are run in turn.
        """
        source = textwrap.dedent(source).strip("\n")
        if not source.startswith("extends"):
            source = re.sub(r"^( {4})+", lambda s: "\t" * (len(s[0]) // 4), source, flags=re.M)
            body = textwrap.indent(source, "\t")
            source = f'extends "res://suite.gd"\nfunc test_script() -> void:\n{body}'
        self.write("script.gd", source + "\n")
        return ["--script", "res://runner.gd"]

    def run_script(
        self, source: str, expected_errors: Iterable[str] = (), timeout: float = 120
    ) -> str:
        """Runs a script, as for `script_arguments`, and judges it, as `run` does."""
        # suite.gd itself fails on any mistake that the script doesn't expect.
        expected = [*expected_errors, "^ERROR: Heartstrings: "]
        return self.run(self.script_arguments(source), expected, timeout=timeout)


@cache
def _template(py4godot: bool) -> Path:
    """A project to copy, since importing takes seconds."""
    folder = Path(tempfile.mkdtemp(prefix="heartstrings-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    project = Project(folder / "project")
    leave_out = shutil.ignore_patterns("runtimes", "__pycache__")
    addon = "addons/heartstrings"
    shutil.copytree(ROOT / addon, project.path / addon, ignore=leave_out)
    for name in ("runner.gd", "suite.gd"):
        shutil.copy(Path(__file__).with_name(name), project.path)
    project.configure({})
    project.import_files()
    if py4godot:
        _add_py4godot(project, folder)
    return project.path


def _add_py4godot(project: Project, shared: Path) -> None:
    addon = project.path / "addons/py4godot"
    shutil.copytree(PY4GODOT, addon, symlinks=True)
    install(project.path)
    # Its Python is large, so the projects share one.
    for python in addon.glob("cpython-*"):
        python.symlink_to(python.rename(shared / python.name), target_is_directory=True)
    # The editor's first meeting with py4godot logs this, also in a project without Heartstrings.
    project.run(["--import"], [r"p_idx = 1 is out of bounds"], last_line=None, timeout=300)
