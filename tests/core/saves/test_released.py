"""Saves from releases. Each must open, whole, in every later one: never change these files.

To add the current release's, run `python -m tests.core.saves.test_released`.
"""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest

from heartstrings import World, __version__
from tests.core.helpers import events, make_partner, patched, reasons
from tests.core.world.playing import played

FOLDER = Path(__file__).with_name("released")
SAVES = sorted(FOLDER.glob("*.save"))
WITH_A_PARTNER = ("0.1.0-village", "0.1.0-own_rules")
TODAYS_RULES = {
    "0.1.0-village": "village",
    "0.1.0-own_rules": FOLDER / "own_rules.toml",
    "0.1.0-demo": "godot_demo/rules.toml",
    "0.2.0-demo": "godot_demo/rules.toml",
    **{f"0.2.0-{name}": FOLDER / "stories.toml" for name in ("stories", "heir", "dormant")},
}


def contents(world):
    """All that a game can read, but for text that a release may word differently."""
    pairs = [(each.who, each.toward) for each in world.relationships()]
    living = [pair for pair in pairs if set(pair).isdisjoint(world.the_dead())]
    read = {
        "clock": [world.seed(), world.time(), world.era(), world.flag("festival")],
        "characters": [world.character(id) for id in world.characters()],
        "relationships": world.relationships(),
        "history": [world.history(*pair) for pair in pairs],
        "reasons": [[r.amount for r in world.explain(a, "friendship", b)] for a, b in pairs],
        "chats": [world.chat_history(*pair) for pair in living],
        "companions": [
            [c.tier, c.warmth, c.rupture and c.rupture.type, [m.context for m in c.milestones]]
            for c in (world.companion(*pair) for pair in living)
        ],
        "bonds": world.bonds(),
        "the_dead": [world.character(id) for id in world.the_dead()],
        "families": [[(r.who, r.relation) for r in world.family(id)] for id in world.characters()],
        "promises": world.promises(),
        "secrets": [world.secrets(id) for id in world.characters()],
        "facts": [world.facts(*pair) for pair in living],
        "news": [[item.time, item.subject, item.characters] for item in world.news(limit=999)],
        "explained": [
            [[str(r) for r in world.explain(a, id, b)] for id in world.dimensions()]
            for a, b in pairs
        ],
        "milestones": [world.companion(*pair).milestones for pair in living],
        "headlines": world.news(limit=999),
        "heard": [[item.text for item in world.news(heard_by=id)] for id in world.characters()],
    }
    return json.loads(json.dumps(read, default=asdict))


def within(now, then):
    """`now` without the fields that later releases have added."""
    if isinstance(then, dict):
        return {key: within(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [within(a, b) for a, b in zip(now, then, strict=True)]
    return now


def expected_of(save):
    """What the release itself read from the save, in today's wording."""
    text = save.with_suffix(".json").read_text("utf-8")
    text = re.sub(r"chose \\u201c(.*?)\\u201d", r"did this: \1", text)
    first_hand = r'"Heard from ([^"]+?) that ([^"]*?)\1'
    read = json.loads(re.sub(first_hand, r'"\1 says that \2them', text))
    # 0.2.0 took whoever had an id for the person who had it before.
    if save.stem in ("0.2.0-heir", "0.2.0-two_successions"):
        secrets = dict(
            zip((each["id"] for each in read["characters"]), read["secrets"], strict=True)
        )
        own = secrets["player"].pop()
        assert own["about"] == "player"
        secrets.get("player_1", []).append(own)
        for secret in (each for known in secrets.values() for each in known):
            secret["about"] = secret["about"].replace("player", "player_1")
    if save.stem in ("0.2.0-dead_namesake", "0.2.0-two_successions"):
        read["families"][0].remove(["finn", "spouse"])
    return read


def test_there_is_a_save_from_every_release():
    changelog = Path("CHANGELOG.md").read_text("utf-8")
    released = re.findall(r"^## ([\d.]+)$", changelog, re.MULTILINE)
    assert __version__ in released or f"## {__version__} (unreleased)" in changelog
    assert {"0.1.0", "0.2.0"} <= set(released) <= {save.stem for save in SAVES}


@pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)
def test_a_released_save_opens_whole_and_plays_on(save):
    expected, found = expected_of(save), contents(World.load(save))
    if save.stem in WITH_A_PARTNER:
        found["bonds"].remove({"source": "mira", "kind": "lover_of", "target": "player"})
    assert within(found, expected) == expected
    for rules in None, "village":
        world = World.load(save, rules)
        world.advance_days(30)
        npc = next(id for id in world.characters() if not world.character(id).player)
        assert world.perform("friendly_chat", npc).ok


@pytest.mark.parametrize(("name", "rules"), TODAYS_RULES.items())
def test_a_released_save_opens_whole_under_todays_rules(name, rules):
    save = FOLDER / f"{name}.save"
    expected, found = expected_of(save), contents(World.load(save, rules))
    # Under today's rules, sentences may have other pronouns.
    worded = re.sub(r"\b(her|him|them|his|their|your)\b", "…", json.dumps([expected, found]))
    expected, found = json.loads(worded)
    # Under today's village, kin who were acquaintances are family.
    kin = [{b["source"], b["target"]} for b in expected["bonds"] if b["kind"] == "kin_of"]
    for pair in expected["relationships"] if "demo" not in name else ():
        if pair["state"] == "acquaintance" and {pair["who"], pair["toward"]} in kin:
            pair["state"] = "preset_family"
            pair["unlocked_states"].append("preset_family")
            pair["memories"].append("became_preset_family")
    for part in (
        "relationships",
        "history",
        "explained",
        "chats",
        "milestones",
        "headlines",
        "heard",
    ):
        assert within(found[part], expected[part]) == expected[part]


@pytest.mark.parametrize("rules", [None, "village"])
def test_a_format_1_partner_rupture_and_rumour_go_on(rules):
    world = World.load(FOLDER / "0.1.0-village.save", rules)
    assert world.has_bond("player", "lover_of", "mira")
    assert world.companion("wren").rupture.type == "hostility"
    assert world.perform("apologise", "villager_1").changes["friendship"] == 5
    heard = events(world.advance_days(1), "rumour_heard")
    assert ("ana", "tom", "say_something_rude", "villager_1", "player") in heard
    assert events(world.perform("break_up", "mira"), "bond_ended")
    assert "partner" not in world.state("mira").removeprefix("ex_partner")


def test_the_rules_inside_a_format_1_save_start_a_bond_on_a_confession():
    world = World.load(FOLDER / "0.1.0-village.save")
    world.perform("break_up", "mira")
    outcome = make_partner(world, "ana")
    assert outcome.changes == {"romance": 5, "trust": 5}
    assert world.has_bond("ana", "lover_of", "player")


def test_dormant_data_and_a_removal_outlast_the_migration():
    save, own = FOLDER / "0.1.0-own_rules.save", (FOLDER / "own_rules.toml").read_text("utf-8")
    returned = """
        [dimensions.awe]
        [feelings.dazzled]
        effects = { awe = 10 }
        days = 400
        [memories.comet]
        [bonds.fan_of]
        [eras.comet_year]
    """
    world = patched(World.load(save), own + returned)
    assert reasons(world, "mira", "awe") == ["The comet: +33", "Dazzled: +10"]
    assert world.remembers("mira", "comet") and world.has_bond("ana", "fan_of", "mira")
    assert (world.era(), world.was_removed("drifter")) == ("comet_year", True)
    assert (world.taste("book", "mira"), world.has_bond("tom", "leader_of", "guild")) == (
        "loved",
        True,
    )


if __name__ == "__main__":
    world, path = played(seed=5, calls=400), FOLDER / f"{__version__}.save"
    world.add_character("wren", name="Wren 🌸", home="square")
    for day in range(12):
        world.advance_days(1)
        world.chat("wren", f"Work was awful again, {day} hours of it, and I'm exhausted.")
        world.chat("wren", f"I've never told anyone, but I failed the exam {day} times.")
    world.chat("wren", "You are a useless idiot.")
    world.perform("say_something_rude", "wren")
    world.learn_fact("wren", "Works nights at the bakery.")
    world.save(path)
    path.with_suffix(".json").write_text(json.dumps(contents(world)) + "\n", "utf-8")
