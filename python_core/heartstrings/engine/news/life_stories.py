"""Keeps what has mattered in each life."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.engine import Engine
from heartstrings.engine.touched import OTHER_STATE
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause
from heartstrings.rules.topics import Topic

MAX_EVENTS = 200
CAME_OF_AGE = "came_of_age"
BOND_KINDS = ("bond_formed", "bond_ended")
LIFE_STORY = Topic("life_story", narrow=True)


def add_to_stories(engine: Engine, happening: Happening, people: Iterable[Character]) -> None:
    """Adds a happening to these lives. Past the limits, the oldest minor one makes way."""
    most_minor = engine.rules.tables.life.minor_events
    for each in people:
        story = (*each.story, happening)
        if each.story and each.story[-1].id >= happening.id:  # Its consequences were added first.
            story = tuple(sorted(set(story)))
        if len(story) > most_minor and len(minor := minor_events(engine, story)) > most_minor:
            at = story.index(minor[0])
            story = story[:at] + story[at + 1 :]
        elif len(story) > MAX_EVENTS:
            story = story[:1] + story[2:]  # A life keeps its beginning.
        engine.assign(each, "story", story, OTHER_STATE)
        engine.changed(LIFE_STORY, each)


def has_named_ending(rules: CompiledRules, happening: Happening) -> bool:
    """Whether it is the end of a bond, for one of the causes that the rules give it."""
    kind = rules.bonds.by_id.get(happening.subject) if happening.kind == "bond_ended" else None
    return kind is not None and happening.detail in kind.endings


def is_major(rules: CompiledRules, kind: str, subject: str, detail: str) -> bool:
    """Whether a life story keeps such a happening for good."""
    if kind == "activity":
        result = rules.results.get(Cause(kind, subject, detail))
        return result is None or result.life_story != "minor"
    if kind in BOND_KINDS:
        bond = rules.tables.bonds.get(subject)
        return bond is None or bond.life_story == "major"
    return kind != CAME_OF_AGE


def minor_events(engine: Engine, story: Iterable[Happening]) -> list[Happening]:
    """The happenings that a life story may drop to make room."""
    is_kept = _major_test(engine.rules)
    return [each for each in story if not is_kept(each.kind, each.subject, each.detail)]


def last_major_event(engine: Engine, who: Character) -> Happening | None:
    """The latest in a life that is kept for good."""
    is_kept = _major_test(engine.rules)
    for each in reversed(who.story):
        if is_kept(each.kind, each.subject, each.detail):
            return each
    return None


@compiled_once
def _major_test(rules: CompiledRules) -> Callable[[str, str, str], bool]:
    return lru_cache(4096)(partial(is_major, rules))
