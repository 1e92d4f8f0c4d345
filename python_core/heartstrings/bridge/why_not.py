"""Why a storylet, bark, activity, gift or state is not ready, part by part, for a designer."""

import ast
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice

from heartstrings.engine.compiled.activity import Activity, Roles
from heartstrings.engine.deeds.gifts import while_giving
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.engine.pairs.records import find_pair
from heartstrings.errors import HeartstringsError
from heartstrings.model.pair import Pair
from heartstrings.rules.calendar import clock_face
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.conditions.parser import clauses, dotted_name
from heartstrings.rules.conditions.words import TIME, find_word
from heartstrings.rules.names import NOBODY
from heartstrings.rules.phrases import in_words
from heartstrings.systems.storylets.barks import Bark, BarkSystem, barks_of
from heartstrings.systems.storylets.compiled import Storylet, sequels_of, storylets_of
from heartstrings.systems.storylets.plays import PlayLog
from heartstrings.systems.storylets.scenes import NO_CAST
from heartstrings.systems.storylets.situations import Situation
from heartstrings.world import World

MAX_OF_A_KIND = 100

Part = tuple[str, bool, str]
"""A part of a condition, whether it holds, and what it finds now."""


@dataclass(slots=True)
class Verdict:
    """Whether one thing is ready.

    Attributes:
        group: "Storylets", "Activities", "Gifts", "States" or "Barks".
        id: Its id.
        label: Its name.
        reason: Why it is not ready; "" if it is.
        parts: Each thing that it needs.
    """

    group: str
    id: str
    label: str
    reason: str
    parts: list[Part] = field(default_factory=list)


def verdicts(world: World, who: str, toward: str, search: str) -> list[Verdict]:
    """A verdict on everything between two characters that has `search` in its name or id."""
    engine, rules = world._engine, world.rules
    pair, found = find_pair(engine, who, toward), list[Verdict]()

    def listed(group: str, kind: str, ids: list[str]) -> Iterator[Verdict]:
        labels = (in_words(id) if kind == "bark" else world.label(kind, id) for id in ids)
        everything = (Verdict(group, id, str(x), "") for id, x in zip(ids, labels, strict=True))
        matching = (v for v in everything if search.casefold() in f"{v.id} {v.label}".casefold())
        for verdict in islice(matching, MAX_OF_A_KIND):
            found.append(verdict)
            yield verdict

    storylets = {
        id: e
        for id, e in storylets_of(engine.rules).by_id.items()
        if pair.toward.player or e.toward
    }
    for each in listed("Storylets", "storylet", _own_first(storylets, pair, search)):
        storylet, own = storylets[each.id], pair
        each.reason = str(world.why_not_storylet(each.id, who, toward))
        if storylet.rule.is_alone:
            own = own_pair(engine, pair.toward if NOBODY in storylet.who else pair.who)
            each.reason = "It happens by itself, while its condition and its limits allow"
        each.parts = list(_storylet_parts(engine, own, storylet, each.reason))
    for each in listed("Activities", "activity", world.activities()):
        each.reason = _refusal(world, "why_not", each.id, who, toward)
        each.parts = _parts(engine, pair, rules.activities[each.id].requires)
    for each in listed("Gifts", "item", world.items()):
        each.reason = _refusal(world, "why_not_give", each.id, who, toward)
        each.parts = while_giving(_gift_parts, engine, engine.rules.gifts[each.id], pair)
    for each in listed("States", "state", world.states()):
        each.parts = _parts(
            engine, pair, rules.states[each.id].when, rules.states[each.id].requires
        )
        each.reason = _why_not_state(world, pair, each)
    candidates = cache(partial(engine.system(BarkSystem).candidates, pair))
    barks = {each.id: each for each in barks_of(engine.rules).ranked}
    for each in listed("Barks", "bark", _own_first(barks, pair, search)):
        each.parts = list(_bark_parts(engine, pair, barks[each.id]))
        next_barks = candidates("".join(barks[each.id].tags[:1]))
        each.reason = _why_not_bark(engine, pair, barks[each.id], each.parts, next_barks)
    return found


def _own_first(situations: Mapping[str, Situation], pair: Pair, search: str) -> list[str]:
    """Other characters' storylets or barks would crowd out their own, so those need a search."""
    ids = [id for id, e in situations.items() if search or e.is_for(pair.who) or NOBODY in e.who]
    return sorted(ids, key=lambda id: pair.who.entry not in situations[id].who)


def _refusal(world: World, call: str, id: str, who: str, toward: str) -> str:
    try:
        return str(getattr(world, call)(id, who, toward))
    except HeartstringsError as error:  # Such as an activity that is done to nobody.
        return str(error)


def _why_not_state(world: World, pair: Pair, verdict: Verdict) -> str:
    if verdict.id == pair.state:
        return ""
    if failing := [text for text, holds, _ in verdict.parts if not holds]:
        return "Needs " + " and ".join(failing)
    now, ranked = world.label("state", pair.state), world.states()
    is_outranked = ranked.index(pair.state) < ranked.index(verdict.id)
    return f"{now} has a higher priority" if is_outranked else "Ruled out for these two"


def _why_not_bark(
    engine: Engine, pair: Pair, bark: Bark, parts: list[Part], next_barks: Collection[Bark]
) -> str:
    if bark in next_barks:
        return ""
    if not bark.is_for(pair.who):
        return "It is someone else's"
    if not barks_of(engine.rules).open_to(pair.who, pair.toward) & bark.bit:
        return "Players, infants and those who are away don't say it"
    if failing := [text for text, holds, _ in _parts(engine, pair, bark.when) if not holds]:
        return "Needs " + " and ".join(failing)
    if bark.romantic and (refusal := why_no_courting(engine, pair.who, pair.toward)):
        return str(refusal)
    if engine.system(BarkSystem).is_limited(pair, bark):
        return "On cooldown"
    if not all(holds for _, holds, _ in parts):
        return str(NO_CAST())
    if bark.filler and bark.speaks_of_the_dead(engine, pair):
        return "It is a filler, and would speak of the dead"
    first = next(each for each in next_barks if not each.filler)
    if first.rank <= bark.rank:
        return f"“{in_words(first.id)}” is no filler, and has not been said today"
    why = (
        "has a higher priority" if first.rule.priority > bark.rule.priority else "is more specific"
    )
    return f"“{in_words(first.id)}” {why}"


def _gift_parts(engine: Engine, gift: Activity, pair: Pair) -> list[Part]:
    return _parts(engine, pair, *gift.requires)


def _bark_parts(engine: Engine, pair: Pair, bark: Bark) -> Iterator[Part]:
    if bark.who:
        yield f"It is said by {_names(engine, bark.rule.who)}", bark.is_for(pair.who), ""
    yield from _parts(engine, pair, bark.when)
    yield from _role_parts(bark.rule.cast, bark.cast.fill(engine, pair))


def _storylet_parts(engine: Engine, pair: Pair, storylet: Storylet, reason: str) -> Iterator[Part]:
    rules = engine.rules
    if storylet.who - {NOBODY}:
        owners = _names(engine, storylet.rule.who)
        yield f"It is played with {owners}", storylet.is_for(pair.who), ""
    if storylet.chained:
        earlier = [id for id, r in rules.tables.storylets.items() if storylet.id in sequels_of(r)]
        names = " or ".join(f"“{rules.label('storylet', id)}”" for id in earlier)
        is_led_to = engine.system(PlayLog).sequel_cast(storylet, pair.who, pair.toward) is not None
        yield f"It follows {names or 'a storylet, but none leads to it'}", is_led_to, ""
    yield from _parts(engine, pair, storylet.when)
    if storylet.cast.names:
        cast = None if reason == NO_CAST() else storylet.cast.fill(engine, pair)
        yield from _role_parts(storylet.rule.cast, cast)


def _role_parts(roles: Mapping[str, str], cast: Roles | None) -> Iterator[Part]:
    for role, condition in roles.items():
        text = f"Someone is the {role}: {condition}".removesuffix(": ")
        yield text, cast is not None, cast[role].name if cast else "nobody fits"


def _names(engine: Engine, ids: list[str]) -> str:
    return " or ".join(found.name if (found := engine.cast.get(id)) else id for id in ids)


def _parts(engine: Engine, pair: Pair, *conditions: str) -> list[Part]:
    return [
        (
            ast.unparse(node),
            engine.rules.part(node, ())(pair.values, pair, engine),
            _finding(engine, pair, node.left) if isinstance(node, ast.Compare) else "",
        )
        for text in conditions
        for node in clauses(text)
    ]


def _finding(engine: Engine, pair: Pair, node: ast.expr) -> str:
    """What the left side of a comparison is now."""
    if isinstance(node, ast.Constant):
        return ""
    with suppress(ValueError):  # It is only a part of something, such as a list.
        found = Compiler(engine.rules.names).value(node)(pair.values, pair, engine)
        name = dotted_name(node)
        word = None if name in engine.rules.dimension else find_word(name)[0]
        if word and word.holds == TIME and isinstance(found, int):
            return f"now {clock_face(found)}"
        if isinstance(found, str):
            return f"now {found!r}"
        return f"now {round(found, 3) if isinstance(found, float) else found}".lower()
    return ""
