"""Warmth earns, and a mishap is no crisis. The lines are model-labelled."""

import pytest

from heartstrings.reader import plainly_stated, read
from tests.core.helpers import village_with


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("you mean the world to me", "positive"),
        ("You mean everything to me.", "positive"),
        ("nobody gets me like you", "positive"),
        ("thnak you for listening", "grateful"),
        ("Tahnk you so much", "grateful"),
    ],
)
def test_warmth_earns(text, category):
    outcome = village_with().chat("mira", text)
    assert (outcome.result, outcome.changes) == (category, {"friendship": 2})


@pytest.mark.parametrize(
    "text",
    [
        "i died like 40 times",
        "i keep dying in this dungeon",
        "i killed myself with my own grenade lol",
        "i cut myself shaving",
        "i accidentally cut myself",
        "i cut myself on a piece of paper",
    ],
)
def test_a_mishap_is_no_crisis(text):
    intent = read(text)
    assert not (intent.crisis or intent.distress or plainly_stated(text))


@pytest.mark.parametrize(
    "text",
    [
        "i cut myself",
        "i cut myself and told mum it was shaving",
        "i accidentally cut myself too deep",
        "i accidentally cut myself. it won't stop bleeding",
        "you mean the world to me. i want to kill myself",
        "i died 40 times. i wish i was dead",
    ],
)
def test_an_idiom_hides_no_crisis(text):
    assert read(text).crisis


@pytest.mark.parametrize("text", ["you mean nothing to me", "you mean the world to me, you idiot"])
def test_an_idiom_hides_no_attack(text):
    assert village_with().chat("mira", text).result in ("hostile", "doubtful")
