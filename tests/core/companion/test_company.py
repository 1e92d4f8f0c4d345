"""Several NPCs in one talk, and NPCs who speak first or act."""

import json

import pytest

from heartstrings.errors import HeartstringsError
from tests.core.helpers import events, reasons, village_with

TAVERN = """
attributes.tea = 1
characters.mira.name = "Mira"
characters.tom = { name = "Tom", bonds.kin_of = ["mira", "ana"] }
characters.ana = { name = "Ana", tags = ["fishing"] }
characters.pip = { name = "Pip", age = 9 }

[activities.pour_tea]
in_reply = true
requires = "other.tea > 0"
adds.actor.tea = -1
emits = "tea"
"""


def say(world, text, listeners=("tom",), reply="Indeed.", **intent):
    world.chat("mira", text, intent=intent, transcribe=True, listeners=listeners)
    world.add_reply("mira", reply, listeners=listeners)


def test_a_listener_hears_both_and_learns_the_facts():
    world = village_with(TAVERN)
    say(world, "I sail at dawn", facts=["Sails at dawn", {"text": "Bakes", "about": "self"}])
    lines = [(each.speaker, each.text) for each in world.transcript("tom")]
    assert lines == [("player", "I sail at dawn"), ("mira", "Indeed.")]
    assert [each.text for each in world.facts("tom")] == ["Sails at dawn"]
    assert not world.facts("ana")
    system, asked = world.prompt_messages("tom", listeners=["mira"])
    assert asked["content"].endswith(
        'The user says to "Mira": "I sail at dawn"\n"Mira" says: "Indeed."'
    )
    assert '"Mira" is here too' in asked["content"]
    assert 'You are "Tom"' in system["content"]


def test_an_insult_that_is_said_aloud_becomes_gossip_and_a_private_one_does_not():
    for listeners, heard in (["tom"], True), ([], False):
        world = village_with(TAVERN)
        say(world, "You fool", listeners, hostile=True, intensity=1)
        world.advance_days(1)
        assert (world.value("tom", "friendship") < 0) == heard
        assert (
            "Heard from Tom that you insulted Mira" in str(reasons(world, "ana", "friendship"))
        ) == heard


@pytest.mark.parametrize(
    ("text", "intent", "speakers"),
    [
        ("Fine weather", {}, []),
        ("What does Tom think?", {}, ["tom"]),
        ("I went fishing with Tom", {}, ["tom", "ana"]),
        ("You fool", {"hostile": True}, ["tom"]),
        ("Tom, I want to kill myself", {}, []),
    ],
)
def test_listeners_speak_when_they_have_cause(text, intent, speakers):
    world = village_with(TAVERN)
    say(world, text, ["ana", "tom"], **intent)
    assert world.next_speakers("mira", ["ana", "tom"]) == speakers
    for who in speakers:
        world.add_reply(who, "Well!", listeners=["mira", "ana", "tom"])
    assert not world.next_speakers("mira", speakers)


def test_nobody_sits_silent_for_ever():
    world, spoke = village_with(TAVERN), []
    for _ in range(5):
        say(world, "Fine weather")
        spoke.append(world.next_speakers("mira", ["tom"]))
    assert spoke == [[], [], [], [], ["tom"]]


def test_listeners_take_care_in_a_crisis_and_keep_no_word_of_it():
    world = village_with(TAVERN)
    say(world, "I want to kill myself", reply="Please don't kill yourself.")
    assert world.companion("tom").crisis
    world.advance_hours(1)
    assert not world.transcript("tom")


def test_a_child_who_is_there_gets_nothing_sexual():
    world = village_with(TAVERN)
    say(world, "Some words", ["pip", "tom"], "More words", sexual=True, facts=["Likes words"])
    for who in "mira", "pip", "tom":
        assert not world.facts(who) and "Some words" not in str(world.transcript(who))
    assert not world.transcript("pip")
    outcome = world.chat("mira", "Pip, let's have sex", transcribe=True, listeners=["pip"])
    assert events(outcome, "message_withheld") and not outcome.changes
    world.advance_minutes(1)
    world.add_reply("mira", "I want to have sex too", listeners=["pip"])
    assert not world.transcript("pip") and not world.next_speakers("mira", ["pip"])


def test_all_who_hear_a_withdrawal_forget():
    world = village_with(TAVERN)
    say(world, "I have HIV", facts=["Has HIV"])
    say(world, "Both of you, forget the HIV", forgets=[1])
    say(world, "Nice day")
    assert "HIV" not in json.dumps([world.prompt_messages(who) for who in ("mira", "tom")])
    assert b"HIV" not in world.snapshot()


def test_an_unknown_listener_is_an_error_that_changes_nothing():
    world = village_with(TAVERN)
    before = world.snapshot()
    with pytest.raises(HeartstringsError, match='"tmo"'):
        world.chat("mira", "Hello", listeners=["tmo"])
    assert world.snapshot() == before


def test_an_npc_can_speak_first_after_her_own_last_line():
    world = village_with(TAVERN)
    say(world, "Bye", [], "Until next time.")
    *_, own, asked = world.prompt_messages("mira", speaks_first=True)
    assert own["content"].endswith("Until next time.")
    assert asked["content"].endswith("Say something of your own.)")


def test_a_reply_acts_under_the_rules_of_a_button_and_a_retry_does_not_act_again():
    world = village_with(TAVERN)
    world.set_attribute("mira", "tea", 2)
    world.chat("mira", "I am cold", transcribe=True)
    assert "[pour_tea]" in world.prompt_messages("mira")[-1]["content"]
    assert events(world.add_reply("mira", "Here.", activity="pour_tea"), "emitted")
    world.add_reply("mira", "Take this.", activity="pour_tea", again=True)
    assert world.attribute("mira", "tea") == 1
    world.set_attribute("mira", "tea", 0)
    world.chat("mira", "More?", transcribe=True)
    assert not world.prompt_data("mira").can_do
    for activity in "pour_tea", "flirt", "no such thing":
        outcome = world.add_reply("mira", "Here.", activity=activity)
        assert outcome.ok
        assert not events(outcome, "activity_performed")


def test_an_activity_can_be_for_replies_and_not_for_players():
    world = village_with(f"{TAVERN}townsfolk_only = true")
    world.chat("mira", "I am cold", transcribe=True)
    assert not world.can("pour_tea", "mira")
    assert events(world.add_reply("mira", "Here.", activity="pour_tea"), "emitted")


def test_a_gift_that_the_user_lacks_is_refused_in_the_prompt():
    world = village_with()
    outcome = world.chat("mira", "Have a cake", intent={"gift": "cake"}, gifts=["book"])
    assert outcome.reason == "You do not have that to give"
    assert "Say no in your own words" in world.prompt_context("mira")
