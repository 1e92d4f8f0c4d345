"""A cached read is never stale: after each random write, it equals one from an empty cache."""

import json
from itertools import product
from random import Random

import pytest

from codegen import api
from heartstrings import World
from heartstrings.bridge.variant import encode
from heartstrings.rules import load_rules
from heartstrings.world.declarations import ANY_WRITE, declaration_of, is_write, wrapper_name
from tests.core.world import playing
from tests.godot.harness import Project

WRITES = 100
THIRD_PARTIES = "feels(other, friendship, self) > -20 or feels('tom', trust, other) > 0"
PURSE = "[attributes.purse]\nstart = 5\n"
ANYONE = """
[states.well_off]
priority = 1000
when = "purse > 6 or tom.away or count(each.purse < 4) > 0 or '9:10' <= time < '9:50'"
[activities.treat]
requires = "other.purse >= arg('price') and (mira.met or count(each.trust > 3) > 1)"
adds = { actor.purse = -1, target.purse = "arg('price')" }
daily_limit = "1 + tom.purse % 2"
shared = true
"""
OWN_WRITES = [
    *[("set_attribute", (who, "purse", n), {}) for who in ("tom", "player") for n in (3, 4, 8)],
    *[("set_away", (who, on), {}) for who in ("tom", "mira") for on in (True, False, False)],
    *[("advance_to", (time,), {}) for time in ("9:09", "9:10", "9:50")],
    ("perform", ("treat", "mira", "guest"), {"args": {"price": 1}}),
    ("perform", ("treat", "tom", "player"), {}),
]
RULES = {
    "requirements_read_third_parties": playing.RULES,
    "requirements_read_the_world": (playing.RULES + PURSE).replace(
        THIRD_PARTIES, "(flag('festival') or hour < 12) and other.bonds('lover_of') == 0"
    ),
    "all_read_attributes_args_and_counts": playing.RULES + PURSE + ANYONE,
    "states_read_third_parties": playing.RULES.replace(
        "companion.tier >= 2 and trust > 10 and hour >= 18", "feels('tom', rivalry, other) > 5"
    ),
}
# By parameter; or by call and parameter. A read with any other parameter is left out.
SAMPLES = {
    "dimension": ["friendship", "romance"],
    "activity": ["tease", "dance", "confess", "friendly_chat", "treat"],
    "item": ["cake"],
    "memory": ["confession"],
    "condition": [THIRD_PARTIES],
    "formula": ["hour + feels('mira', friendship, other)"],
    "trait_id": ["shy"],
    "kind": ["lover_of"],
    "faction": ["guild"],
    "emotion": ["happy"],
    "attribute id": ["purse"],
    "flag id": ["festival"],
    "at_location id": ["square"],
    "dimension id": ["trust"],
    "label kind": ["state"],
    "label id": ["friend"],
    "storylet_has_text id": ["watch"],
    "has_bond kind": ["lover_of", "member_of"],
}
SUBJECTS = ("who", "target", "id")
OTHERS = ("toward", "actor", "user", "source", "viewer")

PLAY = """
var fresh: Node = Heartstrings.get_script().new()
var worlds := [Heartstrings, fresh]
for world: Node in worlds:
    world.new_game(SEED)
    world.populate(6, {"locations": ["square", "bakery"]})
var reads: Array = bytes_to_var(FileAccess.get_file_as_bytes("res://reads"))
var kept := {}
var before: Array = Heartstrings.characters()
for step: Array in bytes_to_var(FileAccess.get_file_as_bytes("res://writes")):
    for world: Node in worlds:
        world.callv(step[0], step[1])
    fresh._cache.clear()
    # Those who have just been removed are asked about too.
    var people: Array = before + fresh.characters()
    before = fresh.characters()
    for read: Array in reads:
        if read[2].all(people.has):
            var calls: int = Heartstrings.connection.calls
            var cached := str(Heartstrings.callv(read[0], read[1]))
            if Heartstrings.connection.calls == calls:
                kept[read[0]] = kept.get(read[0], 0) + 1
                same(cached, str(fresh.callv(read[0], read[1])), "%s after %s" % [read, step])
same(Heartstrings.snapshot(), fresh.snapshot(), "the two worlds")
print("kept ", JSON.stringify(kept))
fresh.free()
mistakes.clear()
"""


def new_world(rules, seed):
    world = World(load_rules("game.toml", lambda _: rules.encode()), seed=seed)
    world.populate(6, locations=["square", "bakery"])
    return world


def read_calls():
    calls = (call for group in api.groups() for call in api.wrapped_calls_in(group))
    return [call for call in calls if not is_write(call)]


def sample_reads(world):
    """Each is a call's name, its arguments, and the characters among them."""
    crowd = world.characters()[-2:]
    subjects, others = ["mira", "tom", "player", crowd[0]], ["player", crowd[1]]
    known = dict.fromkeys(SUBJECTS, subjects) | dict.fromkeys(OTHERS, others) | SAMPLES
    for call in read_calls():
        name = call.__name__
        choices = [
            known.get(f"{name} {p.name}", known.get(p.name, [] if p.default is p.empty else [None]))
            for p in api.parameters_of(call)[0]
        ]
        # Those that last only until the next write need few samples.
        for arguments in list(product(*choices))[: 99 if outlasts_writes(call) else 1]:
            people = [each for each in arguments if each in subjects + others]
            given = arguments[: arguments.index(None)] if None in arguments else arguments
            if len(set(people)) == len(people):
                yield name, given, people
                if given == arguments and "purse" in world.rules.attributes and takes_args(call):
                    yield name, (*given, {"args": {"price": 5}}), people


def takes_args(call):
    return any(each.name == "args" for each in api.parameters_of(call)[1])


def outlasts_writes(call):
    return ANY_WRITE not in declaration_of(call).reads


def random_writes(world, seed):
    """As GDScript makes them, with "" for None and the options last."""
    random = Random(seed)
    for _ in range(WRITES):
        is_own = "purse" in world.rules.attributes and random.random() < 0.4
        call = random.choice(OWN_WRITES) if is_own else playing.any_write(world, random)
        name, arguments, options = call
        playing.attempt(world, call)
        given = ["" if each is None else each for each in arguments]
        yield wrapper_name(getattr(World, name)), given + [options] * any(options)


@pytest.mark.parametrize(("seed", "case"), list(enumerate(RULES)))
def test_cached_reads_equal_fresh_ones_through_random_play(tmp_path, seed, case):
    rules = RULES[case]
    assert len(set(RULES.values())) == len(RULES)
    world, project = new_world(rules, seed), Project.create(tmp_path, rules)
    project.write("reads", encode(list(sample_reads(world))))
    project.write("writes", encode(list(random_writes(world, seed))))
    output = project.run_script(PLAY.replace("SEED", str(seed)), timeout=600)
    kept = json.loads(output.partition("\nkept ")[2].splitlines()[0])
    if case == "requirements_read_the_world":
        lasting = {call.__name__ for call in read_calls() if outlasts_writes(call)}
        assert lasting - kept.keys() == set(), "A read that declares `reads` needs its SAMPLES."


def test_a_call_that_is_not_declared_a_write_changes_nothing():
    world = playing.played(seed=3, calls=200)
    before = world.snapshot()
    for name, arguments, _ in sample_reads(world):
        playing.attempt(world, (name, arguments, {}))
    assert world.snapshot() == before
