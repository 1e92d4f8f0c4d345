"""The nodes for places and bodies, inside the real editor."""

from tests.editor.driving import SUITES, editor_project, run_editor
from tests.godot.bodies_example import RULES, add_scenes


def test_they_draw_themselves_and_say_what_they_lack(tmp_path):
    project = editor_project(tmp_path, SUITES / "bodies.gd", RULES)
    add_scenes(project)
    run_editor(project)
