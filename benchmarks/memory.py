"""Whether the right fact is in the prompt over three months, and how long prompts grow in a year.

The readings in `three_months` are model-written, one at a time, from the prompts alone.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.report import Row, show
from benchmarks.timing import rules_from
from heartstrings import World

FOLDER = Path(__file__).with_name("three_months")
RULES = """
extends = "village"
characters.player.name = "Sam"
characters.mira = { name = "Mira", persona = "A baker who hides her worry behind jokes." }
characters.tom.name = "Tom"
"""
MOST_CHARS = 12_000
Turn = dict[str, Any]


@dataclass(slots=True)
class Score:
    """The questions whose fact was in the prompt and was not, and the prompts that leaked."""

    found: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    leaks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{len(self.found)} of {len(self.found) + len(self.missed)}"


def turns() -> list[Turn]:
    """The script."""
    script: list[Turn] = tomllib.loads((FOLDER / "talk.toml").read_text("utf-8"))["turns"]
    return script


def readings() -> list[str]:
    """The model's answer for each turn."""
    return (FOLDER / "readings.jsonl").read_text("utf-8").splitlines()


def ask(world: World, turn: Turn) -> str:
    """Waits for the turn's day, and gives the prompt for reading its message."""
    world.advance_days(turn["day"] - world.day())
    world.advance_minutes(2)
    return world.intent_prompt("mira", message=turn["text"])


def answer(world: World, turn: Turn, intent: dict[str, Any], listeners: Sequence[str] = ()) -> str:
    """Sends the message and adds the reply. Gives the prompt for that reply."""
    world.chat("mira", turn["text"], intent=intent, transcribe=True, listeners=listeners)
    prompt = "\n".join(each["content"] for each in world.prompt_messages("mira"))
    world.add_reply("mira", turn.get("reply", "Tell me more."))
    return prompt


def play(script: Sequence[Turn], answers: Sequence[str], by_meaning: bool = True) -> Score:
    """Only the prompt's list of facts counts as holding one, and not its transcript."""
    world, score, withdrawn = World(rules_from(RULES)), Score(), list[str]()
    for turn, reading in zip(script, answers, strict=True):
        asked, intent = ask(world, turn), world.parse_intent("mira", reading)
        if not by_meaning:
            facts = [{**each, "keywords": []} for each in intent.get("facts", ())]
            intent |= {"facts": facts, "topics": []}
        prompt = answer(world, turn, intent, ["tom"])
        kept = asked + prompt + str(world.prompt_messages("tom"))
        score.leaks += [each for each in withdrawn if re.search(each, kept, re.I)]
        withdrawn += [turn["withdraws"]] if "withdraws" in turn else []
        if "wants" in turn:
            known = " ".join(re.findall(_FACT_LINE, prompt))
            (score.found if re.search(turn["wants"], known) else score.missed).append(turn["text"])
    saved, blank = (w.snapshot().decode(errors="ignore") for w in (world, World(rules_from(RULES))))
    score.leaks += [
        f"saved: {each}"
        for each in withdrawn
        if len(re.findall(each, saved, re.I)) > len(re.findall(each, blank, re.I))
    ]
    return score


_FACT_LINE = r"(?m)^(?:You know of the user|You have said of yourself|For the user's health).*"


def longest_prompts() -> tuple[int, int]:
    """For a reading and for a reply, over 365 days of ten long messages, each with a new fact."""
    world, lines = World(rules_from(RULES)), cycle(f"{each['text']} " * 4 for each in turns())
    longest = 0, 0
    for day in range(365):
        for number in range(10):
            turn: Turn = {"day": day, "text": next(lines), "reply": next(lines)}
            asked, keys = ask(world, turn), world.intent_schema("mira")["properties"]
            intent: dict[str, Any] = {
                key: next(lines) for key in ("summary", "folded") if key in keys
            }
            intent["facts"] = [f"On day {day}, at {number}, said: {turn['text'][:60]}"]
            prompt = answer(world, turn, intent)
            longest = max(longest[0], len(asked + turn["text"])), max(longest[1], len(prompt))
    return longest


def rows() -> Iterator[Row]:
    """Every row."""
    score, plain = (play(turns(), readings(), by_meaning) for by_meaning in (True, False))
    is_met = len(score.found) >= 9 * len(score.missed)
    case = "The right fact is in the prompt, when asked about in other words"
    yield Row(case, str(score), f"with no keywords or topics: {plain}", "nine in ten", is_met)
    count = sum("withdraws" in each for each in turns())
    case = f"Prompts, a listener's too, and saves that hold one of {count} withdrawn facts"
    yield Row(case, str(len(score.leaks)), "", "0", not score.leaks)
    for name, chars in zip(("a reading", "a reply"), longest_prompts(), strict=True):
        case = f"The longest prompt for {name} in a year"
        yield Row(case, f"{chars:,} characters", "", f"{MOST_CHARS:,}", chars < MOST_CHARS)


if __name__ == "__main__":
    show(rows())
