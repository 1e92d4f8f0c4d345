"""Age and attraction hold against every source of romance."""

import pytest

from heartstrings import World
from tests.core.helpers import STILL, events, make_partner, patched, problems_in, village_with

MOD = """
[activities.charm]
effects = { friendship = 30, romance = 20 }
emotion = "flirty"
feeling = "smitten"
romantic = false
also = [{ who = "actor", toward = "target", effects = { romance = 20 } }]
[activities.elope]
starts_bonds = ["spouse_of"]
[feelings.smitten]
effects = { romance = 30 }
days = 5
[factions.fans]
feels.fans = { romance = 40 }
"""
BARRED = {
    "child": ({"age": 17, "romanceable": True}, {}, "Mira is too young for romance"),
    "child player": ({}, {"age": 17}, "Player is too young for romance"),
    "not attracted": (
        {"attracted_to": ["man"]},
        {"gender": "woman"},
        "Mira does not feel that way",
    ),
    "nobody": ({"attracted_to": []}, {}, "Mira does not feel that way"),
    "parent": ({"parents": ["player"]}, {}, "Mira and Player are family"),
}


@pytest.mark.parametrize(("mira", "player", "reason"), BARRED.values(), ids=BARRED)
def test_no_source_gives_romance(mira, player, reason):
    world = village_with(MOD)
    world.update_character("player", faction="fans", **player)
    world.update_character(
        "mira", faction="fans", tastes={"cake": "loved"}, feels={"player": {"romance": 50}}, **mira
    )
    for refused in (
        world.perform("flirt", "mira"),
        world.perform("elope", "mira"),
        world.adjust("mira", "romance", 50),
        world.set_value("mira", "romance", 50),
        world.add_bond("mira", "lover_of", "player"),
    ):
        assert not refused.ok and refused.reason.startswith(reason)
    assert world.give("cake", "mira").ok and world.perform("charm", "mira").ok
    world.chat("mira", "You look gorgeous tonight, I want to kiss you.")
    assert world.value("mira", "romance") == 0 < world.value("mira", "friendship")
    assert not world.bonds("mira", "lover_of")


def test_prompts_hold_no_romantic_cue_for_a_child():
    world = village_with(MOD)
    make_partner(world)
    assert "flirty" in world.portrait_prompt("mira")
    world.update_character("mira", age=15)
    assert world.emotion("mira") != "flirty"
    world.perform("charm", "mira")
    prompts = world.portrait_prompt("mira", emotion="flirty") + world.prompt_context("mira")
    assert not [word for word in ("flirty", "Flirty", "love", "Romance:") if word in prompts]
    assert world.value("player", "romance", "mira") == 0
    assert not world.has_bond("mira", "lover_of", "player")


@pytest.mark.parametrize("preset", ["classic", "village", "generations"])
def test_adulthood_is_18_and_one_with_no_age_is_an_adult(preset):
    world = World(preset, seed=1)
    for age, stage in (0, "child"), (17, "teen"), (18, "adult"), (90, "elder"), (None, "adult"):
        world.add_character(id := f"aged_{age}", age=age)
        assert (world.age(id), world.life_stage(id)) == (age, stage)
        assert world.can("flirt", id) == (age is None or age >= 18)


def test_rules_with_no_stages_still_keep_children_from_romance():
    world = village_with("life_stages.enabled = false")
    world.update_character("mira", age=17)
    assert not world.can("flirt", "mira")


def test_coming_of_age_keeps_memories_and_opens_romance():
    world = village_with(
        "life.ageing = true\ncharacters.mira = { age = 17, birthday = 'spring 3' }"
    )
    world.perform("friendly_chat", "mira")
    memories = world.memories("mira")
    assert events(world.advance_days(2), "life_stage_changed") == [("mira", "teen", "adult")]
    assert (world.age("mira"), world.memories("mira")) == (18, memories)
    assert world.perform("flirt", "mira").changes == {"romance": 10}


def test_love_may_go_unreturned_and_nobody_courts_against_their_own_attraction():
    world = village_with(STILL, "mira", "tom")
    world.update_character("mira", gender="woman")
    world.update_character("tom", gender="man", attracted_to=["man"])
    assert world.adjust("mira", "romance", 70, "tom").changes == {"romance": 70}
    assert world.why_not("flirt", "mira", "tom").startswith("Tom does not feel that way about Mira")
    assert world.can("flirt", "tom")  # The player has no gender.


def test_a_patch_that_makes_a_partner_a_child_lays_the_bond_aside():
    world = village_with("characters.mira.age = 30")
    make_partner(world)
    world = patched(world, 'extends = "village"\ncharacters.mira.age = 12')
    assert (world.value("mira", "romance"), world.bonds("mira", "lover_of")) == (0, [])


def test_a_romantic_bond_on_a_child_is_a_mistake_with_the_names():
    (problem,) = problems_in('characters = { pip.age = 12, tom.bonds.lover_of = ["pip"] }')
    assert '"tom" and "pip" cannot have a romantic bond: "pip" is 12' in problem


CRUSH = """
[characters.pip]
age = 9
[feelings.smitten]
effects = { romance = 10, friendship = 2 }
days = 7
[activities.wink]
feeling = "smitten"
[activities.cheer]
effects = { friendship = 20 }
feeling = "smitten"
"""


def test_a_child_has_no_romantic_timed_feeling_from_any_source():
    world = village_with(CRUSH, "mira")
    assert world.add_feeling("pip", "smitten").reason == "pip is too young for romance"
    assert world.perform("wink", "pip").reason == "pip is too young for romance"
    assert world.perform("cheer", "pip").changes == {"friendship": 20}
    assert world.add_feeling("mira", "smitten").ok
    world.update_character("mira", age=12)
    assert not any(world.relationship(id).feelings for id in ("pip", "mira"))
