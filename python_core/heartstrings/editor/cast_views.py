"""The cast as a table, as a matrix of tastes, and as a family tree."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from heartstrings.editor.cast_sheet import Merged
from heartstrings.editor.cast_sheet.cells import from_cell, to_cell, unguarded
from heartstrings.editor.cast_sheet.merging import Change, columns_of
from heartstrings.editor.cast_sheet.reading import heading
from heartstrings.editor.cast_sheet.spelling import Spelling
from heartstrings.editor.cast_sheet.tables import CAST
from heartstrings.editor.people import names_of
from heartstrings.editor.shapes import shape_at, value_shape
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import Keys, dig
from heartstrings.engine.compiled.effect import rough_size
from heartstrings.engine.deeds.gifts import while_giving
from heartstrings.engine.pairs.records import find_pair
from heartstrings.errors import HeartstringsError
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.documents import entries_at
from heartstrings.rules.names import PLAYER
from heartstrings.rules.phrases import in_words
from heartstrings.rules.tables.cast import Character
from heartstrings.world import World

MAX_ROWS = 200


def cast_table(stack: Stack, search: str, chosen: str) -> dict[str, Any]:
    """A row of cells, as in the CSV file, for `chosen` and each character who matches `search`."""
    cast = {
        id: {key: value for key, value in entry.items() if key in Character.model_fields}
        for id, entry in entries_at(stack.document, CAST).items()
    }
    shapes = {
        keys: shape_at((CAST, "", *keys))
        for keys in columns_of(cast, stack.names)
        if keys[0] != "tastes"
    }

    def rows(ids: Iterable[str], search: str = "") -> Iterator[dict[str, Any]]:
        for id in ids:
            cells = [_cell(dig(cast[id], keys), shape) for keys, shape in shapes.items()]
            if search.casefold() in " ".join([id, *cells]).casefold():
                own = [each for each in stack.problems if each.path[:2] == (CAST, id)]
                problems = [
                    "\n".join(p.message for p in own if p.path[2 : 2 + len(keys)] == keys)
                    for keys in shapes
                ]
                yield {"id": id, "cells": cells, "problems": problems}

    shown = list(islice(rows(cast, search), MAX_ROWS))
    shown += rows(({chosen} & cast.keys()) - {row["id"] for row in shown})
    columns = [
        {
            "keys": keys,
            "title": heading(keys) if keys[1:] else in_words(str(keys[0])),
            "help": shape_at((CAST, "", keys[0])).get("description", ""),
        }
        for keys in shapes
    ]
    return {"columns": columns, "rows": shown, "total": len(cast)}


def _cell(value: Any, shape: dict[str, Any]) -> str:
    if isinstance(value, list):  # Rules with mistakes may have anything in one.
        value = [str(each) for each in value]
    return unguarded(to_cell(value, shape))


def cell_value(stack: Stack, path: Keys, text: str) -> Any:
    """What a text that is typed into a cell means, as in an import. `ABSENT` clears it."""
    try:
        return Spelling(stack).value(path[2:], from_cell(text, value_shape(path, stack.names)))
    except ValueError as error:
        raise HeartstringsError(f"{path[1]}, {heading(path[2:])}: {error}") from None


def import_preview(merged: Merged) -> dict[str, Any]:
    """All that an import would do. What needs a second look is in `warnings`."""

    def lines(characters: dict[str, list[Change]]) -> list[tuple[str, str]]:
        return [
            (f"Row {merged.rows[id]}, {id}", " · ".join(map(_worded, cells)))
            for id, cells in characters.items()
        ]

    warnings = list(merged.doubts)
    emptied = Counter(column for c in merged.changed.values() for column, _, new in c if not new)
    if emptied:
        counts = ", ".join(f"{column} ({count})" for column, count in emptied.items())
        warnings.append(f"Empty cells will remove values: {counts}.")
    if merged.passed_over:
        warnings.append(f"These columns are not imported: {', '.join(merged.passed_over)}.")
    return {
        "total": merged.total(),
        "warnings": warnings,
        "changed": lines(merged.changed),
        "added": lines(merged.added),
    }


def _worded(change: Change) -> str:
    column, old, new = change
    return f"{column}: {old} → {new or '(removed)'}" if old else f"{column}: {new}"


def gift_matrix(world: World, search: str) -> dict[str, Any]:
    """Each character's taste for each item, and whether it is their own for that very item.

    `search` narrows down the characters if it matches any, and the items likewise.
    """
    rules = world.rules
    names = names_of(rules)
    labels = {id: str(world.label("item", id)) for id in rules.items} if rules.tastes else {}
    people, items = _matching(names, search)[:MAX_ROWS], _matching(labels, search)
    scores = _taste_scores(world, next(iter(names), ""))
    return {
        "items": [(id, labels[id]) for id in items],
        "tastes": {id: (str(world.label("taste", id)), scores[id]) for id in rules.tastes},
        "rows": [
            {
                "id": who,
                "name": names[who],
                "cells": [
                    (world.taste(item, who), item in rules.characters[who].tastes) for item in items
                ],
            }
            for who in people
        ],
        "total": len(names),
    }


def _matching(names: dict[str, str], search: str) -> list[str]:
    return [id for id in names if search.casefold() in f"{id} {names[id]}".casefold()] or [*names]


def _taste_scores(world: World, who: str) -> dict[str, float]:
    """Each taste's score, from −1 for the worst to 1 for the best. Formulas are tried on `who`."""
    rules, sums = world.rules, {}
    for id, taste in rules.tastes.items():
        effects = dict(taste).get("effects") or dict(rules.gifts).get("effects", {})
        item = next((item for item in rules.items if who and world.taste(item, who) == id), "")
        sums[id] = sum(
            _amount(world, amount, item, who) * rules.dimensions[name].sign
            for name, amount in effects.items()
        )
    return {id: each / (max(map(abs, sums.values())) or 1) for id, each in sums.items()}


def _amount(world: World, amount: int | str, item: str, who: str) -> float:
    if isinstance(amount, int) or not item:
        return rough_size(amount)
    engine, pair = world._engine, find_pair(world._engine, who, PLAYER)
    formula = Compiler(engine.rules.names).formula(amount)
    return while_giving(
        lambda *_: formula(pair.values, pair, engine), engine, engine.rules.gifts[item]
    )


def family(world: World, who: str, search: str) -> dict[str, Any]:
    """The cast to choose from, and someone's family on the first morning."""
    names = names_of(world.rules, players=True)
    listed = _matching(names, search)[:MAX_ROWS]
    if who not in names:
        who = next((id for id in listed if world.family(id)), listed[0] if listed else "")
    return {
        "who": who,
        "rows": [(id, names[id]) for id in listed],
        "total": len(names),
        "people": [
            replace(each, name=str(each.name), label=str(each.label))
            for each in (world.family_tree(who, None) if who else ())
        ],
    }
