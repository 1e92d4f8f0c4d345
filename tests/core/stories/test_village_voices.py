from collections import Counter

import pytest

from benchmarks.people import in_town, own_lines, village
from heartstrings.systems.storylets.readiness import ReadinessSystem
from tests.core.helpers import STILL, feel, village_with

TRAITS = list(village().traits)


def barks_said(world, who="mira", times=80):
    """The ids of the barks that someone says if they are asked often enough."""
    return {world.bark(who).message.context.removeprefix("bark:") for _ in range(times)}


def lines_said(world, who="mira"):
    return "\n".join(world.bark(who) for _ in range(80))


def friends(*people):
    """Mira and Tom like each other and the player, and the game has begun."""
    world = village_with(STILL, "mira", "tom", *people)
    world.add_bond("mira", "follower_of", "tom")
    for who in "mira", "tom":
        world.meet(who)
        feel(world, who, friendship=45)
    world.advance_days(1)
    return world


def test_a_close_friend_visited_every_two_days_does_not_repeat_one_line():
    world, said = village_with(STILL), []
    world.meet("mira")
    feel(world, friendship=90)
    for _ in range(20):
        said.append(world.bark("mira"))
        world.perform("friendly_chat", "mira")
        world.advance_days(2)
    assert len(set(said)) >= 12 and max(Counter(said).values()) <= 2


def test_two_months_in_town_stay_varied():
    kind, rude = (in_town(village(), 11, manner) for manner in ("kind", "rude"))
    assert kind.late_lines() >= 150 and rude.late_lines() >= 60
    assert kind.commonest_share() <= 10 and kind.late_scenes() >= 8


def test_every_trait_has_lines_of_its_own():
    assert min(own_lines(village(), 11).values()) >= 15


def test_each_trait_gives_its_own_keepsake_and_only_one():
    for trait in "", *TRAITS:
        world = village_with(STILL)
        world.update_character("mira", traits=[trait] if trait else [])
        world.meet("mira")
        world.advance_days(10)
        feel(world, friendship=80)
        offered = [id for id in world.ready_storylets("mira") if "keepsake" in id]
        assert offered == [f"preset_{trait}_keepsake" if trait else "keepsake"]
        world.start_storylet(offered[0], "mira")
        world.choose("treasure")
        world.update_character("mira", traits=TRAITS[:1])
        assert not any("keepsake" in id for id in world.ready_storylets("mira"))


@pytest.mark.parametrize("age", [4, 5])
@pytest.mark.parametrize("friendship", [-70, 0, 30, 90])
def test_a_small_child_has_no_adults_line_or_scene(age, friendship):
    world = village_with(STILL, "tom")
    world.add_child("kid", ["player"], age=age, traits=["proud", "kind"])
    allowed = ("preset_small_", "preset_child", "preset_young")
    for _ in range(3):
        feel(world, "kid", friendship=friendship, trust=60, romance=90)
        had = barks_said(world, "kid") | set(world.ready_storylets("kid"))
        assert all(id.startswith(allowed) for id in had), had
        world.meet("kid")
        world.advance_days(20)


def test_your_grown_child_never_takes_you_for_a_stranger():
    world = village_with(STILL)
    world.update_character("player", age=60)
    world.add_child("kid", ["player"], age=30, traits=["shy", "proud"])
    said = barks_said(world, "kid")
    world.meet("kid")
    world.advance_days(10)
    feel(world, "kid", friendship=30)
    said |= barks_said(world, "kid")
    assert "preset_grown_to_parent" in said
    assert said.isdisjoint({"new_face", "acquaintance", "long_time", "shy", "proud"})


@pytest.mark.parametrize("dies", [False, True])
def test_nobody_teases_you_about_the_dead(dies):
    world = village_with(STILL, "hal", "mira", "tom")
    world.add_bond("hal", "spouse_of", "mira")
    world.perform("flirt", "hal", witnesses=["mira", "tom"])
    if dies:
        world.die("hal")
        assert "You and Hal" not in lines_said(world, "mira")
    assert ("You and Hal, eh?" in lines_said(world, "tom")) is not dies


@pytest.mark.parametrize(
    ("happen", "own", "friends_line"),
    [
        (lambda w: w.add_bond("tom", "lover_of", "ana"), "new_love", "friend_in_love"),
        (lambda w: w.add_bond("tom", "spouse_of", "ana"), "newly_wed", "friend_wed"),
        (lambda w: w.add_bond("tom", "enemy_of", "ana"), "new_feud", "friend_feuding"),
        (lambda w: w.add_child("kid", ["tom", "ana"]), "new_baby", "friend_has_a_baby"),
    ],
)
def test_the_first_thing_said_is_what_has_just_happened(happen, own, friends_line):
    world = friends("ana")
    assert happen(world).ok
    assert barks_said(world, "tom", 1) == {f"preset_{own}"}
    assert barks_said(world, "mira", 1) == {f"preset_{friends_line}"}
    world.advance_days(25)
    assert f"preset_{own}" not in barks_said(world, "tom")


def test_a_parting_and_a_death_are_spoken_of_by_name():
    world = friends("ana")
    world.add_bond("tom", "lover_of", "ana")
    world.advance_days(12)
    world.perform("break_up", "ana", "tom")
    assert "me and Ana" in world.bark("tom") and "Ana to Tom" in world.bark("mira")
    world.die("tom")
    assert "made Tom laugh" in world.bark("mira")
    assert "preset_condolence" in world.ready_storylets("mira")


def test_a_kept_and_a_broken_promise_are_noticed():
    world = friends()
    for who in "mira", "tom":
        world.promise("visit", who)
    world.perform("friendly_chat", "mira")
    assert barks_said(world, "mira", 1) == {"preset_promise_kept"}
    world.advance_days(5)
    assert barks_said(world, "tom", 1) == {"preset_promise_broken"}


@pytest.mark.parametrize("left_out", [[], ["voices"]])
def test_the_same_cake_wears_thin_until_it_has_been_missed(left_out):
    world, gains = village_with(f"settings.leave_out = {left_out}\n{STILL}"), []
    for days in [4] * 11 + [40, 0]:
        feel(world, friendship=0)
        gains.append(world.give("cake", "mira").changes["friendship"])
        world.advance_days(days)
    assert gains[0] == gains[-1] > 5
    assert gains[-2] == gains[0] if left_out else gains[-2] <= gains[0] / 3


def test_a_chat_with_one_friend_has_no_scene_tested_again_for_the_others(monkeypatch):
    people = [f"friend_{number}" for number in range(12)]
    world = village_with(STILL, *people)
    for who in people:
        feel(world, who, friendship=40)
        world.perform("friendly_chat", who)
    retest, tested = ReadinessSystem._retest, set()
    monkeypatch.setattr(
        ReadinessSystem, "_retest", lambda self, each: tested.add(each.who.id) or retest(self, each)
    )
    assert world.perform("friendly_chat", people[0]).ok
    assert tested == {people[0]}
