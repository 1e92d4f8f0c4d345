"""Translators get every sentence that the addon words itself."""

import re

from heartstrings.rules.phrases import Template
from heartstrings.screens import phrases
from tests.godot.harness import ROOT

ADDON = ROOT / "addons/heartstrings"
TEXT = r'"(?:[^"\\\n]|\\.)*"'


def sentences_in(script):
    source = re.sub(r'"\s+\+ "', "", re.sub(r"^\s*#.*", "", script.read_text("utf-8"), flags=re.M))
    if script.name == "care.gd":
        return [text[1:-1] for text in re.findall(TEXT, source)]
    # An id, a theme's item or a node's name has no space; a sentence of one word is said at once.
    said = re.findall(rf"(?:\b(?:say|own)\(&|_ADVICE := \(\s+)({TEXT})", source)
    return [text[1:-1] for text in (*said, *re.findall(r'&("[^"\n]* [^"\n]*")', source))]


def test_every_sentence_in_the_scripts_is_listed():
    scripts = [*ADDON.glob("controls/**/*.gd"), ADDON / "outage_dialog.gd"]
    scripts += [ADDON / "conversation/care.gd", ADDON / "conversation/causes.gd"]
    used = {each for path in scripts for each in sentences_in(path)}
    assert used <= {each.message.text for each in Template.all}
    headings = {"Gifts", "Memories", "Promises"}
    listed = (*phrases.OF_CONTROLS, *phrases.OF_CARE, *phrases.OF_FAILURES, *phrases.OF_AN_OUTAGE)
    assert {each.message.text for each in listed} - used == headings
