"""What the forms show, and that all that they offer can be done."""

import dataclasses
import random
import re

import pytest
from pydantic import create_model

from heartstrings import World
from heartstrings.bridge.variant import encode
from heartstrings.editor import shapes
from heartstrings.errors import HeartstringsError
from heartstrings.rules import Rules
from heartstrings.rules.tables.fields import doc
from tests.editor.game import CAST, ROOT, Game, keys


def test_rows_tell_own_values_from_inherited_ones_and_defaults(game):
    rows = ["characters.tom.name", "activities.flirt.daily_limit", "activities.flirt.mutual"]
    assert [(game.row(path).origin, game.row(path).source) for path in rows] == [
        ("own", "res://parts/cast.toml"),
        ("preset", "village"),
        ("default", ""),
    ]


def test_a_disabled_table_offers_only_to_be_turned_on(tmp_path):
    game = Game(tmp_path, "[companion]\nenabled = false\n")
    assert [row.actions for row in game.service.form(["companion"])["rows"]] == [["enable"]]
    assert not game.service.play([], {})["can_chat"]
    game.edit("add", "companion")
    assert game.service.play([], {})["can_chat"]


def test_results_for_others_and_after_a_bond_have_forms(game):
    game.edit("add", "activities.flirt.also.0")
    assert game.row("activities.flirt.also.0.who").choices[:2] == ["actor", "target"]
    game.edit("set", "activities.flirt.also.0.toward", "tom")
    game.edit("add", "activities.flirt.also.0.effects.trust", -3)
    game.edit("add", "bonds.kin_of.after")
    game.edit("set", "bonds.kin_of.after.feeling", "parted")
    world = World(game.rules())
    world.perform("flirt", "mira")
    assert world.value("player", "trust", "tom") == -3
    assert game.rules().bonds["kin_of"].after.feeling == "parted"
    assert game.row("characters.tom.was").kind == "chips"


def test_a_mistake_shows_on_its_row_and_can_be_mended_there(tmp_path):
    game = Game(tmp_path, ROOT + "nmae = 1979-05-27\ntraits = 3\n")
    assert 'Did you mean "name"' in game.row("characters.mira.nmae").problem
    assert [note.line for note in game.service.overview()["notes"]] == [8, 7]
    for path in ("characters.mira.nmae", "characters.mira.traits"):
        game.edit(game.row(path).actions[0], path)
    assert game.texts() == (ROOT, CAST)


@pytest.mark.parametrize("value", ["3", "nan", '"x"', "[[1], {}]", "{ a = 1 }", "{ a = [] }"])
def test_any_table_of_the_wrong_shape_still_has_a_form(tmp_path, value):
    game = Game(tmp_path, "".join(f"{key} = {value}\n" for key in Rules.model_fields))
    overview = game.service.overview()
    assert overview["notes"] and encode(overview)
    for section in overview["sections"]:
        for path in [[section.key], *([section.key, each[0]] for each in section.entries or [])]:
            assert encode(game.service.form(path))


def test_a_draft_is_checked_without_being_saved(game):
    path = keys("activities.flirt.requires")
    assert 'Did you mean "trust"' in game.service.draft(path, "trost > 1")
    assert game.service.draft(path, "trust > 1") == ""
    assert game.texts() == (ROOT, CAST)


def test_every_table_has_a_form_in_which_every_field_can_be_edited(game):
    sections = game.service.overview()["sections"]
    assert {each.key for each in sections} == {"extends", *Rules.model_fields}
    for section in sections:
        path = section.key if section.entries is None else f"{section.key}.fresh"
        if section.entries is not None:
            game.edit("add", path)
        rows = game.service.form(keys(path))["rows"]
        assert rows and "stray" not in {row.kind for row in rows}


def test_a_new_field_in_the_schema_needs_no_editor_code(game, monkeypatch):
    wider = create_model("Wider", __base__=Rules, rainfall=(int, doc(3, "Rain.", ge=0, le=9)))
    monkeypatch.setattr(shapes, "Rules", wider)
    shapes.rules_shape.cache_clear()
    try:
        [row] = game.service.form(["rainfall"])["rows"]
        assert game.service.overview()["sections"][-2].title == "Rainfall"
    finally:
        shapes.rules_shape.cache_clear()
    assert (row.kind, row.value, row.help, row.limits) == ("number", 3, "Rain.", (0, 9, 1))


def offered_edits(row, rng):
    """Each thing that a user could do on a row."""
    choice = rng.choice(row.choices) if row.choices else "fresh"
    typed = {"switch": not row.value, "number": row.limits[:1] and float(row.limits[0])}
    if row.kind == "chips":
        yield "add", [len(row.value)], choice
        yield from [("remove", [0], None)] if row.value else []
    elif row.kind not in ("group", "stray"):
        yield "set", [], typed.get(row.kind, choice)
    inner = {"add": [choice], "append": [row.value], "enable": []}
    for action in row.actions:
        yield ("add", inner[action], None) if action in inner else (action, [], rng.choice([-1, 1]))


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_forms_offer_can_be_done_and_undone_to_the_byte(game, seed):
    rng, history = random.Random(seed), []
    while len(history) < 25:
        overview = game.service.overview()
        section = rng.choice(overview["sections"])
        entry = [rng.choice(section.entries)[0]] if section.entries else []
        rows = game.service.form([section.key, *entry])["rows"]
        edits = [(row, *edit) for row in rows for edit in offered_edits(row, rng)]
        for row, action, inner, value in rng.sample(edits, min(len(edits), 1)):
            try:
                patches = game.service.edit(
                    action, [*row.path, *inner], value, overview["revision"]
                )
            except HeartstringsError as error:
                assert re.search("already|not left out|cannot read", str(error))
            else:
                history.append([dataclasses.asdict(patch) for patch in patches])
    assert game.texts() != (ROOT, CAST)
    for patches in reversed(history):
        game.service.patch(patches, True)
    assert game.texts() == (ROOT, CAST)
