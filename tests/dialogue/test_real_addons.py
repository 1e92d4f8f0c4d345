"""Plays both examples in the real addons, when variables name copies of them."""

import re

import pytest

from tests.dialogue.support import LEAKS, example_project

# Dialogic prints its errors without the engine's prefix.
DIALOGIC_ERROR = re.compile(r"\[Dialogic(?!\] Saved)")


@pytest.fixture(scope="module", params=["dialogue_manager", "dialogic"])
def project(request, tmp_path_factory):
    return example_project(request.param, tmp_path_factory.mktemp(request.param))


def play(project, source):
    output = project.run_script(source, LEAKS, timeout=300)
    assert "== test_" in output
    assert not DIALOGIC_ERROR.search(output), output


def test_the_example_starts_as_the_main_scene(project):
    output = project.run(["--quit-after", "120"], LEAKS, last_line=None)
    assert not DIALOGIC_ERROR.search(output), output


def test_the_story_plays_saves_and_loads(project):
    play(project, 'extends "res://story.gd"')


def test_what_is_particular_to_the_addon(project):
    play(project, 'extends "res://own.gd"')


def test_a_save_resumes_in_a_later_run_of_the_game(project):
    start = 'extends "res://player.gd"\nfunc test_run() -> void:\n\t'
    play(project, start + 'await choose("Chat")\n\tpress("Save")')
    steps = [
        'await choose("See you")',
        'press("Load")',
        "await settle()",
        "same([line(), friendship(), Heartstrings.day()], [CHAT_REPLY, 10, 0])",
        'same(picture(), "res://mira/happy.svg")',
        'await choose("Chat")',
        "same(friendship(), 20)",
    ]
    play(project, start + "\n\t".join(steps))
