"""The two scenes of examples/bodies, for their tests and their benchmark."""

from tests.godot.harness import ROOT, Project

FOLDER = ROOT / "examples/bodies"
RULES = (FOLDER / "heartstrings.toml").read_text("utf-8")


def add_scenes(project: Project) -> None:
    """Copies them, with their scripts, into a project."""
    for path in (*FOLDER.glob("*.gd"), *FOLDER.glob("*.tscn")):
        project.write(path.name, path.read_bytes())
