"""How well, and how fast, `recall` finds a fact: `python -m benchmarks.recall [PATH]`.

PATH, or the variable HEARTSTRINGS_LOCOMO, names LoCoMo (Maharana et al., 2024;
snap-research/locomo): its `locomo10.json`, or a folder with a JSON file for each conversation. A
conversation's observations are the facts. Its questions are the queries, but for the adversarial
ones and those whose evidence is in no observation. A fact is right if it was drawn from a turn that
the question names as evidence.
"""

import json
import os
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice, product
from math import log
from pathlib import Path
from typing import Any

import snowballstemmer  # type: ignore[import-untyped]

from benchmarks.report import Row, show
from benchmarks.timing import rules_from, seconds
from heartstrings import World

VARIABLE = "HEARTSTRINGS_LOCOMO"
TOP, MANY, ADVERSARIAL = 5, 2000, 5
RULES = f'extends = "village"\n[companion]\nfact_limit = {MANY}\n[characters.mira]\nhome = "square"'

Search = Callable[[str], list[str]]


@dataclass
class Conversation:
    """Each session's facts, the turns that each fact is from, and the questions with theirs."""

    sessions: list[list[str]]
    turns: dict[str, set[str]]
    questions: list[tuple[str, set[str]]]


def _turns(evidence: object) -> set[str]:
    return set(re.findall(r"D\d+:\d+", str(evidence)))


def _conversation(sample: dict[str, Any]) -> Conversation:
    sessions: list[list[str]] = []
    turns: dict[str, set[str]] = defaultdict(set)
    for key, speakers in sample.get("observation", sample).items():
        if key.endswith("_observation"):
            observed = [each for said in speakers.values() for each in said]
            sessions.append([" ".join(text.split()) for text, _ in observed])
            for text, (_, evidence) in zip(sessions[-1], observed, strict=True):
                turns[text] |= _turns(evidence)
    known = set().union(*turns.values())
    asked = [
        (q["question"], _turns(q["evidence"])) for q in sample["qa"] if q["category"] != ADVERSARIAL
    ]
    return Conversation(sessions, turns, [each for each in asked if each[1] & known])


def _load(path: Path) -> list[Conversation]:
    if path.is_file():
        return list(map(_conversation, json.loads(path.read_bytes())))
    return [_conversation(json.loads(each.read_bytes())) for each in sorted(path.glob("*.json"))]


def bm25(stem: Callable[[str], str], sessions: list[list[str]]) -> Search:
    """The baseline, with k1 = 1.2 and b = 0.75."""

    def terms(text: str) -> list[str]:
        return list(map(stem, re.findall(r"\w+", text.lower())))

    facts = {text: Counter(terms(text)) for session in sessions for text in session}
    holders = Counter(term for counts in facts.values() for term in counts)
    mean = sum(counts.total() for counts in facts.values()) / len(facts)

    def score(query: list[str], text: str) -> float:
        counts = facts[text]
        damping = 1.2 * (0.25 + 0.75 * counts.total() / mean)
        return sum(
            log(1 + (len(facts) - holders[t] + 0.5) / (holders[t] + 0.5)) * n / (n + damping)
            for t in query
            if (n := counts.get(t))
        )

    return lambda query: sorted(facts, key=partial(score, terms(query)), reverse=True)[:TOP]


def _told(world: World, sessions: list[list[str]]) -> World:
    for session in sessions:
        for text in session:
            world.learn_fact("mira", text)
        world.advance_hours(1)
    return world


def ours(sessions: list[list[str]]) -> Search:
    """`World.recall`."""
    world = _told(World(rules_from(RULES), seed=1), sessions)
    return lambda query: [fact.text for fact in world.recall("mira", query, limit=TOP)]


def _hits(make: Callable[[list[list[str]]], Search], conversation: Conversation) -> list[bool]:
    search, turns = make(conversation.sessions), conversation.turns
    return [any(turns[f] & right for f in search(q)) for q, right in conversation.questions]


def _accuracy(conversations: list[Conversation]) -> list[Row]:
    stem = cache(snowballstemmer.stemmer("english").stemWord)
    hits = [
        [_hits(make, each) for each in conversations]
        for make in (ours, partial(bm25, str), partial(bm25, stem))
    ]
    rows = []
    # The weights were chosen on the first, third, fifth and so on.
    for name, part in ("all", slice(None)), ("the half not tuned on", slice(1, None, 2)):
        count = sum(map(len, hits[0][part]))
        own, plain, stemmed = (sum(map(sum, each[part])) / count for each in hits)
        case = f"A right fact among the first {TOP}, LoCoMo, {name} ({count:,})"
        baseline, met = f"BM25 {plain:.1%}, stemmed {stemmed:.1%}", own >= max(0.7, plain, stemmed)
        rows.append(Row(case, f"{own:.1%}", baseline, "70%, and above both", met))
    return rows


def _speed(facts: list[str], queries: list[str]) -> list[Row]:
    world = World(rules_from(RULES), seed=1)
    world.populate(200, locations=["square"])
    world.advance_days(30)
    world = World.restore(_told(world, [facts]).snapshot())
    first = seconds(lambda: world.recall("mira", queries[0]))

    def slowest(search: Callable[[str], object]) -> float:
        times = []
        for query in queries:
            start = time.process_time()
            search(query)
            times.append(time.process_time() - start)
        return sorted(times)[len(times) * 95 // 100] * 1000

    own, scan = slowest(partial(world.recall, "mira")), slowest(bm25(str, [facts]))
    case = f"`recall` among {len(world.facts('mira')):,} facts in a town of 200, 95th percentile"
    return [
        Row(case, f"{own:.2f} ms", f"BM25 with no index {scan:.1f} ms", "2 ms", own <= 2),
        Row("The first one after a load, which builds the index", f"{first * 1000:.0f} ms"),
    ]


def measure(path: str) -> list[Row]:
    """With no data, only the speed is measured, on made-up facts."""
    if not path:
        print(f"Set {VARIABLE} to measure accuracy too.\n")
        parts = ("Ana", "Ben", "Cy", "Di"), ("bought", "sold", "lost", "found"), range(MANY // 16)
        facts = [f"{who} {did} painting number {n} at the fair" for who, did, n in product(*parts)]
        return _speed(facts, [f"Where was painting {n} that Ana bought?" for n in range(100)])
    if not (conversations := _load(Path(path))):
        sys.exit(f"{path} holds no conversation of LoCoMo. Name the folder with the JSON files.")
    facts = list(islice((text for each in conversations for text in each.turns), MANY))
    queries = [query for each in conversations for query, _ in each.questions][::5]
    return _accuracy(conversations) + _speed(facts, queries)


if __name__ == "__main__":
    show(measure(sys.argv[1] if sys.argv[1:] else os.environ.get(VARIABLE, "")))
