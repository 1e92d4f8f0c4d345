"""A player's wedding, marriage and children."""

import pytest

from heartstrings import World
from tests.core.helpers import STILL, events, feel, make_partner, rules_from

CAST = f"""
{STILL}
[characters]
player = {{ name = "Robin", age = 30, home = "farm" }}
mira = {{ name = "Mira", age = 30, home = "mill" }}
"""


def game(preset, more=""):
    return World(rules_from(f'extends = "{preset}"\n{CAST}{more}'), seed=1)


def play(world, storylet, choice, who="mira"):
    assert world.start_storylet(storylet, who).ok and world.choose(choice).ok


def married(more=""):
    world = game("village", more)
    world.meet("mira")
    world.advance_days(5)
    world.add_bond("mira", "spouse_of", "player")
    return world


@pytest.mark.parametrize(("more", "year"), [("", 112), ("[calendar.seasons]\nonly = 50", 50)])
def test_a_marriage_that_the_game_sets_has_a_wedding_and_then_anniversaries(more, year):
    world = married(more)
    play(world, "preset_wedding", "vow")
    days = []
    for day in range(1, 2 * year + 10):
        world.advance_days(1)
        if "preset_anniversary" in world.ready_storylets("mira"):
            play(world, "preset_anniversary", "vows")
            days.append(day)
    assert days == [year, 2 * year]


def test_a_couple_who_begin_the_game_married_have_no_wedding():
    world = game("village", '[characters.tom]\nbonds.spouse_of = ["player"]')
    world.meet("tom")
    world.advance_days(1)
    assert "preset_wedding" not in world.ready_storylets("tom")


def test_a_quarrel_is_made_up_the_next_day():
    world = married()
    while "preset_spouse_quarrel" not in world.ready_storylets("mira"):
        assert world.advance_days(1).ok and world.day() < 300
    play(world, "preset_spouse_quarrel", "argue")
    assert world.active_storylet() is None
    world.advance_days(1)
    play(world, "preset_making_up", "sorry")
    assert world.evaluate("hurt(friendship)", "mira") == 0


def test_naming_the_day_marries_the_two():
    world = game("generations")
    make_partner(world)
    world.add_bond("mira", "engaged_to", "player")
    play(world, "preset_naming_the_day", "quiet")
    assert world.has_bond("mira", "spouse_of", "player") and world.character("mira").home == "farm"
    assert world.life_story("mira")[-1].text == "Robin married Mira, quietly"


def test_a_player_has_a_child_alone():
    world = game("generations")
    assert events(world.perform("preset_have_child_alone"), "child_expected") == [("player", "")]
    assert not world.can("preset_have_child_alone") and not world.can("preset_adopt_alone")
    ((child,),) = events(world.advance_days(84), "character_born")
    assert world.character(child).parents == ["player"]
    assert world.life_story(child)[0].text.endswith("was born to Robin")


def test_a_parent_and_a_child_are_family_until_they_fall_out():
    world = game("village")
    world.add_child("pip", ["player"], age=7)
    assert world.state("pip") == world.state("player", "pip") == "preset_family"
    assert "Relationship: Family" in world.prompt_context("pip")
    assert "Stranger" not in world.prompt_context("pip")
    feel(world, "pip", friendship=-30)
    assert world.state("pip") == "dislike"


@pytest.mark.parametrize(
    ("choice", "traits"),
    [("talk", ["kind"]), ("punish", ["guarded"]), ("excuse", ["proud"]), ("", ["shy"])],
)
def test_a_child_grows_into_how_they_were_treated(choice, traits):
    world = game("generations")
    world.add_child("pip", ["player"], age=9, birthday=0, traits=[], simulated=False)
    while world.age("pip") < 13:
        if choice and "preset_child_in_trouble" in world.ready_storylets("pip"):
            play(world, "preset_child_in_trouble", choice, "pip")
        world.advance_days(28)
    assert world.character("pip").traits == traits
    assert world.life_story("pip")[-1].text.endswith(f"grew up {traits[0]}")
