"""`was`: the ids that entries used to have, so that saves can follow a rename."""

from collections.abc import Iterator

from heartstrings.rules.documents import Document, entries_at, list_at, table_at
from heartstrings.rules.names import (
    BARK,
    GIFT,
    PLAYER,
    STORYLET,
    TABLES,
    heard_memory,
    state_memory,
)
from heartstrings.rules.own_entries import CONTENT, PRESET_PREFIX

Renames = dict[str, dict[str, str]]
"""For each kind of id, the new ids by the old."""

_FORMER = "former_"
"""The prefix for a game's deleted entry, when a preset's entry takes its id back."""


def ambiguous_renames(document: Document) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each `was` that could mean two things, with its key path."""
    for path, table in _tables_with_ids(document):
        claimed: dict[str, str] = {}
        for new, old in former_ids_in(table):
            if old in table or (path == ("characters",) and PLAYER in (old, new)):
                problem = f'"{old}" is still in use, so a save\'s "{old}" could be either.'
                advice = f' Remove or disable "{old}", or take it out of this list.'
                if PLAYER in (old, new):
                    problem, advice = f'"{PLAYER}" cannot be renamed.', ""
                yield (*path, new, "was"), problem + advice
            elif claimed.setdefault(old, new) != new:
                yield (*path, new, "was"), f'"{claimed[old]}" was "{old}" too. Keep one of the two.'


def renames_between(saved: Document, current: Document) -> Renames:
    """The renames that a save under the first rules has yet to follow."""
    renames: Renames = {}
    for kind, key in TABLES.items():
        before = saved.get(key, {})
        for new, old in former_ids_in(current.get(key, {})):
            # Of several old ids, the one that the save's rules have is the one in use.
            in_use = old in before or not any(id in before for id in current[key][new]["was"])
            if in_use and _is_yet_to_follow(before, old, new):
                renames.setdefault(kind, {})[old] = new
        for new, entry in current.get(key, {}).items() if key in CONTENT else ():
            old = new.removeprefix(PRESET_PREFIX)  # The game has taken its id for one of its own.
            if new not in before and old in before and _is_same_entry(before[old], entry):
                renames.setdefault(kind, {}).update({old: new, _FORMER + old: old})
            moved = PRESET_PREFIX + new  # Or has given it back.
            if (
                moved not in current[key]
                and moved in before
                and _is_same_entry(before[moved], entry)
            ):
                renames.setdefault(kind, {}).update({moved: new, new: _FORMER + new})
    for name, storylet in entries_at(current, "storylets").items():
        before = saved.get("storylets", {})
        known: Document = next(
            (before[id] for id in (name, *storylet.get("was", ())) if id in before), {}
        )
        for new, old in former_ids_in(storylet.get("choices", {})):
            if _is_yet_to_follow(known.get("choices", {}), old, new):
                renames.setdefault(f"{name} choice", {})[old] = new
    if counters := _counters(saved, current, renames):
        renames["counter"] = counters
    if groups := renames.get("location", {}) | renames.get("faction", {}):
        renames["group"] = groups
    for kind, memory in ("state", state_memory), ("activity", heard_memory):
        for old, new in renames.get(kind, {}).items():
            renames.setdefault("memory", {})[memory(old)] = memory(new)
    return renames


def _is_yet_to_follow(before: Document, old: str, new: str) -> bool:
    """A `was` may come a patch late, when the old id's data lies dormant."""
    return new not in before or old not in (*before, *list_at(table_at(before, new), "was"))


def _counters(saved: Document, current: Document, renames: Renames) -> dict[str, str]:
    """The new names under which limits count activities, items, barks and choices."""
    kinds = {"activity": "", "item": GIFT, "bark": BARK}.items()
    found = {pre + a: pre + b for kind, pre in kinds for a, b in renames.get(kind, {}).items()}
    storylets = {id: id for id in table_at(current, "storylets")} | renames.get("storylet", {})
    for old, new in storylets.items() if renames else ():
        known = (table_at(saved, "storylets", old), table_at(current, "storylets", new))
        choices = {id: id for each in known for id in table_at(each, "choices")}
        for choice, new_choice in (choices | renames.get(f"{new} choice", {})).items():
            if (old, choice) != (new, new_choice):
                found[f"{STORYLET}{old}:{choice}"] = f"{STORYLET}{new}:{new_choice}"
    return found


def passed_over(kind: str, old: str, new: str) -> str:
    """What a load reports of a rename that would merge two things."""
    return f'The save has the {kind} "{new}" already, so "{old}" is not renamed to it.'


def _is_same_entry(a: Document, b: Document) -> bool:
    return all(a.get(key) == b.get(key) for key in ("text", "lines", "effects", "kept_by"))


def _tables_with_ids(document: Document) -> Iterator[tuple[tuple[str, ...], Document]]:
    paths: list[tuple[str, ...]] = [(key,) for key in TABLES.values()]
    for name in table_at(document, "dimensions"):
        paths += [("dimensions", name, "bands"), ("dimensions", name, "caps")]
    paths += [("storylets", name, "choices") for name in table_at(document, "storylets")]
    return ((path, table_at(document, *path)) for path in (*paths, ("companion", "tiers")))


def former_ids_in(table: Document) -> Iterator[tuple[str, str]]:
    """Each entry's id, with each id in its `was`."""
    for name, entry in entries_at(table).items():
        yield from ((name, old) for old in list_at(entry, "was") if isinstance(old, str))
