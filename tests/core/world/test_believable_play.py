"""Village, played as one would who wants to exploit it."""

from collections import Counter

import pytest

from heartstrings import World
from tests.core.companion.talk import say
from tests.core.helpers import STILL, events, feel, make_partner, village_with, world_with


def charm(world):
    """All that a day allows."""
    say(world, 10, gratitude=True, sentiment=1)
    say(world, 10, flirting=True, sentiment=1)
    world.give("cake", "mira")
    for _ in range(3):
        for activity in world.activities():
            is_risky = activity == "flirt_boldly" and world.value("mira", "romance") < 30
            if (
                activity not in ("say_something_rude", "act_dismissive", "break_up")
                and not is_risky
            ):
                world.perform(activity, "mira")


@pytest.mark.parametrize("seed", range(5))
def test_nothing_gives_a_partner_within_two_weeks(seed):
    world = World("village", seed=seed)
    world.add_character("mira", traits=["dreamy"], birthday=0)
    while not world.has_bond("mira", "lover_of", "player"):
        assert "romantic_partner" not in world.state("mira") and world.day() < 28
        day = world.day()
        charm(world)
        world.advance_days(1)
    assert day >= 14


def test_feelings_from_before_the_game_need_no_wait():
    world = village_with("[characters.mira]\nfeels.player = { friendship = 70, romance = 70 }")
    world.perform("friendly_chat", "mira")
    assert world.perform("confess", "mira").ok


def test_a_refused_confession_says_how_long_it_takes():
    world = village_with("[activities.swoon]\neffects = { friendship = 70, romance = 70 }")
    world.perform("swoon", "mira")
    world.advance_days(2)
    assert world.why_not("confess", "mira") == "Needs days known 5 (now 2)"


@pytest.mark.parametrize("traits", [[], ["kind"]])
def test_making_up_never_gives_more_than_the_hurt_took(traits):
    world = village_with()
    world.update_character("mira", traits=traits)
    for day in range(56):
        if day % 7 == 0:
            world.perform("say_something_rude", "mira")
        world.perform("apologise", "mira")
        say(world, apology=True)
        world.advance_days(1)
        assert max(world.relationship("mira").values.values()) <= 0


def test_dislike_hinders_courting():
    world = village_with()
    feel(world, friendship=-100)
    for _ in range(4):
        outcomes = [world.perform("flirt", "mira") for _ in range(3)]
        world.advance_days(1)
    assert world.value("mira", "romance") == 0
    assert outcomes[0].reason == "Dislike or hurt stands in the way"


@pytest.mark.parametrize("ends", [("mira", "player"), ("player", "mira")])
def test_after_a_break_up_a_confession_has_to_wait(ends):
    world = village_with()
    make_partner(world)
    world.perform("break_up", *ends)
    feel(world, friendship=100, romance=100)
    assert world.why_not("confess", "mira") == "Ruled out by: Only just parted"
    world.advance_days(28)
    assert world.perform("confess", "mira").ok


def test_a_week_of_kindness_does_not_undo_500_insults_but_months_do():
    world = village_with()
    for _ in range(500):
        world.perform("say_something_rude", "mira")
    for day in range(140):
        charm(world)
        world.advance_days(1)
        if day == 6:
            assert world.value("mira", "friendship") < 20
    assert world.has_bond("mira", "lover_of", "player")


def test_approval_from_the_sidelines_levels_off():
    others = [f"p{n}" for n in range(50)]
    world = village_with(STILL, "tom", *others)
    world.move("tom", "inn")
    for other in others:
        world.move(other, "inn")
        world.give("cake", other)
    assert (world.value("tom", "friendship"), world.state("tom")) == (15, "stranger")


def test_a_happy_couple_lasts():
    world = village_with("[town]\nact_chance = 0.5\n[bonds.lover_of]\nchance = 1", "tom", "ana")
    world.move("tom", "mill")
    world.move("ana", "mill")
    while not world.has_bond("tom", "lover_of", "ana"):
        world.advance_days(1)
    feel(world, "tom", "ana", friendship=100, romance=100)
    feel(world, "ana", "tom", friendship=100, romance=100)
    world.subscribe(["bond_ended"])
    assert not [e for e in events(world.advance_days(1120), "bond_ended") if e[1] == "lover_of"]


def test_couples_part_for_reasons_and_everyone_keeps_a_history():
    world, partings, did = World("village", seed=2), Counter(), Counter()
    world.populate(50, locations=["a", "b"])
    world.subscribe(["bond_ended", "activity_performed"])
    kept = {"lover_of": "ex_lover", "follower_of": "old_friend", "enemy_of": "old_enemy"}
    for _ in range(1120):
        passed = world.advance_days(1)
        did.update(event[0] for event in events(passed, "activity_performed"))
        for source, kind, target, reason in events(passed, "bond_ended"):
            if kind in kept:
                assert world.remembers(source, kept[kind], target)
            if kind == "lover_of":
                partings[reason] += 1
                assert "stranger" not in (world.state(source, target), world.state(target, source))
                why = [
                    each.reason
                    for id in ("romance", "friendship")
                    for each in world.explain(source, id, target)
                    if each.amount < 0
                ]
                partings["explained"] += any(
                    not each.startswith(("Other", "At the")) for each in why
                )
    assert partings["soured"] >= 15 and "faded" not in partings
    assert partings["explained"] == partings["soured"]
    assert did["quarrel"] > did["make_up"] > 5


def test_the_townsfolks_own_activities_stay_out_of_the_players_menu():
    world = village_with()
    make_partner(world)
    assert "quarrel" not in world.activities() + world.available("mira")
    assert not world.perform("quarrel", "mira").ok


@pytest.mark.parametrize("preset", ["classic", "village"])
def test_kin_get_no_romance_from_any_source(preset):
    world = world_with(f"extends = '{preset}'\n[feelings.crush]\neffects.romance = 30\ndays = 9")
    feel(world, friendship=50, romance=40)
    world.add_bond("mira", "kin_of", "player")
    world.perform("share_secret", "mira")
    world.add_feeling("mira", "crush")
    assert say(world, flirting=True).result != "flirt"
    assert not world.adjust("mira", "romance", 50).ok
    assert not world.add_bond("mira", "lover_of", "player").ok
    assert world.value("mira", "romance") == 0
    assert "blush" not in world.portrait_prompt("mira")


def test_two_with_a_relative_in_common_start_no_romance_unless_made_a_couple():
    world = village_with("[bonds.lover_of]\nchance = 1", "mother", "tom", "ana")
    for child in "tom", "ana":
        world.add_bond("mother", "kin_of", child)
        world.move(child, "home")
    world.advance_days(60)
    assert not world.bonds(kind="lover_of") and not world.can("flirt", "tom", "ana")
    assert world.add_bond("tom", "lover_of", "ana").ok  # They were her parents.
    assert world.can("flirt", "tom", "ana") and world.value("tom", "romance", "ana") >= 65
