"""The farm demo, as `heartstrings demo farm` lays it out, played with keys, clicks and taps."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from heartstrings.cli import ship
from heartstrings.tooling.demo import copy_farm
from tests.godot.harness import Project

SOURCE = Path(__file__).with_name("farm.gd").read_text("utf-8")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("farm"), py4godot=False)
    copy_farm(project.path)
    project.import_files()
    arguments = ["--fixed-fps", "60", *project.script_arguments(SOURCE)]
    return project, project.output(arguments, timeout=300)


@pytest.mark.parametrize("name", re.findall(r"^func (test_\w+)", SOURCE, re.MULTILINE))
def test_in_the_village(played, name):
    project, output = played
    own = project.section(output, name)
    project.judge(own)
    assert "WARNING: Heartstrings" not in own


def test_with_no_display_the_farm_says_how_to_play_it():
    result = CliRunner().invoke(ship.app, ["demo", "farm", "--autoplay"])
    assert "--web" in str(result.exception)
