"""Godot exits with 0 after most failures, which `heartstrings demo` must not."""

import sys

import pytest

from heartstrings.errors import HeartstringsError
from heartstrings.tooling import launch
from heartstrings.tooling.demo import autoplay_project
from heartstrings.tooling.godot import find_godot
from tests.ship.support import add_main_scene


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('print("almost")', "stopped before"),
        ('print("demo passed"); get_node_or_null("Nobody").free()', "SCRIPT ERROR"),
        ('print("demo passed"); push_error("no portrait")', "no portrait"),
        ('print("demo passed"); get_tree().quit(3)', "status 3"),
    ],
)
def test_a_demo_that_goes_wrong_fails(game, body, cause):
    add_main_scene(game, f"extends Node\nfunc _ready():\n\tget_tree().quit()\n\t{body}\n")
    with pytest.raises(HeartstringsError, match=cause):
        autoplay_project(find_godot(), game)


def test_a_game_that_hangs_is_stopped():
    with pytest.raises(HeartstringsError, match="did not finish"):
        launch.play(sys.executable, "-c", "import time; time.sleep(60)", timeout=0.2)
