"""What a mod may not change in a game's rules. Above all, it may not open romance to a child."""

from collections.abc import Iterator

from heartstrings.rules.documents import Document, entries_at, table_at
from heartstrings.rules.hidden_words import words_hidden_by
from heartstrings.rules.life_stages import stages_in
from heartstrings.rules.mistakes import Mistake
from heartstrings.rules.own_entries import PRESET_PREFIX
from heartstrings.rules.renames import former_ids_in


def forbidden_changes(before: Document, after: Document) -> Iterator[Mistake]:
    """Each forbidden change, given the merged rules without a mod and with it."""
    yield from _children_made_adults(before, after)
    yield from _romance_unmarked(before, after, ())
    added = (id for id in table_at(after, "dimensions") if id not in table_at(before, "dimensions"))
    for id in words_hidden_by(added):
        yield ("dimensions", id), "would hide a word of the game's conditions. Choose another id."


def _children_made_adults(before: Document, after: Document) -> Iterator[Mistake]:
    minor_ages = stages_in(before).minor_ages
    if lifted := minor_ages - stages_in(after).minor_ages:
        youngest = min(each or 0 for each in lifted)
        yield ("life_stages",), f"a mod cannot make an adult of someone who is {youngest}."
    ageing = [table_at(each, "life").get("ageing") is True for each in (before, after)]
    starts_ageing = ageing == [False, True]
    for id, old, new in _same_entries(before.get("characters"), after.get("characters")):
        old_age, age = old.get("age"), new.get("age")
        was_child = type(old_age) is int and old_age in minor_ages
        if was_child and starts_ageing:
            yield ("life", "ageing"), f'a mod cannot start it, which makes an adult of "{id}".'
        if was_child and not (type(age) is int and age in minor_ages):
            message = f"is {old_age} in the game, and a mod cannot make an adult of a child."
            yield ("characters", id, "age"), message


def _romance_unmarked(before: object, after: object, path: tuple[str, ...]) -> Iterator[Mistake]:
    """Where `romantic` is left out, the effects decide, and false would overrule them."""
    for id, old, new in _same_entries(before, after):
        marked, now = old.get("romantic"), new.get("romantic")
        if (marked is True and now is not True) or (marked is None and now is False):
            yield (*path, id, "romantic"), "a mod cannot switch this off: it keeps children out."
        if old != new:
            yield from _romance_unmarked(old, new, (*path, id))


def _same_entries(before: object, after: object) -> Iterator[tuple[str, Document, Document]]:
    """Each entry that two tables share, by its id or its `was`: its id now, and both versions."""
    old, new = entries_at(before), entries_at(after)
    for id, old_id in (*((id, id) for id in new), *former_ids_in(new)):
        if old_id in old:
            if PRESET_PREFIX + id in new and PRESET_PREFIX + id not in old:  # It has made way.
                id = PRESET_PREFIX + id
            yield id, old[old_id], new[id]
