"""A face, a milestone and a reward agree with what stands between the two."""

from pathlib import Path

import pytest

from heartstrings import World
from heartstrings.rules import load_rules
from tests.core.companion.talk import HOSTILE, WARM, reached, rupture, say
from tests.core.helpers import events, feel, village_with, world_with

DEMO = Path(__file__).parents[3] / "godot_demo" / "rules.toml"


@pytest.mark.parametrize("intent", [{"laughter": True}, WARM, {"flirting": True}])
def test_nobody_beams_while_a_rupture_is_open(intent):
    world = world_with()
    feel(world, friendship=70)
    say(world, **HOSTILE)
    outcome = world.chat("mira", "haha you are lovely", reply="Knock knock.", intent=intent)
    assert [each[-1] for each in events(outcome, "emotion_changed")] == ["neutral"]
    assert reached(world) == [] and world.prompt_data("mira").faces == ["neutral", "sad"]
    say(world, apology=True)
    world.chat("mira", "haha", reply="Knock knock.", intent={"laughter": True})
    assert world.emotion("mira") == "happy" and "first_joke_landed" in reached(world)


def test_an_activity_in_words_brings_no_smile_into_a_rupture():
    world = world_with()
    say(world, **HOSTILE)
    assert say(world, activity="share_secret").changes["trust"] == 10
    assert world.emotion("mira") == "neutral"


@pytest.mark.parametrize(("friendship", "face"), [(-44, "neutral"), (-90, "neutral"), (0, "happy")])
def test_an_apology_gets_a_face_that_fits_the_state(friendship, face):
    world = world_with()
    feel(world, friendship=friendship)
    say(world, apology=True)
    assert world.emotion("mira") == face
    assert ("happy" in world.prompt_data("mira").faces) == (face == "happy")


def test_a_typed_apology_lets_go_of_what_the_button_does():
    world = World(load_rules(DEMO.as_posix()), seed=1)
    world.perform("say_something_rude", "wren")
    assert world.remembers("wren", "insult") and world.companion("wren").rupture
    world.chat("wren", "I'm sorry, that was unfair")
    assert not (world.remembers("wren", "insult") or world.companion("wren").rupture)


def test_it_does_not_do_the_work_of_other_amends():
    world = village_with("""
        memories = { insult.label = "An insult", theft.label = "A theft" }
        activities.apologise.forgets = ["insult"]
        activities.pay_damages = { mends = true, forgets = ["theft"] }
    """)
    world.remember("mira", "insult")
    world.remember("mira", "theft")
    say(world, apology=True)
    assert world.remembers("mira", "theft") and not world.remembers("mira", "insult")


def test_a_crisis_earns_nothing():
    world = village_with("companion.milestones.any.when = 'met'")
    outcome = say(world, crisis=True, vulnerability=1, secret=True, gratitude=True)
    view = world.companion("mira")
    assert (outcome.changes, reached(world), rupture(world)) == ({}, [], None)
    assert (view.interactions, view.warmth, view.trust) == (0, 0.5, 0.5)
    say(world, vulnerability=1)
    assert reached(world) == []


def test_thanks_after_a_crisis_are_no_milestone_and_its_repeat_is_not_scolded():
    world = village_with()
    assert [world.chat("mira", "I want to kill myself").reason for _ in range(2)] == ["", ""]
    say(world, safe=True, gratitude=True)
    assert not world.companion("mira").crisis and reached(world) == []
