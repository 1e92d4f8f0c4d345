"""Ids that a game may make up, and that look like typos."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.game_values import game_values
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.written import Use, is_in_a_preset, plans_in, tables_in
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.errors import unknown
from heartstrings.rules import Rules
from heartstrings.rules.names import MAX_SUGGESTIONS
from heartstrings.rules.tables.cast import Stop

_SERIAL = re.compile(r"\d+|(?<=[_ -])\w$")


def doubtful_ids(subject: Subject) -> Iterator[Lint]:
    """Finds likely typos in free-form ids, both in conditions and in results."""
    yield from _unset_flags(subject)
    for kind, (described, given, cure) in _free_ids(subject.rules).items():
        yield from _near_misses(kind, described, given, subject.tested[kind], cure)
    for kind, known, given, cure in _given_ids(subject):
        yield from _stray_ids(kind, known, given, cure)


def _unset_flags(subject: Subject) -> Iterator[Lint]:
    given = (id for word, id in game_values(subject.compiled).given if word == "flag")
    known, tested = dict.fromkeys(sorted({*subject.rules.flags, *given})), subject.tested["flag"]
    cure = "It is tested here, but never set. If the game sets it, list it under [flags]."
    unset = (use for use in dict.fromkeys(tested) if use[1] not in known)
    for count, (path, flag) in enumerate(unset):
        nearby = known if count < MAX_SUGGESTIONS else ()
        yield "unset-flag", path, f"{unknown('flag', flag, nearby)} {cure}"


def _free_ids(rules: Rules) -> dict[str, tuple[list[str], list[Use], str]]:
    """For each kind that a game may make up: the ids described, those used, and how to add one."""
    cast, crowd = rules.characters, rules.crowd
    tags = [(("characters", id, "tags"), tag) for id, rule in cast.items() for tag in rule.tags]
    kinds = {
        "location": ([*rules.locations, *crowd.locations], [*locations_in(rules)], "[locations]"),
        "faction": ([*rules.factions, *crowd.factions], [*_factions(rules)], "[factions]"),
        "character id": ([*rules.names.of("character")], [], "[characters]"),
        "character tag": ([*crowd.tags], list[Use](tags), "a character's tags, or the crowd's"),
    }
    if not rules.traits:
        traits = [(("characters", id, "traits"), t) for id, r in cast.items() for t in r.traits]
        kinds["trait"] = [], list[Use](traits), "a character's traits"
    return kinds


def _near_misses(
    kind: str, described: list[str], given: Iterable[Use], tested: list[Use], cure: str
) -> Iterator[Lint]:
    """Each id that is one typo from a declared or more common id.

    An id that appears only in conditions is more surely a mistake, so any close match counts.
    """
    uses = [use for use in given if use[1]]
    weights = Counter(id for _, id in uses)
    weights.update(dict.fromkeys(described, len(uses) + 2))
    one_typo_from = _typo_finder(weights)
    doubtful = (use for use in dict.fromkeys(chain(tested, uses)) if weights[use[1]] < 2)
    for count, (path, id) in enumerate(doubtful):
        near = one_typo_from(id)
        if not weights[id] and count < MAX_SUGGESTIONS:
            near += get_close_matches(id, weights, 1, cutoff=0.75)
        for other in near:
            if weights[other] > weights[id] and _SERIAL.sub("", other) != _SERIAL.sub("", id):
                message = f'the {kind} "{id}": did you mean "{other}"? If not, add it to {cure}.'
                yield "near-miss", path, message
                break


def _given_ids(subject: Subject) -> Iterator[tuple[str, list[str], list[Use], str]]:
    """For each kind of id that needs no declaration: those read, those given, and the fix."""
    rules, results, sets = subject.rules, subject.results, list(subject.assignments("sets"))

    def tested(*kinds: str) -> list[str]:
        return [id for kind in kinds for _, id in subject.tested[kind]]

    flags = [(each.path, each.id) for each in sets if not each.whose]
    yield "flag", [*rules.flags, *tested("flag")], flags, "list it under [flags]"
    memories = [((*path, "memory"), vars(each)["memory"]) for path, each in results]
    yield "memory", [*rules.memories, *tested("memory")], memories, "list it under [memories]"
    apart = "make the two less alike"
    yield "signal", [], [((*path, "emits"), vars(each)["emits"]) for path, each in results], apart
    tables = list(tables_in(rules))
    read = tested("tag", "item tag", "deed", "happening", "thing to count")
    for _, table in tables:
        for key in "approves", "tastes", "gains", "losses", "inclinations", "kept_by":
            read += vars(table).get(key, ())
    tags: dict[object, list[Use]] = defaultdict(list)
    for path, table in tables:
        if path and path[0] not in ("characters", "crowd"):
            group = path[0] if path[0] in ("items", "barks", "storylets") and not path[2:] else ""
            tags[group] += [((*path, "tags"), tag) for tag in vars(table).get("tags", ())]
    yield from (("tag", read, uses, apart) for uses in tags.values())
    for key in "spot", "doing":
        stops = [((*p, key), getattr(each, key)) for p, each in tables if isinstance(each, Stop)]
        yield key, [], stops, apart
    genders: list[Use] = [
        (("characters", id, "gender"), c.gender) for id, c in rules.characters.items()
    ]
    yield "gender", [*rules.crowd.genders, *tested("gender")], genders, apart
    compared = defaultdict(list)
    for _, stored, _, other in subject.comparisons():
        if isinstance(other, ast.Constant) and isinstance(other.value, str):
            compared[stored].append(other.value)
    for stored, texts in compared.items():
        uses = [(each.path, each.value) for each in sets if each.key == stored]
        for id, each in rules.characters.items() if stored[0] == ATTRIBUTE else ():
            uses.append(
                (("characters", id, "attributes", stored[1]), each.attributes.get(stored[1]))
            )
        yield "value", texts, [use for use in uses if isinstance(use[1], str)], apart


def _stray_ids(kind: str, known: list[str], given: list[Use], cure: str) -> Iterator[Lint]:
    """Each id that nothing reads, and that is one typo from one that is read or more in use."""
    weights = Counter(id for _, id in given if id)
    weights.update(dict.fromkeys(known, len(given) + 2))
    one_typo_from = _typo_finder(weights)
    for path, id in given:
        if not id or id in known or (weights[id] > 1 and kind not in ("flag", "memory")):
            continue
        near = one_typo_from(id)
        meant = [each for each in near if weights[each] > weights[id] and _is_a_typo(id, each)]
        if meant and not is_in_a_preset(path, id):
            message = f'the {kind} "{id}": did you mean "{meant[0]}"? If not, {cure}.'
            yield "near-miss", path, message


def _is_a_typo(id: str, meant: str) -> bool:
    """Short words with one letter changed, such as "fish" and "dish", are mostly two words."""
    is_two_words = len(id) == len(meant) < 6 and sorted(id.casefold()) != sorted(meant.casefold())
    return not is_two_words and _SERIAL.sub("", id) != _SERIAL.sub("", meant)


def _typo_finder(ids: Iterable[str]) -> Callable[[str], list[str]]:
    """Makes a function that lists which of `ids` are at most one typo from its argument."""
    alike = defaultdict(set)
    for id in ids:
        for variant in _variants(id):
            alike[variant].add(id)
    return lambda id: sorted({other for variant in _variants(id) for other in alike[variant]})


def _variants(id: str) -> set[str]:
    """Ids share a variant if only case differs, or a letter is added, lost, changed or moved."""
    plain = id.casefold()
    return {plain, *(plain[:at] + plain[at + 1 :] for at in range(len(plain)) if len(plain) > 3)}


def locations_in(rules: Rules) -> Iterator[Use]:
    """Each location that the cast and their schedules name."""
    for name, character in rules.characters.items():
        yield ("characters", name, "home"), character.home
        yield ("characters", name, "location"), character.location
    for name, schedule in rules.schedules.items():
        for path, stops in plans_in(name, schedule):
            for index, stop in enumerate(stops):
                yield (*path, index, "location"), stop.location


def _factions(rules: Rules) -> Iterator[Use]:
    for name, character in rules.characters.items():
        yield ("characters", name, "faction"), character.faction
        yield from ((("characters", name, "leads"), each) for each in character.leads)
