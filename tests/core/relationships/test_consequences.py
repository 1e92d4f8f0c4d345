"""What cruelty, neglect and jealousy lead to under village, with no scene ever opened."""

from dataclasses import astuple

import pytest

from heartstrings import World
from tests.core.helpers import feel, rules_from, village_with

COURTING = ("apologise", "friendly_chat", "deep_conversation", "flirt", "ask_on_date", "confess")
NO_SCENES = "stories.preset = false"


def married(preset, more=""):
    world = World(rules_from(f'extends = "{preset}"\n{more}\n[characters.mira]'), seed=1)
    world.add_bond("mira", "spouse_of", "player")
    world.perform("friendly_chat", "mira")
    return world


@pytest.mark.parametrize("rules", ["", NO_SCENES])
def test_thirty_insults_take_months_to_mend_and_are_not_forgotten(rules):
    world = village_with(rules)
    for _ in range(30):
        world.perform("say_something_rude", "mira")
    lovers_on = []
    for day in range(1, 240):
        world.advance_days(1)
        for activity in COURTING:
            world.perform(activity, "mira")
        lovers_on += [day] * world.has_bond("mira", "lover_of", "player")
    assert 100 <= lovers_on[0] <= 140
    assert world.remembers("mira", "preset_cruelty")
    assert world.remembers("mira", "preset_forgiveness")
    assert 60 <= world.value("mira", "trust") <= 70


def test_one_insult_is_no_cruelty():
    world = village_with()
    world.perform("say_something_rude", "mira")
    assert not world.remembers("mira", "preset_cruelty")


def test_those_who_love_the_victim_take_sides_and_strangers_do_not():
    world = village_with("", "mira", "tom", "ana")
    feel(world, "tom", "mira", friendship=60)
    for _ in range(8):
        world.perform("say_something_rude", "mira")
    assert (world.value("tom", "trust"), world.value("ana", "trust")) == (-20, 0)


@pytest.mark.parametrize("rules", ["", NO_SCENES])
@pytest.mark.parametrize("preset", ["village", "generations"])
def test_a_spouse_who_is_insulted_daily_loses_trust_and_leaves(preset, rules):
    world, days = married(preset, rules), 0
    while world.has_bond("mira", "spouse_of", "player") and days < 112:
        world.perform("say_something_rude", "mira")
        world.advance_days(1)
        days += 1
    assert 14 < days < 28
    assert world.value("mira", "trust") < 0
    assert not world.has_bond("mira", "lover_of", "player")


def test_a_last_chance_that_is_taken_saves_the_marriage():
    world = married("village")
    for _ in range(3):
        world.perform("say_something_rude", "mira")
    assert world.check("feeling('preset_last_chance') > 0", "mira")
    for _ in range(40):
        world.advance_days(1)
        world.perform("apologise", "mira")
        world.perform("friendly_chat", "mira")
    assert world.has_bond("mira", "spouse_of", "player")


def test_a_neglected_spouse_cools_and_warms_again():
    world = married("generations")
    before = world.value("mira", "romance")
    world.advance_days(1120)
    assert 25 <= before - world.value("mira", "romance") <= 36
    assert world.has_bond("mira", "spouse_of", "player")
    for _ in range(22):
        world.perform("friendly_chat", "mira")
        world.advance_days(1)
    assert world.value("mira", "romance") == before


def test_nobody_is_made_lonely_by_a_user_who_stops_chatting():
    world = married("village")
    world.chat("mira", "Good morning! How did you sleep?")
    world.advance_days(90)
    assert world.evaluate("feeling('preset_lonely')", "mira") == 0


@pytest.mark.parametrize(("start", "days", "left"), [(60, 60, 47), (85, 28, 82), (85, 112, 65)])
def test_neglect_costs_a_friend_something_and_is_no_cliff(start, days, left):
    world = village_with()
    world.perform("friendly_chat", "mira")
    feel(world, friendship=start)
    world.advance_days(days)
    assert world.value("mira", "friendship") == left


def test_courting_a_wife_before_her_husband_brings_a_scene_and_troubles_their_marriage():
    world = village_with("""
        characters.ana = { location = "square", bonds.spouse_of = ["hal"] }
        characters.hal.location = "square"
    """)
    for _ in range(10):
        world.advance_days(1)
        world.perform("flirt", "ana")
    assert "preset_a_word_outside" in world.ready_storylets("hal")
    assert ("Suspicion ×3", -30) in map(astuple, world.explain("hal", "trust", "ana"))
    assert ("Being watched ×3", -15) in map(astuple, world.explain("ana", "romance", "hal"))


def test_an_old_boot_keeps_no_promise_of_something_cheering():
    world = village_with("gifts.daily_limit = 0")
    world.promise("present", "mira")
    world.give("old_boot", "mira")
    assert world.check("promised('present')", "mira")
    world.give("cake", "mira")
    assert not world.check("promised('present')", "mira")


def test_a_childs_favourite_gift_brings_up_no_romance():
    world = village_with('characters.mira = { age = 5, tastes.cake = "loved" }')
    outcome = world.give("cake", "mira")
    assert (outcome.changes, outcome.reason) == ({"friendship": 12}, "")


@pytest.mark.parametrize("seed", range(5))
def test_no_two_in_a_small_town_share_a_given_name(seed):
    world = World("village", seed)
    world.populate(20)
    assert len({world.character(id).given_name for id in world.characters()}) == 21
