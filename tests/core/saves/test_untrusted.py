"""Saves are shared between players: any bytes give a world that plays, or a clear error."""

import copy
from functools import cache
from pathlib import Path

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartstrings import HeartstringsError, SaveError, World
from heartstrings.saves import envelope

ODD_VALUES = [
    *(None, True, 0, 1, -1, 101, 481, 2**31, 2**63 - 1, 2**64 - 1, 0.5, float("nan")),
    *("", "nobody", "player", "mira", "heard", "bond_formed", "lover_of", b"", b"\x90"),
    *([], [[]], ["mira"], {}, {"mira": 1}, msgpack.ExtType(1, b"x")),
]


@cache
def played():
    world = World("village", seed=3)
    world.add_character("mira", home="square")
    world.populate(6, locations=["square"])
    world.add_bond("mira", "leader_of", "guild")
    world.set_flag("chapter", 2)
    world.advance_days(40)
    world.perform("say_something_rude", "mira", notes="note")
    world.give("cake", "mira")
    world.chat("mira", "haha, thank you, I love my garden", message_id="1")
    world.chat("mira", "You are an idiot.", intent={"hostile": True})
    world.add_character("gran", home="square")
    world.perform("say_something_rude", "gran")
    world.remove_character("gran")
    return contents_of(world.snapshot())


@cache
def format_1():
    return contents_of((Path(__file__).with_name("released") / "0.1.0-village.save").read_bytes())


def contents_of(data):
    return envelope.unpack(envelope.checked_body(data)[1], lists=True)


def places_in(value, path=()):
    """Of a long list only the last few, so that every field is about as likely as another."""
    yield path
    if isinstance(value, list | dict):
        is_long = isinstance(value, list) and len(value) > 25
        for key in range(len(value))[-4 * is_long :] if isinstance(value, list) else value:
            yield from places_in(value[key], (*path, key))


def with_change(contents, path, value):
    holder = contents = copy.copy(contents)
    for key in path[:-1]:
        holder[key] = holder = copy.copy(holder[key])
    holder[path[-1]] = value
    return contents


def plays_or_is_refused(data):
    try:
        world = World.restore(data, "village")
    except SaveError as error:
        assert "save" in str(error)
        return
    for each in world.relationships():
        for dimension, value in each.values.items():
            assert sum(i.amount for i in world.explain(each.who, dimension, each.toward)) == value
    world.news()
    for id in world.characters()[1:3]:
        world.perform("say_something_rude", id)
        world.chat(id, "Good morning", intent={"laughter": True, "topics": ["work"]})
        world.prompt_context(id)
    world.advance_days(4)
    world.remove_character(world.characters()[-1])
    assert World.restore(world.snapshot(), "village").snapshot() == world.snapshot()


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.data())
def test_any_one_wrong_field_under_a_valid_checksum(data):
    path = data.draw(st.sampled_from(list(places_in(played()))[1:]))
    value = data.draw(st.sampled_from(ODD_VALUES))
    plays_or_is_refused(envelope.seal(with_change(played(), path, value)))


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.data())
def test_any_one_wrong_field_of_format_1(data):
    path = data.draw(st.sampled_from(list(places_in(format_1()))[1:]))
    value = data.draw(st.sampled_from(ODD_VALUES))
    plays_or_is_refused(envelope.seal(with_change(format_1(), path, value), format=1))


@pytest.mark.parametrize("format", [1, 2])
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_any_one_wrong_field_in_the_rules_of_a_save(format, data):
    contents, place = (format_1(), (0,)) if format == 1 else (played(), ("world", "rules", 0))
    rules = envelope.unpack(
        contents[0] if format == 1 else contents["world"]["rules"][0], lists=True
    )
    path = data.draw(st.sampled_from(list(places_in(rules))[1:]))
    value = data.draw(st.sampled_from([*ODD_VALUES, {b"key": 1}, "__import__('os')"]))
    packed = envelope.pack(with_change(rules, path, value))
    plays_or_is_refused(envelope.seal(with_change(contents, place, packed), format))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.binary(max_size=200), st.sampled_from([1, 2]))
def test_any_bytes(junk, format):
    sealed = envelope.pack(("heartstrings", format, envelope._checksum(format, junk), junk))
    for data in junk, b"\x94\xacheartstrings" + junk, sealed:
        with pytest.raises(SaveError):
            World.restore(data)


@pytest.mark.parametrize("body", [b"\x91" * 100_000, b"\xdd\x00\x01\x00\x00" * 100_000], ids=len)
def test_deep_nesting_and_false_lengths_are_refused(body):
    with pytest.raises(SaveError, match="damaged"):
        World.restore(envelope.pack(("heartstrings", 1, envelope._checksum(1, body), body)))


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        (("pairs", "toward", 0), 999, "pairs.toward names a character that it lacks"),
        (("pairs", "base", 0, 0), 101, "a value out of range"),
        (("pairs", "state", "values", 0), "married", "unknown state"),
        (("pairs", "first_met", 0), 10**9, "pairs.first_met has a time that cannot be"),
        (("pairs", "tier"), [], "the columns of pairs differ in length"),
        (("history", "happening", 0), 10**6, "names a happening that it lacks"),
        (("bonds", "target", 0), 999, "bonds.target names a character that it lacks"),
        (("characters", "id", 0), "someone", "no player"),
        (("characters", "id", 2), "mira", '"mira" is there twice'),
    ],
)
def test_impossible_contents_are_refused_by_name(path, value, says):
    with pytest.raises(HeartstringsError, match=f"impossible contents: .*{says}"):
        World.restore(envelope.seal(with_change(played(), path, value)))


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ((8, 0, 1), "nobody", '"nobody", who is not among its characters'),
        ((8, 0, 2, 0), 101, "a value out of range"),
        ((8, 0, 4), "married", "unknown state"),
        ((8, 0, 8), 10**9, "a time that cannot be"),
        ((9, 1, "kin_of"), [["mira", "player", 0]] * 2, "there twice"),
    ],
)
def test_impossible_contents_of_format_1_are_refused_by_name(path, value, says):
    with pytest.raises(HeartstringsError, match=f"impossible contents: .*{says}"):
        World.restore(envelope.seal(with_change(format_1(), path, value), format=1))


@pytest.mark.parametrize("damage", ["no characters", "unreadable rules"])
def test_a_damaged_save_of_format_2_is_refused_in_words(damage):
    format, contents = envelope.unseal((Path(__file__).parent / "released/0.2.0.save").read_bytes())
    if damage == "no characters":
        del contents["characters"]
    else:
        contents["world"]["rules"] = [b"\xc1"]
    with pytest.raises(SaveError, match="impossible contents"):
        World.restore(envelope.seal(contents, format))
