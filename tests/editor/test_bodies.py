"""The nodes for places and bodies, inside the real editor."""

from tests.editor.driving import SUITES, editor_project, run_editor
from tests.editor.game import Game
from tests.godot.bodies_example import RULES, add_scenes


def test_they_draw_themselves_and_say_what_they_lack(tmp_path):
    project = editor_project(tmp_path, SUITES / "bodies.gd", RULES)
    add_scenes(project)
    run_editor(project)


def test_a_place_may_be_a_location_that_only_a_schedule_names(tmp_path):
    rules = """
        characters.mira = { home = "cottage", schedule = "baker" }
        [schedules.baker]
        stops = [{ at = "9:00", location = "bakery" }, { at = "18:00" }]
        days = [{ when = "day > 3", stops = [{ at = "9:00", location = "library" }] }]
    """
    hints = Game(tmp_path, rules).service.overview()["hints"]
    assert hints["locations"] == ["cottage", "bakery", "library"]
