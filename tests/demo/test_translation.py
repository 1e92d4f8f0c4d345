import json
import re

import polib
import pytest

from heartstrings.rules import load_rules
from heartstrings.translations.checking import check_translations
from tests.godot.harness import ROOT

DEMO = ROOT / "godot_demo"
STRING = r'"(?:[^"\\\n]|\\.)*"'


def read(pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(DEMO.rglob(pattern)))


def strings(pattern, text):
    return {json.loads(found) for found in re.findall(pattern, text, re.MULTILINE)}


@pytest.fixture(scope="module")
def spanish():
    """The demo's own texts, which have no context."""
    entries = polib.pofile(DEMO / "es.po").translated_entries()
    return {each.msgid: each.msgstr for each in entries if not each.msgctxt}


@pytest.mark.parametrize("name", ["rules.toml", "epilogue.toml"])
def test_all_that_the_rules_can_show_is_translated(name):
    assert check_translations(load_rules(DEMO / name), [DEMO / "es.po"]) == []


def scene_text():
    texts = strings(
        rf"^(?:(?:placeholder_)?text = |crisis_lines = \w+\()({STRING})", read("*.tscn")
    )
    tabs = strings(rf'^\[node name=({STRING}) [^\n]*parent="[\w/]*/(?:Tabs|Pages)"', read("*.tscn"))
    return {text for text in texts | tabs if text != "Español" and not text.startswith("http")}


def script_text():
    source = read("*.gd")
    tables = re.findall(r"^const (?:ROLES|IDEAS|POSTERS)\b.*?^[]}]", source, re.M | re.S)
    return strings(
        rf"(?:\b_?tr\(|^const (?:HINT|PHONE_HINT|LATE|LAST_EVENING) := )\s*({STRING})", source
    ) | strings(rf"({STRING}),?$", "\n".join(tables))


@pytest.mark.parametrize("source", [scene_text, script_text])
def test_everything_that_a_player_reads_is_translated(spanish, source):
    texts = source()
    assert len(texts) > 20
    missing = sorted(texts - spanish.keys())
    assert not missing, "Add these to godot_demo/es.po:\n" + "\n".join(missing)


def test_translations_keep_their_placeholders(spanish):
    for english, text in spanish.items():
        assert sorted(re.findall(r"\{\w+\}", text)) == sorted(re.findall(r"\{\w+\}", english))
        assert re.findall(r"%[\d.+]*[a-z%]", text) == re.findall(r"%[\d.+]*[a-z%]", english)
