"""Meters, and menus of activities and gifts."""

from dataclasses import dataclass
from functools import reduce

from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.deeds.gifts import taste_for
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.deeds.refusals import is_allowed
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import are_kin, involves_child
from heartstrings.engine.news.wording import COMMA
from heartstrings.engine.outcome import Possibility
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.parser import calls_to
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.phrases import Template
from heartstrings.screens.phrases import NO_CHANGE

CHANGE = Template("{what} {amount}")
CERTAIN = Template("If you do: {what}")
ODDS = Template("{percent}%: {what}", "chance")
LEADS_TO = Template("Leads to: {state}")
UNTRIED_GIFT = Template("Give it to find out what they think of it.", "tastes")


@dataclass(slots=True)
class Reading:
    """One value, with all that a meter needs to draw it.

    Attributes:
        id: The dimension.
        label: Its name for players.
        value: The current value.
        min: The lowest that it can be.
        max: The highest.
    """

    id: str
    label: str
    value: int
    min: int
    max: int


@dataclass(slots=True)
class MenuEntry:
    """An activity or a gift.

    Attributes:
        id: Its id in the rules.
        label: Its name for players.
        ok: Whether it may be done or given now.
    """

    id: str
    label: str
    ok: bool


@dataclass(slots=True)
class Hint:
    """What a menu says of the entry that the player points at.

    Attributes:
        lines: Why it is locked, or else what it would do, in words for the player.
        changes: How far each value would move if it went well; empty if that is unknown.
    """

    lines: list[str]
    changes: dict[str, int]


def readings(engine: Engine, pair: Pair) -> list[Reading]:
    """A meter's reading for each of a pair's values."""
    return [
        Reading(each.id, each.label, pair.values[each.index], each.min, each.max)
        for each in engine.rules.dimensions
    ]


def menu(engine: Engine, pair: Pair, gifts: bool) -> list[MenuEntry]:
    """All the gifts, or all the activities that a player does to someone.

    With a child or a relative, romantic entries are left out and not just locked.
    """
    rules, who, toward = engine.rules, pair.who, pair.toward
    is_child_or_kin = pair.platonic and (
        involves_child(engine, who, toward) or are_kin(engine, who, toward)
    )
    left_out = _for_couples(rules) if is_child_or_kin else ()
    kind, entries = ("item", rules.gifts) if gifts else ("activity", rules.activities)
    return [
        MenuEntry(id, rules.label(kind, id), is_allowed(engine, each, pair))
        for id, each in entries.items()
        if each.is_on_menus and each.id not in left_out
    ]


def untargeted_menu(engine: Engine, actor: Character) -> list[MenuEntry]:
    """All the activities that a player does to nobody."""
    rules, pair = engine.rules, own_pair(engine, actor)
    return [
        MenuEntry(id, rules.label("activity", id), is_allowed(engine, each, pair))
        for id, each in rules.activities.items()
        if each.target == "none" and not each.townsfolk_only
    ]


@compiled_once
def _for_couples(rules: CompiledRules) -> frozenset[str]:
    """The activities and gifts that are romantic, or that need a romantic bond."""
    romantic = {kind.id for kind in rules.bonds.all if kind.romantic}
    return frozenset(
        each.id
        for each in (*rules.activities.values(), *rules.gifts.values())
        if each.romantic
        or any(
            argument_of(call.args[0]) in romantic
            for text in each.requires
            for call in calls_to("bond", text)
        )
    )


def known_tastes(engine: Engine, pair: Pair) -> dict[str, str]:
    """What `pair.toward` has found out of someone's tastes, by giving them things."""
    given, gifts = deeds_done(pair), engine.rules.gifts
    return {id: taste_for(engine, pair.who, gift) for id, gift in gifts.items() if gift.id in given}


def deeds_done(pair: Pair) -> set[str]:
    """The ids of the activities and gifts that `pair.toward` has done to `pair.who`."""
    # An unlisted item has no count of its own, nor has any item in a save from 0.1.0.
    done = {*pair.uses, *(each.happening.subject for each in pair.history)}
    return done.union(cause.subject for cause in pair.ledger if cause.target is None)


def hint(engine: Engine, pair: Pair, possibilities: list[Possibility]) -> Hint:
    """A line for each way in which it could turn out, and one for any state that it leads to."""
    lines: list[str] = []
    is_alone = pair.who is pair.toward
    for each in possibilities:
        moved = _in_words(engine, each, is_alone)
        percent = round(each.chance * 100)
        lines.append(ODDS(percent=percent, what=moved) if each.chance < 1 else CERTAIN(what=moved))
        if each.state != pair.state and not is_alone:
            lines.append(LEADS_TO(state=engine.rules.label("state", each.state)))
    return Hint(lines, possibilities[0].changes)


def _in_words(engine: Engine, way: Possibility, is_alone: bool) -> str:
    """The changes in values; or for a deed with no target, which has none, what else it does."""
    dimensions, changes = engine.rules.dimension, way.changes.items()
    moved: list[str] = [CHANGE(what=dimensions[id].label, amount=f"{n:+}") for id, n in changes]
    parts = way.consequences if is_alone else moved
    return reduce(lambda some, one: COMMA(some=some, one=one), parts) if parts else NO_CHANGE()
