"""Begins and ends a bond, with its signal, its news and what it does to feelings."""

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.deeds.action import Action, apply_effects
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.life_stories import add_to_stories
from heartstrings.engine.news.publishing import make_news, weight_of
from heartstrings.engine.pairs.bonds import (
    Link,
    bond_changed,
    bonds_between,
    has_bond,
    link,
    unlink,
)
from heartstrings.engine.pairs.ledger import shift
from heartstrings.engine.pairs.records import edit, pair_of
from heartstrings.model.bonds import USUAL, BondTerms
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause
from heartstrings.model.thousandths import scaled, thousandths
from heartstrings.systems.bonds.events import BondEnded, BondFormed
from heartstrings.systems.bonds.marriage import annul, note_divorce, note_wedding

FORMER = "former"
"""The ledger's cause for the part of a bond's effects that stays after the bond ends."""
_BY_THE_GAME = ("removed", "kin")
_ABSENT = ("died", "gone")


def begin(
    engine: Engine,
    bond: Link,
    terms: BondTerms = USUAL,
    effects: tuple[bool, bool] = (True, True),
    quiet: bool = False,
) -> None:
    """Starts a bond. `effects` is as for `link`. With `quiet`, it makes no news."""
    source, kind, target = bond
    with_player = source.player or target.player
    if with_player:
        _make_records(engine, source, target)
    if kind.jealous:
        terms = terms._replace(since=engine.happenings + 1)
    link(engine, source, kind, target, terms, effects)
    if with_player or BondFormed.type in engine.subscribed:
        engine.events.append(BondFormed(source.id, kind.id, target.id))
    bond_changed(engine, source, kind, target)
    if kind.marriage:
        note_wedding(engine, source, target)
    is_news = not quiet and _is_news(engine, source, kind, target)
    matters = kind.in_stories and not quiet and engine.has_begun()
    if is_news or matters:
        happening = engine.happen("bond_formed", kind.id, "", source, target)
        if is_news:
            make_news(engine, happening, kind.notability)
        if matters:
            add_to_stories(engine, happening, (source, target))


def end(
    engine: Engine,
    bond: Link,
    reason: str,
    leaver: Character | None = None,
    quiet: bool = False,
    by: Character | None = None,
) -> None:
    """Ends a bond. `leaver` is whoever walks out. With `quiet`, no news or feelings follow.

    If it is ended `by` an NPC, their feelings say which of its `endings` is the cause.
    """
    source, kind, target = bond
    if not has_bond(*bond):  # A bond that includes this one has already ended it.
        return
    other = target if by is source else source
    cause = _cause(engine, kind, by, other) if kind.endings and by and not by.player else ""
    matters = kind.in_stories and not quiet and engine.has_begun() and (cause or reason != "faded")
    if kind.part_of and _end_including(engine, bond, reason, leaver, quiet, by):
        matters = False
    if not has_bond(*bond):  # The results of ending an including bond ended this one.
        return
    if (source.player or target.player) and reason not in _ABSENT:
        _make_records(engine, source, target)
    lingers = kind.lingers and reason not in _BY_THE_GAME
    affects_feelings = not quiet and (lingers or kind.after or (kind.left and leaver))
    if affects_feelings:
        for who, toward in (source, target), (target, source):
            pair = edit(engine, pair_of(engine, who, toward))
            if lingers and (lost := kind.adds(pair.bonds)):
                kept = [(index, scaled(n, thousandths(kind.lingers))) for index, n in lost]
                shift(engine, pair, Cause(FORMER, kind.id), kept)
                pair.idle_since = engine.clock.now
    unlink(engine, source, kind, target)
    if source.player or target.player or BondEnded.type in engine.subscribed:
        engine.events.append(BondEnded(source.id, kind.id, target.id, reason))
    bond_changed(engine, source, kind, target)
    is_news = not quiet and _is_news(engine, source, kind, target)
    if kind.marriage and reason not in _ABSENT:
        (annul if quiet and reason == "removed" else note_divorce)(engine, source, target)
    if affects_feelings or is_news or matters:
        ends = (by, other) if by and cause else (source, target)
        happening = engine.happen("bond_ended", kind.id, cause or reason, *ends)
        if is_news:
            make_news(engine, happening, kind.notability)
        if matters:
            add_to_stories(engine, happening, (source, target))
        if affects_feelings:
            _apply_results(engine, bond, happening, leaver)


def _cause(engine: Engine, kind: BondType, who: Character, other: Character) -> str:
    """The first of the bond's `endings` that holds. Few bonds end, so these compile lazily."""
    pair = pair_of(engine, who, other)
    for cause, ending in kind.endings.items():
        holds = engine.rules.condition(ending.when)
        if holds is None or holds(pair.values, pair, engine):
            return cause
    return ""


def _make_records(engine: Engine, a: Character, b: Character) -> None:
    """Stores both pairs, since only a stored pair emits signals and counts for reputation."""
    edit(engine, pair_of(engine, a, b))
    edit(engine, pair_of(engine, b, a))


def _end_including(
    engine: Engine,
    part: Link,
    reason: str,
    leaver: Character | None,
    quiet: bool,
    by: Character | None,
) -> bool:
    """Ends the bonds that include this one. True if a life story tells of one of them."""
    source, kind, target = part
    including = [b for b in bonds_between(engine, source, target) if b[1].id in kind.part_of]
    for each in including:
        end(engine, each, reason, leaver, quiet, by)
    return any(each.in_stories for _, each, _ in including)


def _is_news(engine: Engine, source: Character, kind: BondType, target: Character) -> bool:
    return weight_of(kind.notability, source, target) > engine.news.floor and engine.has_begun()


def _apply_results(
    engine: Engine, bond: Link, happening: Happening, leaver: Character | None
) -> None:
    source, kind, target = bond
    for who, toward in (source, target), (target, source):
        pair = pair_of(engine, who, toward)
        if kind.after:
            apply_effects(Action(engine, pair, kind.after, happening, mirrored=who is target))
        if kind.left and toward is leaver:
            apply_effects(Action(engine, pair, kind.left, happening))
