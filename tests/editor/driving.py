"""Runs a GDScript suite inside the real editor, headless."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from tests.godot.harness import Project

SUITES = Path(__file__).parent / "suites"
PLUGIN = "res://addons/heartstrings/plugin.cfg"
DRIVER = "res://addons/driver/plugin.cfg"


def editor_project(
    folder: Path, suite: Path, rules: str | None = None, settings: Mapping[str, object] = {}
) -> Project:
    """A project whose editor runs `suite`, a script that extends driver.gd, and then quits."""
    chosen = {"editor_plugins/enabled": [PLUGIN, DRIVER], **settings}
    project = Project.create(folder, rules, chosen, py4godot=False)
    project.write("addons/driver/plugin.cfg", _MANIFEST)
    shutil.copy(SUITES / "driver.gd", project.path / "addons/driver")
    shutil.copy(suite, project.path / "addons/driver/suite.gd")
    return project


def run_editor(project: Project) -> str:
    """Runs the suite, and fails on any error in the editor's log."""
    return project.run(["--editor"], timeout=400)


_MANIFEST = """[plugin]
name="Driver"
description=""
author=""
version=""
script="suite.gd"
"""
