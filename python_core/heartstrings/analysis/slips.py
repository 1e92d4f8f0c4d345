"""What loads, but is most likely not what was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from heartstrings.analysis.lines import KeyPath
from heartstrings.analysis.proofs.logic import Logic, mentions
from heartstrings.analysis.proofs.means import flags_set_by
from heartstrings.analysis.proofs.reach import widest
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.errors import unknown
from heartstrings.relationships.book import Book
from heartstrings.rules import Rules
from heartstrings.rules.tables.fields import Table

Slip = tuple[str, KeyPath, str]
"""A code, a key path and a message."""

Use = tuple[KeyPath, str]

_SERIAL = re.compile(r"\d+|(?<=[_ -])\w$")
_TESTED = {
    "location": re.compile(r"""\blocation\s*(?:[=!]=|(?:not\s+)?in)\s*([\[(].*?[\])]|\S+)"""),
    "faction": re.compile(
        r"""\b(?:faction\s*(?:[=!]=|(?:not\s+)?in)|leads)\s*([\[(].*?[\])]|\S+)"""
    ),
}
_QUOTED = re.compile(r"""(["'])(.+?)\1""")


def slips(logic: Logic, book: Book) -> Iterator[Slip]:
    """Every slip."""
    rules = book.rules
    conditions = list(_conditions(rules, ()))
    yield from _unset_flags(book, conditions)
    yield from _idle_chances(logic, book)
    places, sides = (
        [*rules.locations, *rules.crowd.locations],
        [*rules.factions, *rules.crowd.factions],
    )
    yield from _near_misses("location", places, _locations(rules), conditions)
    yield from _near_misses("faction", sides, _factions(rules), conditions)
    gossip = rules.town.gossip
    if gossip and gossip.steps and not any(bond.friendly for bond in rules.bonds.values()):
        message = (
            "word cannot travel: no bond has friendly = true. For witnesses only, set steps = 0."
        )
        yield "idle-gossip", ("town", "gossip"), message


def _unset_flags(book: Book, conditions: list[Use]) -> Iterator[Slip]:
    known = {*book.rules.flags, *flags_set_by(book)}
    for path, text in conditions:
        for word, flag in sorted(mentions(book.rules, text)):
            if word == "flag" and flag not in known:
                cure = (
                    "It is tested here, but never set. If the game sets it, list it under [flags]."
                )
                yield "unset-flag", path, f"{unknown('flag', flag, sorted(known))} {cure}"


def _idle_chances(logic: Logic, book: Book) -> Iterator[Slip]:
    for name, rule in book.rules.activities.items():
        if isinstance(rule.chance, str):
            if not can_hold(logic.under_one(rule.chance), lambda each: widest(book, each)):
                message = "is always 1 or more. A chance runs from 0 to 1, so 60% is 0.6."
                yield "idle-chance", ("activities", name, "chance"), message
        elif rule.backfire and book.activities[name].chance is None:
            message = "never happens: give the activity a chance below 1."
            yield "idle-chance", ("activities", name, "backfire"), message


def _near_misses(
    kind: str, described: list[str], given: Iterable[Use], conditions: list[Use]
) -> Iterator[Slip]:
    """Each id that is one slip of the finger from one that is described, or more in use."""
    uses = [use for use in given if use[1]]
    weights = Counter(id for _, id in uses)
    weights.update(dict.fromkeys(described, len(uses) + 2))
    for path, text in conditions:
        uses += [
            (path, id) for ids in _TESTED[kind].findall(text) for _, id in _QUOTED.findall(ids)
        ]
    alike = defaultdict(set)
    for id in weights:
        for shape in _shapes(id):
            alike[shape].add(id)
    for path, id in dict.fromkeys(use for use in uses if weights[use[1]] < 2):
        near = {other for shape in _shapes(id) for other in alike[shape]}
        for other in sorted(near):
            if weights[other] > weights[id] and _SERIAL.sub("", other) != _SERIAL.sub("", id):
                cure = f"If not, describe it under [{kind}s]."
                yield "near-miss", path, f'the {kind} "{id}": did you mean "{other}"? {cure}'
                break


def _shapes(id: str) -> set[str]:
    """Ids share a shape if only case differs, or a letter is added, lost, changed or moved."""
    plain = id.casefold()
    return {plain, *(plain[:at] + plain[at + 1 :] for at in range(len(plain)) if len(plain) > 3)}


def _locations(rules: Rules) -> Iterator[Use]:
    for name, character in rules.characters.items():
        yield ("characters", name, "home"), character.home
        yield ("characters", name, "location"), character.location
    for name, schedule in rules.schedules.items():
        for index, stop in enumerate(schedule.stops):
            yield ("schedules", name, "stops", index, "location"), stop.location


def _factions(rules: Rules) -> Iterator[Use]:
    for name, character in rules.characters.items():
        yield ("characters", name, "faction"), character.faction
        yield from ((("characters", name, "leads"), each) for each in character.leads)
    for name, faction in rules.factions.items():
        yield from ((("factions", name, "feels", each), each) for each in faction.feels)


def _conditions(value: object, path: KeyPath) -> Iterator[Use]:
    """Every condition and formula in the rules, by the mark that the schema gives its field."""
    if isinstance(value, Table):
        for name, field in type(value).model_fields.items():
            inner = getattr(value, name)
            marks = [each.marks() for each in field.metadata if hasattr(each, "marks")]
            if any("x-condition" in each for each in marks):
                yield (*path, name), str(inner)
            else:
                yield from _conditions(inner, (*path, name))
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _conditions(inner, (*path, key))
