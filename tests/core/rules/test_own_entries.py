"""A game's own entries, beside a preset's that have the same id or compete with them."""

import re
from pathlib import Path

import pytest

from heartstrings.rules import load_rules
from heartstrings.rules.layers import PRESETS, read_file, read_layers
from heartstrings.rules.names import TABLES
from heartstrings.rules.own_entries import CONTENT, PRESET_PREFIX, unseen_ids
from heartstrings.rules.texts import variants_of
from heartstrings.saves import envelope
from tests.core.helpers import STILL, events, patched, problems_in, rules_from, village_with
from tests.core.saves.test_released import FOLDER

FAVOUR = '[storylets.favour]\nonce = true\ntext = "Mine"\nchoices.yes.effects.trust = 3\n'
STEAL = """
[activities.steal]
target = "none"
notability = 3
[barks.thief]
when = "heard('steal', 3)"
lines = ["Thief!"]
[storylets.warning]
when = "flag('wanted')"
approach = true
[characters]
player.location = "square"
mira.location = "square"
tom.location = "square"
"""


def test_a_storylet_of_your_own_is_as_you_wrote_it():
    world = village_with(FAVOUR)
    assert world.start_storylet("favour", "mira").ok
    scene = world.active_storylet()
    assert (scene.label, scene.text, [c.id for c in scene.choices]) == ("Favour", "Mine", ["yes"])
    assert world.label("storylet", "preset_favour") == "A favour"


def test_the_presets_chain_does_not_run_into_a_storylet_of_your_own():
    world = village_with('[storylets.tour]\ntext = "Mine"\nwho = ["mira"]\n[characters.mira]')
    assert "tour" in world.ready_storylets("mira")
    world.start_storylet("welcome", "mira")
    world.choose("lost")
    assert world.active_storylet().id == "preset_tour"


def test_an_activity_of_your_own_is_not_the_townsfolks():
    world = village_with('[activities.quarrel]\nlabel = "Argue"\neffects = { respect = -3 }')
    assert world.perform("quarrel", "mira").changes == {"respect": -3}
    assert world.rules.activities["preset_quarrel"].requires == "bond('lover_of')"


def test_a_feeling_of_your_own_is_not_the_one_that_mourners_get():
    world = village_with("[feelings.grieving]\ndays = 3\neffects = { trust = -5 }", "mira", "tom")
    assert world.add_feeling("mira", "grieving").changes == {"trust": -5}
    world.set_value("mira", "friendship", 60, "tom")
    world.die("tom")
    assert world.relationship("mira", "tom").feelings == {"preset_grieving": 1}


@pytest.mark.parametrize("table", CONTENT)
def test_every_unseen_entry_of_a_preset_can_make_way(table):
    own = {"barks": 'lines = ["Mine"]\npriority = 1', "feelings": "effects = {}\ndays = 1"}
    own |= {"storylets": 'text = "Mine"\nonce = true', "promises": 'label = "Mine"\ndays = 1'}
    entry = own.get(table, 'label = "Mine"\nnotability = 1')
    ids = unseen_ids(read_layers(PRESETS[-1], read_file), table)
    rules = rules_from(
        f'extends = "{PRESETS[-1]}"\n' + "".join(f"[{table}.{id}]\n{entry}\n" for id in ids)
    )
    assert ids and {PRESET_PREFIX + id for id in ids} <= rules.document[table].keys()
    rest = rules.document | {
        table: {k: e for k, e in rules.document[table].items() if k not in ids}
    }
    named_by = {"storylets": "next|played|chose", "promises": "promised?", "feelings": "feelings?"}
    by = named_by.get(table, "times|heard|kept_by")
    assert not re.findall(rf"\b(?:{by})\W{{2,5}}({'|'.join(ids)})\b(?!': )", repr(rest))


@pytest.mark.parametrize(
    ("toml", "text"),
    [
        ("cooldown_days = 3", "It has been a long week"),
        ("cooldown_days = 3\nwhen = 'met'\npriority = 2", "It has been a long week"),
        ("text = 'Reworded'", "Reworded"),
        ("inherit = true\ntext = 'Reworded'\ncooldown_days = 3", "Reworded"),
        ("once = true", "It has been a long week"),
    ],
)
def test_a_change_to_a_presets_entry_keeps_its_other_keys(toml, text):
    rules = rules_from(f'extends = "village"\n[storylets.favour]\n{toml}')
    assert list(rules.storylets["favour"].choices) == ["agree", "refuse"]
    assert text in variants_of(rules.storylets["favour"].text)[0]
    assert "preset_favour" not in rules.storylets


def test_any_entry_can_start_afresh():
    world = village_with("[activities.flirt]\ninherit = false\neffects = { trust = 1 }")
    assert [world.perform("flirt", "mira").changes for _ in range(5)] == [{"trust": 1}] * 5


def test_what_was_played_of_the_presets_storylet_stays_with_it_when_a_patch_takes_its_id():
    world = village_with(STILL)
    world.start_storylet("welcome", "mira")
    later = patched(world, 'extends = "village"\n' + FAVOUR.replace("favour", "welcome"))
    assert later.active_storylet().id == "preset_welcome"
    assert later.leave_storylet().ok and "welcome" in later.ready_storylets("mira")


def test_no_preset_has_gained_an_id_that_a_game_could_have():
    _, contents = envelope.unseal(Path(FOLDER, "0.2.0-stories.save").read_bytes())
    released = envelope.unpack_rules(contents["world"]["rules"][0])
    now = load_rules(PRESETS[-1]).document
    new = [id for key in TABLES.values() for id in now.get(key, {}).keys() - released.get(key, {})]
    assert [id for id in new if not id.startswith(PRESET_PREFIX)] == []
    assert problems_in("[items.preset_pie]\n[gifts]\ndefault_taste = 'ok'\n[tastes.ok]") == [
        'game.toml: items.preset_pie: only presets have ids that begin with "preset_". Rename it.'
    ]


def test_your_own_bark_comes_first_from_each_speaker_and_then_the_presets_get_their_turn():
    world = village_with(STILL + STEAL)
    world.perform("steal")
    assert [world.bark("mira"), world.bark("tom")] == ["Thief!", "Thief!"]
    assert world.bark("mira") == "I don’t think we’ve met."
    world.advance_days(1)
    assert world.bark("mira") == "Thief!"


def test_your_own_approach_takes_the_place_of_the_presets_that_nobody_answered():
    world = village_with(STILL + STEAL)
    assert events(world.advance_hours(1), "approached") == [("mira", "player", "welcome")]
    assert events(world.set_flag("wanted"), "approached") == [("mira", "player", "warning")]
    assert world.ready_storylets("tom")[0] == "warning"
    assert not events(world.advance_days(3), "approached")
