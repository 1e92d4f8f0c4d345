"""Renaming and copying entries: references, conditions and saves follow."""

import re
import tomllib

import pytest

from heartstrings import World
from heartstrings.errors import HeartstringsError
from tests.editor.game import CAST, ROOT, Game


def test_renaming_follows_references_through_every_file_and_undoes_as_one(game):
    patches = game.edit("rename", "characters.tom", "thomas")
    root, cast = (re.sub(r"\btom\b", "thomas", text) for text in (ROOT, CAST))
    assert game.texts() == (root, cast + 'was = ["tom"]\n')
    game.service.patch(patches, True)
    assert game.texts() == (ROOT, CAST)


NAMED = """\
extends = "village"
characters.ann = { home = "mill", leads = ["crown"], feels.bob.awe = 1 }
characters.bob = { name = "bob", tags = ["bob", "mill"] }
locations.mill = {}
factions = { crown = {}, rebels.feels.crown.awe = -1 }
schedules.day.stops = [{ hour = 9, location = "mill" }]
dimensions.awe.bands.high.min = 50
states.fan = { priority = 1, when = "awe > 50 and band(awe) == 'high'" }
memories.became_fan.label = "A fan"

[activities.bow]
requires = "'é' != id != 'bob' and feels('bob', awe, self) < awe and not tag('bob')" # why
also = [{ who = "bob", toward = "actor", effects.awe = 1 }]
forgets = ["became_fan", "heard_bow"]

[activities.wave]
requires = "other.location in ['mill', 'bob'] and leads(crown) and times(bow) > 0"
chance = "awe / 100 if remembers('became_fan') or state == 'fan' else 0"
"""


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("characters.bob", ['name = "bob"', '["bob", "mill"]', "tag('bob')", "'mill', 'bob'"]),
        ("locations.mill", ['["bob", "mill"]']),
        ("factions.crown", []),
        ("dimensions.awe", []),
        ("dimensions.awe.bands.high", []),
        ("states.fan", ['"A fan"']),
        ("activities.bow", []),
    ],
)
def test_renaming_rewrites_conditions_and_spares_what_is_only_spelt_alike(tmp_path, path, kept):
    game, (*table, old) = Game(tmp_path, NAMED), path.split(".")
    game.edit("rename", path, "other_id")
    assert game.service.overview()["notes"] == []
    game.edit("revert", ".".join([*table, "other_id", "was"]))
    expected = NAMED.replace(old, "other_id")
    for text in kept:
        expected = expected.replace(text.replace(old, "other_id"), text)
    assert tomllib.loads(game.texts()[0]) == tomllib.loads(expected)
    assert '" # why\n' in game.texts()[0]


@pytest.mark.parametrize("id", ["o'neil", 'a "b" \\', "zoë", "if"])
def test_an_odd_new_id_is_still_text_in_a_condition(tmp_path, id):
    text = 'factions.a = {}\nactivities.x.requires = """leads(a) and\r\n faction == "a" """\n'
    game = Game(tmp_path, text + 'characters.ann.leads = ["a"]\n')
    game.edit("rename", "factions.a", id)
    world = World(game.rules())
    assert world.character("ann").faction == id and world.can("x", "ann")


def test_a_save_follows_any_run_of_renames_and_one_back(game):
    saves, id = [], "tom"
    for trust, new in enumerate(["thomas", "tommy", "tom"], 1):
        world = World(game.rules())
        world.set_value(id, "trust", trust)
        saves.append(world.snapshot())
        game.edit("rename", f"characters.{id}", id := new)
    assert game.rules().characters["tom"].was == ["thomas", "tommy"]
    assert [World.restore(s, game.rules()).value("tom", "trust") for s in saves] == [1, 2, 3]


@pytest.mark.parametrize(
    "edit",
    [("add", "characters.tom"), *((a, "characters.mira", "tom") for a in ("duplicate", "rename"))],
)
def test_an_old_id_is_not_given_to_another_entry_until_it_is_let_go(game, edit):
    game.edit("rename", "characters.tom", "thomas")
    before = game.texts()
    with pytest.raises(HeartstringsError, match='old id of "thomas"'):
        game.edit(*edit)
    assert game.texts() == before
    game.edit("remove", "characters.thomas.was.0")
    game.edit(*edit)
    assert "tom" in game.rules().characters


def test_a_duplicate_has_none_of_its_original_s_old_ids(game):
    game.edit("rename", "characters.tom", "thomas")
    game.edit("duplicate", "characters.thomas", "twin")
    assert game.rules().characters["twin"].was == []


@pytest.mark.parametrize("id", ["two words", "mood", "a:b"])
def test_a_rename_that_would_break_the_rules_is_refused(tmp_path, id):
    game = Game(tmp_path, NAMED)
    with pytest.raises(HeartstringsError, match="cannot become"):
        game.edit("rename", "dimensions.awe", id)
    assert game.texts()[0] == NAMED


def test_a_duplicate_has_all_that_its_original_inherits(game):
    game.edit("duplicate", "activities.flirt", "wink")
    assert game.rules().activities["wink"] == game.rules().activities["flirt"]


@pytest.mark.parametrize("action", ["duplicate", "rename"])
def test_an_id_that_is_taken_is_refused(game, action):
    with pytest.raises(HeartstringsError, match='"mira" already'):
        game.edit(action, "characters.tom", "mira")
    assert game.texts() == (ROOT, CAST)


STORY = """\
extends = "village"
factions.crown = {}
locations.mill = {}
items.plum = {}
activities.bow = { notability = 1, reputation = { crown = 1, mill = 2 } }
activities.wave.requires = "reputation('crown') > reputation(mill) and heard('bow', 3)"
traits.loyal = { approves = { bow = 1, "gift:plum" = 1 } }
traits.sly = { feels = { loyal = { trust = -5 } } }
promises.fruit = { days = 3, kept_by = ["gift:plum"] }
storylets.ball.choices.dance = {}
storylets.morning.when = "chose('ball', 'dance')"
"""


@pytest.mark.parametrize(
    "path",
    [
        *("factions.crown", "locations.mill", "items.plum", "activities.bow", "traits.loyal"),
        *("storylets.ball", "storylets.ball.choices.dance"),
    ],
)
def test_renaming_follows_reputations_deeds_views_and_choices(tmp_path, path):
    game, (*table, old) = Game(tmp_path, STORY), path.split(".")
    game.edit("rename", path, "other_id")
    game.edit("revert", ".".join([*table, "other_id", "was"]))
    assert tomllib.loads(game.texts()[0]) == tomllib.loads(STORY.replace(old, "other_id"))
