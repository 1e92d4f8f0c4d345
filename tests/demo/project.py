"""A private copy of the demo, for its tests and its benchmark."""

from pathlib import Path

from tests.godot.harness import PY4GODOT, ROOT, Project


def demo_project(folder: Path) -> Project:
    """An imported project in `folder`, with the repository's own project settings."""
    project = Project.create(folder, folders=["godot_demo"])
    settings = (ROOT / "project.godot").read_text(encoding="utf-8")
    if PY4GODOT:
        settings += '\n[heartstrings]\ncore/transport="py4godot"\n'
    project.write("project.godot", settings)
    return project
