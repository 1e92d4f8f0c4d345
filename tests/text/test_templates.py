"""The template has all that a game can show, and `update-po` keeps all that is translated."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random

import polib
import pytest

from heartstrings import World
from heartstrings.analysis.playtesting.wandering import Wanderer
from heartstrings.analysis.search.game import Game
from heartstrings.rules import load_rules
from heartstrings.rules.phrases import Phrase, Subject
from heartstrings.screens.entries import entries_of
from heartstrings.translations.files import Translation
from tests.text.helpers import po_file, run

ROOT = Path(__file__).parents[2]
STORY = """
extends = "blank"
settings.default_emotion = "calm"
emotions.calm = {}
states.plain.priority = 0
attributes.gold = 0
flags.run = 0
characters.wren = { name = "Wren", pronouns = "she" }
activities.bow.told = "{actor} bowed {their} head"
[storylets]
second = { text = "Then {toward.gold, plural, one {# coin} other {# coins}}." }
other = { text = "Elsewhere." }
first = { who = ["wren"], text = "First.", choices.run.next = "second" }
"""


@pytest.fixture
def story(tmp_path):
    (tmp_path / "rules.toml").write_text(STORY)
    return tmp_path / "rules.toml"


def template(rules, *options):
    assert run("pot", rules, rules.with_name("game.pot"), *options).exit_code == 0
    return polib.pofile(rules.with_name("game.pot"))


def messages_in(value):
    if isinstance(value, Phrase):
        yield value.message
        yield from messages_in(value.args)
    elif isinstance(value, Subject):
        yield from messages_in(value.shown)
    elif is_dataclass(value):
        yield from messages_in([getattr(value, each.name) for each in fields(value)])
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from messages_in(each)


@pytest.mark.parametrize(
    "source",
    ["classic", "generations", "godot_demo/rules.toml"]
    + [f"examples/{each}.toml" for each in ("party_rpg", "farm_sim", "court_intrigue")],
)
def test_whatever_random_play_shows_is_in_the_template(source):
    game, random = Game(load_rules(ROOT / source if "/" in source else source), 1), Random(1)
    listed, shown = {each.message for each in entries_of(game.engine)}, []
    if len(game.characters()) < 3:
        game.populate(12) if source == "generations" else list(map(game.add_character, "abc"))
    game.on_call = lambda _, outcome: shown.extend([outcome, game.active_storylet()])
    wanderer = Wanderer(game, 1)
    for _ in range(12):
        wanderer.play_a_day()
        for who in random.sample([id for id in game.characters() if id != "player"], 2):
            shown += game.bark(who), game.readings(who), game.secrets(who), game.life_story(who)
            shown += game.activity_menu(who), game.family(who), game.history(who)
            shown += (game.explain(who, each) for each in game.dimensions())
            shown += (game.preview(each, who) for each in game.activities())
            shown += (game.why_not_storylet(each, who) for each in game.storylets())
        shown += game.news(), game.rumours(), game.acquaintances(), game.date()
    messages = {each for each in messages_in(shown) if each.text not in ("", "a", "b", "c")}
    assert len(messages) > 30 and messages - listed == set()


def test_entries_come_in_story_order_with_their_speaker_and_plurals(story):
    entries = template(story)
    told = [each for each in entries if each.msgctxt.startswith("storylet:")]
    assert [each.msgid for each in told] == [
        "Elsewhere.",
        "First.",
        "Run",
        "Then {toward.gold} coin.",
    ]
    assert 'The scene "First", of {who} (Wren, she) to {toward} (a player).' in told[1].comment
    assert "People: {who}, {toward}." in told[1].comment
    assert told[3].msgid_plural == "Then {toward.gold} coins."
    assert [each.msgctxt for each in entries if each.msgid == "Run"] == [
        "storylet:first:run",
        "flag",
    ]
    assert entries[1].msgid == "Wren" and entries[-1].msgctxt == "heartstrings"


def test_what_the_rules_cannot_bring_about_is_listed_only_on_request(story):
    absent = {"Kept a promise: {promise}", "Gifts", "Great-grandmother", "Ivo", "Annals"}
    assert absent.isdisjoint(each.msgid for each in template(story))
    assert absent <= {each.msgid for each in template(story, "--all")}


def test_a_translation_for_0_2_0_works_and_one_command_brings_the_rest(story, tmp_path):
    old = [
        ("", "Elsewhere.", "Где-то."),
        ("", "Wren", "крапивник"),
        ("", "Quit game", "Выход"),
        ("", "{actor} bowed her head", "{actor} поклонилась"),
        ("", "{actor} bowed their head", "{actor} поклонились"),
        ("storylet:renamed", "First.", "Сначала."),
    ]
    file, world = po_file(tmp_path / "ru.po", old), World(story)
    world.start_storylet("other", "wren")
    assert Translation(file).text(world.active_storylet().text) == "Где-то."
    assert Translation(file).text(world.name_of("wren")) == "Wren"

    assert "left to translate" in run("update-po", story, file).output
    updated = {(each.msgctxt or "", each.msgid): each for each in polib.pofile(file)}
    assert all(updated[context, text].msgstr == russian for context, text, russian in old)
    assert updated["storylet:other", "Elsewhere."].msgstr == "Где-то."
    assert updated["storylet:first", "First."].fuzzy and not updated["name", "Wren"].msgstr
    assert len(updated["storylet:second", "Then {toward.gold} coin."].msgstr_plural) == 3
    assert updated["news", "{actor} bowed {their} head"].msgstr == (
        "{pronouns, select, she {{actor} поклонилась} other {{actor} поклонились}}"
    )
    once = file.read_bytes()
    assert run("update-po", story, file).exit_code == 0 and file.read_bytes() == once


@pytest.mark.parametrize(
    "content", [b"msgid oops\nnonsense", 'msgid "a"\nmsgstr "é"'.encode("latin-1")]
)
def test_a_file_that_cannot_be_read_is_left_alone(story, tmp_path, content):
    (tmp_path / "ru.po").write_bytes(content)
    result = run("update-po", story, tmp_path / "ru.po")
    assert result.exit_code and "cannot read" in str(result.exception) + result.output
    assert (tmp_path / "ru.po").read_bytes() == content


def test_an_obsolete_translation_comes_back_with_its_text(story, tmp_path):
    file = po_file(tmp_path / "ru.po", [("storylet:first", "First.", "Сначала.")])
    catalogue = polib.pofile(file)
    catalogue[0].obsolete = True
    catalogue.save()
    run("update-po", story, file)
    [entry] = [each for each in polib.pofile(file) if each.msgid == "First."]
    assert (entry.msgstr, entry.obsolete) == ("Сначала.", False)
