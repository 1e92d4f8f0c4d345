"""Writes the cast as a sheet, and merges a sheet into the texts of the rules."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from heartstrings.editor import rewriting
from heartstrings.editor.cast_sheet.cells import from_cell, guarded, to_cell, unguarded
from heartstrings.editor.cast_sheet.reading import ID, TABLE_DEPTHS, Row, heading, read_rows
from heartstrings.editor.cast_sheet.spelling import Spelling
from heartstrings.editor.shapes import Shape, shape_at
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import ABSENT, Keys, differences, dig, with_value
from heartstrings.errors import HeartstringsError, Problem, RulesError
from heartstrings.rules import Rules
from heartstrings.rules.documents import table_at
from heartstrings.rules.layers import MAX_FILE_BYTES, Layer
from heartstrings.rules.tables.cast import Character
from heartstrings.world import World

CAST = "characters"

_ALWAYS = (
    *("name", "age", "gender", "pronouns", "attracted_to", "birthday", "parents"),
    *("home", "faction", "traits", "tags"),
)
_MAX_MISTAKES = 20
# What people, and spreadsheets in their own language, call a row that sums up the others.
_TOTALS = re.compile(
    r"(?:(?:grand|sub)[ _-]?)?(?:totals?|sum|count|average|avg|mean|summe|gesamt(?:ergebnis)?"
    r"|ergebnis|somme|suma|soma|totale|totaal|razem|итого|всего|合計|合计|总计|集計|합계)[\W\d_]*",
    re.IGNORECASE,
)

Entry = dict[str, Any]


@dataclass(slots=True)
class Merged:
    """The result of an import.

    Attributes:
        texts: The new text of each of the game's files.
        added: The ids of the new characters.
        changed: For each other character who is different, the columns in which they are.
        passed_over: The headings that are no key of a character.
    """

    texts: dict[str, str]
    added: list[str]
    changed: dict[str, list[str]]
    passed_over: list[str]

    def lines(self) -> list[str]:
        """One for each character who is added or changed."""
        changed = (f"{id}: {', '.join(columns)}" for id, columns in self.changed.items())
        return [*(f"{id}: added" for id in self.added), *changed]

    def total(self) -> str:
        """How many those are."""
        return f"{len(self.added)} added and {len(self.changed)} changed."


def export_cast(rules: Rules) -> bytes:
    """The cast as CSV, with a BOM so that Excel reads it as UTF-8."""
    cast: dict[str, Entry] = rules.document.get(CAST, {})
    columns = columns_of(cast)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([ID, *map(heading, columns)])
    for id, entry in cast.items():
        writer.writerow([guarded(id), *(to_cell(dig(entry, k), _shape(k)) for k in columns)])
    return text.getvalue().encode("utf-8-sig")


def columns_of(cast: Mapping[str, Entry]) -> list[Keys]:
    """The keys of the usual columns, and of any other that someone has a value in."""
    in_use = {keys for entry in cast.values() for keys in _leaves(entry)}
    order = list(dict.fromkeys([*_ALWAYS, *Character.model_fields]))
    return sorted(in_use | {(key,) for key in _ALWAYS}, key=lambda k: (order.index(str(k[0])), k))


def merge_sheet(sheet: bytes, stack: Stack, texts: Mapping[str, str]) -> Merged:
    """Merges by id. An empty cell takes a key out; a row or a column that is missing does not.

    Raises:
        HeartstringsError: With the row and the cause of each mistake.
    """
    rows, passed_over = read_rows(sheet)
    cast = table_at(stack.document, CAST)
    mistakes = list(_id_mistakes(rows, cast, stack))
    spelling = Spelling(stack, [row.id for row in rows])
    entries = {row.id: _entry(row, cast.get(row.id, {}), spelling, mistakes) for row in rows}
    _refuse(mistakes)
    changes = [
        (keys, dig(entries, keys[1:]))
        for id, entry in entries.items()
        for keys in differences(cast.get(id, ABSENT), entry, (CAST, id))
    ]
    by_file: dict[str, list[tuple[Keys, Any]]] = {}
    for keys, value in changes:
        for layer in stack.own_holders(keys) if value is ABSENT else [stack.file_for(keys)]:
            by_file.setdefault(layer.file, []).append((keys, value))
    _refuse(list(_rules_mistakes(stack, by_file, {row.id: row.number for row in rows})))
    merged = Merged(dict(texts), [id for id in entries if id not in cast], {}, passed_over)
    for file, own in by_file.items():
        merged.texts[file] = rewriting.put_all(texts[file], own)
        if len(merged.texts[file].encode()) > MAX_FILE_BYTES:
            raise HeartstringsError(f"{file} would pass the limit of {MAX_FILE_BYTES:,} bytes.")
    for keys, _ in changes:
        if keys[2:]:
            merged.changed.setdefault(str(keys[1]), []).append(heading(keys[2:]))
    return merged


@cache
def _shape(keys: Keys) -> Shape:
    return shape_at((CAST, ID, *keys))


def _leaves(table: Entry, path: Keys = ()) -> Iterator[Keys]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key)


def _id_mistakes(rows: list[Row], cast: Mapping[str, Any], stack: Stack) -> Iterator[str]:
    first: dict[str, int] = {}
    by_case = {id.casefold(): id for id in cast}
    for row in rows:
        id, is_new = row.id, row.id not in cast
        if not id:
            yield f"row {row.number}: has no id."
        elif first.setdefault(id, row.number) != row.number:
            yield f'row {row.number}: "{id}" is in row {first[id]} too.'
        elif is_new and (meant := by_case.get(id.casefold())):
            yield f'row {row.number}: the rules have no "{id}". Did you mean "{meant}"?'
        elif is_new and (layer := stack.disabler((CAST, id))):
            yield f'row {row.number}: {layer.file} has disabled "{id}".'
        elif is_new and (label := _totals_label(row)):
            yield f'row {row.number}: "{label}" looks like a total. Delete the row, or add a name.'
        elif (
            is_new
            and not id.isidentifier()
            and not id.isalnum()
            and not any(cell and cell.strip() for cell in row.cells.values())
        ):
            yield f'row {row.number}: "{id[:100]}" looks like a note. Delete it, or add a name.'


def _totals_label(row: Row) -> str:
    """A word such as "Total", if it is the row's id or name and the other is blank or a number."""
    texts = (row.id, unguarded(row.cells.get(("name",)) or ""))
    words = [text for text in texts if text and not text[0].isdigit()]
    return words[0][:100] if len(words) == 1 and _TOTALS.fullmatch(words[0]) else ""


def _entry(row: Row, old: Entry, spelling: Spelling, mistakes: list[str]) -> Entry:
    """A character's table with a row's cells in it. One that says nothing new changes nothing."""
    entry = old
    for written, cell in row.cells.items():
        keys = spelling.keys(written)
        shape, before = _shape(keys), dig(old, keys)
        if unguarded(cell or "") == unguarded(to_cell(before, shape)):
            continue
        try:
            if cell is None:
                raise ValueError("the row stops short of this column. Is the file cut off?")
            value = spelling.value(keys, from_cell(cell, shape))
        except ValueError as error:
            mistakes.append(f"row {row.number}, {heading(keys)}: {error}")
            continue
        if value != before and not (before is ABSENT and value == shape.get("default", ABSENT)):
            entry = with_value(entry, keys, value)
            for length in range(TABLE_DEPTHS.get(str(keys[0]), 0), 0, -1):
                if dig(entry, keys[:length]) == {}:
                    entry = with_value(entry, keys[:length], ABSENT)
    return entry


def _rules_mistakes(
    stack: Stack, by_file: Mapping[str, list[tuple[Keys, Any]]], numbers: Mapping[str, int]
) -> Iterator[str]:
    """Those that the rules would have afterwards, by row where a row is at fault."""
    layers = []
    for layer in stack.layers:
        tables = layer.tables
        for keys, value in by_file.get(layer.file, ()):
            tables = with_value(tables, keys, value)
        layers.append(Layer(layer.file, tables))
    after = Stack.of(layers)
    problems: list[Problem] = after.problems
    try:
        if after.rules:
            World(after.rules, seed=0)  # It tries the starting bonds.
    except RulesError as error:
        problems = error.problems
    for problem in problems:
        table, id, *rest = (*problem.path, "", "")[: max(2, len(problem.path))]
        if table == CAST and isinstance(id, str) and id in numbers:
            column = heading(tuple(key for key in rest if isinstance(key, str))) or ID
            yield f"row {numbers[id]}, {column}: {problem.message}"
        else:
            yield str(problem)


def _refuse(mistakes: list[str]) -> None:
    if mistakes:
        more = [f"And {len(mistakes) - _MAX_MISTAKES} more."] * (len(mistakes) > _MAX_MISTAKES)
        raise HeartstringsError("\n".join([*mistakes[:_MAX_MISTAKES], *more]))
