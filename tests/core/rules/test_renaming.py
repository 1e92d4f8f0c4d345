"""The code knows no id of the presets: with every one renamed, the game is the same."""

import copy
import json
import re
from random import Random

import pytest

from heartstrings import World
from heartstrings.rules import load_rules, validate_rules

# Keys of the schema that are spelt like an id.
SCHEMA_KEYS = {"romance", "trust"}


def renamer(rules):
    ids = [*rules.dimensions, *rules.states, *rules.emotions, *rules.activities]
    ids += [band for dimension in rules.dimensions.values() for band in dimension.bands]
    new = {id: f"x{number}" for number, id in enumerate(dict.fromkeys(ids))}
    pattern = re.compile(rf"(?<!\w)(?<!companion\.)(became_|heard_)?({'|'.join(new)})(?!\w)")
    return lambda text: pattern.sub(lambda found: (found[1] or "") + new[found[2]], text)


def renamed(value, rename, parent=""):
    if isinstance(value, dict):
        keep = (
            SCHEMA_KEYS
            if parent in ("settings", "companion", "steps", "repair_steps", "tones")
            else ()
        )
        return {k if k in keep else rename(k): renamed(v, rename, k) for k, v in value.items()}
    if isinstance(value, list):
        return [renamed(each, rename) for each in value]
    return rename(value) if isinstance(value, str) else value


def play(world):
    random, log = Random(1), []
    world.add_character("mira", location="square")
    world.populate(12, locations=["square"])
    world.subscribe()
    for _ in range(400):
        if random.random() < 0.2:
            outcome = world.advance_hours(random.randrange(60))
        else:
            outcome = world.perform(random.choice(world.activities()), "mira")
        log += [[e.type, *(getattr(e, name) for name in e.__match_args__)] for e in outcome.events]
        log.append(world.relationship("mira").bands)
    return json.dumps(log)


@pytest.mark.parametrize("preset", ["classic", "village"])
def test_renaming_every_id_gives_the_same_game(preset):
    rules = load_rules(preset)
    rename = renamer(rules)
    document = copy.deepcopy(rules.document)
    # Chat's categories are words of the schema, and two are spelt like an id.
    del document["companion"]["messages"]
    other = validate_rules(renamed(document, rename))
    assert not {*other.dimensions, *other.states, *other.emotions} & {"friendship", "rival", "sad"}
    assert play(World(other, seed=3)) == rename(play(World(rules, seed=3)))
