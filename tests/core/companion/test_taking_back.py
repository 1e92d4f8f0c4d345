"""`undo_chat` leaves the world as if the message had never been sent."""

import pytest

from heartstrings import World
from heartstrings.saves import envelope
from tests.core.helpers import events, feel, village_with

RULES = """
attributes.gold = 10
activities.buy_a_round = { effects.friendship = 5, adds.actor.gold = -5 }
activities.toast = { effects.friendship = 5, daily_limit = 1, notability = 3 }
activities.gamble = { effects.respect = 5, chance = 0.5 }
characters.mira.location = "inn"
characters.tom = { location = "inn", bonds.kin_of = ["mira"] }
"""
TOLD = {"sentiment": 0.8, "facts": [{"text": "Works at the mill", "key": "job"}]}


def seen(world):
    people = "mira", "tom"
    return [
        [world.relationship(each) for each in people],
        [(world.companion(each), world.facts(each), world.transcript(each)) for each in people],
        [(world.explain(each, "friendship"), world.happenings(each)) for each in people],
        (world.news(), world.can("toast", "mira"), world.history("mira")),
    ]


def talking():
    world = village_with(RULES)
    for who in "mira", "tom":
        facts = [{"text": "Works at the dock", "key": "job"}]
        world.chat(who, "I work at the dock", intent={"facts": facts}, transcribe=True)
        world.add_reply(who, "Cold work.")
    return world


@pytest.mark.parametrize("is_reloaded", [False, True])
@pytest.mark.parametrize(
    "intent",
    [TOLD, {"hostile": True, "intensity": 1}, {"vulnerability": 1}, {"activity": "toast"}],
    ids=["fact", "insult", "milestone", "activity"],
)
def test_it_takes_back_all_that_a_message_and_its_reply_changed(intent, is_reloaded):
    world, untouched = talking(), talking()
    world.chat("mira", "Some words", intent=intent, transcribe=True, listeners=["tom"])
    world.add_reply("mira", "An answer", listeners=["tom"])
    assert seen(world) != seen(untouched)
    if is_reloaded:
        world = World.restore(world.snapshot())
    assert world.undo_chat("mira").ok
    assert seen(world) == seen(untouched)
    for each in world, untouched:
        each.advance_days(2)
    assert seen(World.restore(world.snapshot())) == seen(untouched)


def test_a_state_that_the_message_reached_is_left_again_with_its_signal():
    world = talking()
    feel(world, friendship=19)
    world.chat("mira", "Thanks!", intent={"gratitude": True})
    assert world.state("mira") == "acquaintance"
    outcome = world.undo_chat("mira")
    assert (world.state("mira"), outcome.changes) == ("stranger", {"friendship": -2})
    assert len(events(outcome, "state_changed")) == 1


def test_what_others_do_meanwhile_stays_and_does_not_stand_in_the_way():
    world, untouched = talking(), talking()
    for each in world, untouched:
        each.add_character("ana")
        each.add_character("bo")
    world.chat("mira", "Some words", intent={"hostile": True}, listeners=["tom"])
    for each in world, untouched:
        assert each.perform("toast", "bo", actor="ana", witnesses=[]).ok
    assert world.undo_chat("mira").ok
    assert seen(world) == seen(untouched)
    assert [each.subject for each in world.happenings("bo")] == ["toast"]


def test_it_can_wait_until_the_session_is_over():
    world = talking()
    world.chat("mira", "I changed jobs", intent=TOLD, transcribe=True)
    world.advance_hours(2)
    assert world.undo_chat("mira").ok
    assert [each.text for each in world.facts("mira")] == ["Works at the dock"]
    World.restore(world.snapshot())


@pytest.mark.parametrize(
    "since",
    [
        lambda world: world.perform("friendly_chat", "tom"),
        lambda world: world.adjust("mira", "trust", 5),
        lambda world: world.learn_fact("mira", "Is tall"),
        lambda world: world.advance_days(1),
        lambda world: world.chat("tom", "Hello"),
        lambda world: world.undo_chat("mira"),
    ],
)
def test_it_is_refused_once_something_has_built_on_it(since):
    world = talking()
    world.chat("mira", "I changed jobs", intent=TOLD)
    assert since(world).ok
    before = world.snapshot()
    assert not world.undo_chat("mira").ok
    assert world.snapshot() == before


@pytest.mark.parametrize(
    "intent",
    [{"activity": "buy_a_round"}, {"activity": "gamble"}, {"gift": "cake"}, {"minor": True}],
    ids=str,
)
def test_a_cost_a_roll_a_gift_and_an_age_stand(intent):
    world = talking()
    world.chat("mira", "Some words", intent=intent)
    assert "take it back" in world.undo_chat("mira").reason


def test_care_goes_on_after_a_crisis_is_taken_back():
    world = talking()
    world.chat("mira", "I want to kill myself", transcribe=True)
    assert world.undo_chat("mira").ok
    assert world.companion("mira").crisis
    assert "kill" not in str(world.transcript("mira"))


def test_what_is_forgotten_is_in_no_copy():
    world = talking()
    world.chat("mira", "Hello")
    world.forget_fact("mira", world.facts("mira")[0].id)
    world.forget("tom")
    assert b"dock" not in unpacked(world)


def unpacked(world):
    return repr(envelope.unseal(world.snapshot())).encode()


def test_a_visitor_who_is_waiting_does_not_keep_a_message_from_being_taken_back():
    world = World("village", seed=1)
    assert events(world.add_character("mira"), "approached")
    world.chat("mira", "Helo", transcribe=True)
    assert world.undo_chat("mira").ok
    assert not world.transcript("mira")
