"""Sets up an example as its user would: a copy of its folder, with both addons added."""

import os
import shutil
from pathlib import Path

import pytest

from tests.godot.harness import ROOT, Project

EXAMPLES = ROOT / "examples"
HERE = Path(__file__).parent
# Both addons leave objects of their own behind at exit.
LEAKS = ["resources still in use at exit", "instances leaked at exit"]


def example_project(name: str, folder: Path) -> Project:
    """Imports a copy of `examples/<name>`, or skips if no variable names a copy of that addon."""
    variable = f"HEARTSTRINGS_{name.upper()}"
    if not os.environ.get(variable):
        pytest.skip(f"{variable} does not name a copy of addons/{name}")
    addon = Path(os.environ[variable])
    if not (addon / "plugin.cfg").is_file():
        pytest.fail(f"{variable} must name the folder addons/{name}, but {addon} has no plugin.cfg")
    project = Project(folder / "project")
    leave_out = shutil.ignore_patterns(".godot", "runtimes", "__pycache__", "heartstrings", name)
    shutil.copytree(EXAMPLES / name, project.path, ignore=leave_out)
    shutil.copytree(addon, project.path / "addons" / name)
    ours = "addons/heartstrings"
    shutil.copytree(ROOT / ours, project.path / ours, ignore=leave_out)
    scripts = [ROOT / "tests/godot/runner.gd", ROOT / "tests/godot/suite.gd"]
    for script in [*scripts, *HERE.glob("shared/*.gd"), *HERE.glob(f"{name}/*.gd")]:
        shutil.copy(script, project.path)
    if name == "dialogue_manager" and 'version="3.' in (addon / "plugin.cfg").read_text("utf-8"):
        # The one edit that the manual asks of Dialogue Manager 3's users.
        dialogue = (project.path / "bakery.dialogue").read_text("utf-8")
        project.write("bakery.dialogue", dialogue.replace(" /]", "]"))
    # Dialogic lists a project's timelines only from the editor's second start.
    for _ in range(2 if name == "dialogic" else 1):
        project.run(["--import"], LEAKS, last_line=None, timeout=600)
    return project
