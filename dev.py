"""Sets up a checkout and runs it: `python dev.py demo`, `test`, `site`, and more with `--help`.

Needs only Python. The first run makes .venv, and fetches Godot if the machine has none.
"""

# Lets an old Python get as far as saying that it is too old.
from __future__ import annotations

import argparse
import hashlib
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# One process for each core. A file stays in one, so that its fixtures are made once.
SIDE_BY_SIDE = ("--numprocesses", "auto", "--dist", "loadfile", "--no-loadscope-reorder")
GDSCRIPT_FOLDERS = (
    "addons/heartstrings",
    "python_core/heartstrings/tooling/starters",
    "godot_demo",
    "examples",
    "tests",
    "benchmarks",
)


def step(title: str, *command: str | Path) -> bool:
    """Runs one command under a heading, and returns whether it passed."""
    print(f"\n== {title}", flush=True)
    started = time.monotonic()
    status = subprocess.run(command, cwd=ROOT).returncode
    verdict = f"FAILED with status {status}" if status else "ok"
    print(f"-- {title}: {verdict} ({time.monotonic() - started:.0f} s)", flush=True)
    return status == 0


def tool(title: str, *arguments: str | Path) -> bool:
    """Runs a program from .venv as a step."""
    return step(title, PYTHON.with_name(str(arguments[0])), *arguments[1:])


def set_up(extras: str) -> None:
    """Makes .venv and installs the package, unless that was done for this pyproject.toml."""
    stamp = VENV / f"installed{extras}.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    has_pip = any(PYTHON.parent.glob("pip*")) and PYTHON.exists()
    if not has_pip and not step("Making .venv", sys.executable, "-m", "venv", VENV):
        sys.exit("Python could not make .venv. On Debian and Ubuntu, install python3-venv.")
    if not step("Installing packages", PYTHON, "-m", "pip", "install", "--editable", f".{extras}"):
        sys.exit("pip could not install the packages. Check the connection, and try again.")
    stamp.write_text(wanted)


def demo(arguments: list[str]) -> bool:
    """Play the first demo, or with `farm` the second. --web serves it to a browser."""
    set_up("")
    return tool("Demo", "heartstrings", "demo", *arguments)


def test(arguments: list[str]) -> bool:
    """Run every check and every test. Further arguments go to pytest."""
    set_up("[dev]")
    results = {
        "ruff": tool("ruff", "ruff", "check"),
        "ruff format": tool("ruff format", "ruff", "format", "--check"),
        "mypy": tool("mypy", "mypy"),
        "gdlint": tool("gdlint", "gdlint", *GDSCRIPT_FOLDERS),
        "gdformat": tool("gdformat", "gdformat", "--check", *GDSCRIPT_FOLDERS),
        "import-linter": tool("import-linter", "lint-imports"),
        # Fetched here, where its progress shows, rather than inside the first test.
        "Godot": tool("Godot", "heartstrings", "godot"),
        "pytest": tool("pytest", "pytest", *SIDE_BY_SIDE, *arguments),
    }
    failed = [name for name, passed in results.items() if not passed]
    print(f"\nFailed: {', '.join(failed)}." if failed else "\nEverything passed.")
    return not failed


def generate(arguments: list[str]) -> bool:
    """Write the GDScript wrappers, the reference pages and the rules' schema from the core."""
    set_up("[dev]")
    return step("Generating", PYTHON, "-m", "codegen", *arguments)


def export(arguments: list[str]) -> bool:
    """Export the demo into build/demo, or `farm` into build/farm. Takes --platform, such as web."""
    set_up("")
    (ROOT / "build").mkdir(exist_ok=True)
    (ROOT / "build/.gdignore").touch()
    folder = ROOT / "build" / ("farm" if "farm" in arguments else "demo")
    return tool("Export", "heartstrings", "demo", "--export", folder, *arguments)


def site(arguments: list[str]) -> bool:
    """Build the manual into build/site, as a site with search."""
    set_up("[dev]")
    (ROOT / "build").mkdir(exist_ok=True)
    (ROOT / "build/.gdignore").touch()
    options = "--fail-on-warning", "--conf-dir", "docs", "--doctree-dir", "build/doctrees"
    return tool("Site", "sphinx-build", *options, *arguments, ".", "build/site")


def bench(arguments: list[str]) -> bool:
    """Run the benchmarks."""
    set_up("[dev]")
    return step("Benchmarks", PYTHON, "-m", "benchmarks.run", *arguments)


def main() -> None:
    """Runs the command that was asked for."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Heartstrings needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (demo, test, generate, export, site, bench):
        commands.add_parser(command.__name__, help=command.__doc__).set_defaults(run=command)
    chosen, arguments = parser.parse_known_args()
    try:
        sys.exit(0 if chosen.run(arguments) else 1)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
