"""Plays each test of bodies.gd in both of the example's scenes, at a fixed frame rate."""

import re
from functools import cache
from pathlib import Path

import pytest

from tests.godot.bodies_example import RULES, add_scenes
from tests.godot.harness import ROOT, Project

SOURCE = Path(__file__).with_name("bodies.gd").read_text("utf-8")
TESTS = re.findall(r"^func (test_\w+)", SOURCE, re.MULTILINE)
WARNINGS = {
    "test_what_the_scene_lacks_is_named_once": [
        'The place "bakery" has no marker for the spot "attic".',
        'The body of "mira" has no animation "juggle".',
        'The scene has no place that is "moon", or leads to it.',
    ],
    "test_a_body_of_nobody_is_named_once": ['There is no character "anna", whom Ana stands for.'],
}


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("bodies"))
    project.write("example.toml", RULES)
    add_scenes(project)

    @cache
    def run(scene):
        arguments = ["--fixed-fps", "60", *project.script_arguments(SOURCE), "--", scene]
        return project, project.output(arguments, timeout=300)

    return run


@pytest.mark.parametrize("name", TESTS)
@pytest.mark.parametrize("scene", ["2d", "3d"])
def test_in_a_scene(play, scene, name):
    project, output = play(scene)
    own = project.section(output, name)
    project.judge(own)
    assert re.findall(r"^WARNING: Heartstrings: (.*)", own, re.MULTILINE) == WARNINGS.get(name, [])


def test_only_the_two_spaces_name_classes_that_a_template_may_lack():
    optional = re.compile(r"\b(?:[A-Z]\w*3D|Navigation[A-Z]\w*)\b")
    naming = {
        path.name
        for path in (ROOT / "addons/heartstrings").rglob("*.gd")
        if optional.search(re.sub(r'#.*|".*?"', "", path.read_text("utf-8")))
    }
    assert naming == {"space_2d.gd", "space_3d.gd"}


def test_a_game_without_the_nodes_loads_none_of_their_scripts(project):
    project.run_script("""
        add_child(HeartstringsStoryletBox.new())
        add_child(HeartstringsCharacter.new())
        check(Heartstrings.restore(Heartstrings.snapshot()))
        for script: String in ["walker", "parts/bodies", "parts/space_2d", "parts/space_3d"]:
            check(not ResourceLoader.has_cached("res://addons/heartstrings/world/%s.gd" % script))
    """)
