"""Writes the cast or the items as a sheet, and merges a sheet into the texts of the rules."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from heartstrings.editor import rewriting
from heartstrings.editor.cast_sheet.cells import from_cell, guarded, to_cell, unguarded
from heartstrings.editor.cast_sheet.reading import (
    ID,
    WESTERN,
    Row,
    decode,
    heading,
    read_rows,
)
from heartstrings.editor.cast_sheet.spelling import Spelling
from heartstrings.editor.cast_sheet.tables import CAST, sheet_table
from heartstrings.editor.cast_sheet.totals import odd_rows, totals_label
from heartstrings.editor.shapes import Shape, narrowed, shape_at
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import ABSENT, Keys, differences, dig, with_value
from heartstrings.errors import HeartstringsError, Problem, RulesError
from heartstrings.rules import Rules
from heartstrings.rules.documents import table_at
from heartstrings.rules.layers import MAX_FILE_BYTES, Layer
from heartstrings.rules.names import Names
from heartstrings.systems.cast.describing import pronouns_for
from heartstrings.world import World

_MAX_MISTAKES = 20

Entry = dict[str, Any]


Change = tuple[str, str, str]
"""A column, what a character has there now, and what they will have. "" is nothing."""


@dataclass(slots=True)
class Merged:
    """The result of an import.

    Attributes:
        texts: The new text of each of the game's files.
        added: For each new character, the cells that are filled in.
        changed: For each other character who is different, the cells in which they are.
        passed_over: The headings that are no key of a character.
        rows: Each character's row in the sheet.
        doubts: What needs a second look, such as a new character who may be a row of totals.
    """

    texts: dict[str, str]
    added: dict[str, list[Change]]
    changed: dict[str, list[Change]]
    passed_over: list[str]
    rows: dict[str, int]
    doubts: list[str]

    def lines(self) -> list[str]:
        """A line for each character who is added or changed, and then for each doubt."""
        return [
            *(f"{id}: added" for id in self.added),
            *(f"{id}: {', '.join(c[0] for c in cells)}" for id, cells in self.changed.items()),
            *self.doubts,
        ]

    def total(self) -> str:
        """A sentence that counts the added and the changed."""
        return f"{len(self.added)} added and {len(self.changed)} changed."


def export_cast(rules: Rules, key: str = CAST) -> bytes:
    """The cast, or the items, as CSV, with a BOM so that Excel reads it as UTF-8."""
    entries: dict[str, Entry] = rules.document.get(key, {})
    columns = columns_of(entries, rules.names, key)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([ID, *map(heading, columns)])
    for id, entry in entries.items():
        writer.writerow([guarded(id), *(to_cell(dig(entry, k), _shape(key, k)) for k in columns)])
    return text.getvalue().encode("utf-8-sig")


def columns_of(entries: Mapping[str, Entry], names: Names, key: str = CAST) -> list[Keys]:
    """The keys of the usual columns, of the attributes, and of any other that an entry has."""
    table = sheet_table(key)
    order = table.fields()
    in_use = {keys for entry in entries.values() for keys in _leaves(entry)}
    in_use |= {("attributes", id) for id in names.of("attribute")} | {(k,) for k in table.usual}
    fitting = (keys for keys in in_use if keys[0] in order)
    return sorted(fitting, key=lambda keys: (order.index(str(keys[0])), keys))


def merge_sheet(sheet: bytes, stack: Stack, texts: Mapping[str, str], key: str = CAST) -> Merged:
    """Merges by id. An empty cell takes a key out; a row or a column that is missing does not.

    Raises:
        HeartstringsError: With the row and the cause of each mistake.
    """
    text, encoding = decode(sheet)
    rows, passed_over = read_rows(text, sheet_table(key))
    known = table_at(stack.document, key)
    mistakes = list(_id_mistakes(rows, known, stack, key))
    spelling = Spelling(stack, rows, key)
    entries = {
        row.id: _entry(row, known.get(row.id, {}), spelling, stack.names, mistakes, key)
        for row in rows
    }
    _refuse(mistakes)
    changes = [
        (keys, dig(entries, keys[1:]))
        for id, entry in entries.items()
        for keys in differences(known.get(id, ABSENT), entry, (key, id))
    ]
    by_file: dict[str, list[tuple[Keys, Any]]] = {}
    for keys, value in changes:
        for layer in stack.own_holders(keys) if value is ABSENT else [stack.file_for(keys)]:
            by_file.setdefault(layer.file, []).append((keys, value))
    numbers = {row.id: row.number for row in rows}
    _refuse(list(_rules_mistakes(stack, by_file, numbers, key)))
    new_texts = dict(texts)
    for file, own in by_file.items():
        new_texts[file] = rewriting.put_all(texts[file], own)
        if len(new_texts[file].encode()) > MAX_FILE_BYTES:
            raise HeartstringsError(f"{file} would pass the limit of {MAX_FILE_BYTES:,} bytes.")
    cells = {id: _changed_cells(known.get(id, {}), entry, key) for id, entry in entries.items()}
    ages = {id: entry["age"] for id, entry in entries.items() if "age" in entry}
    doubts = [
        f'Row {numbers[id]}: "{id}" {why}. If it is a total or a note, delete that row.'
        for id, why in odd_rows(rows, ages)
        if id not in known
    ]
    if encoding == WESTERN:
        doubts.append(f'It was read as {encoding}. If a name looks wrong, save it as "CSV UTF-8".')
    return Merged(
        texts=new_texts,
        added={id: own for id, own in cells.items() if id not in known},
        changed={id: own for id, own in cells.items() if own and id in known},
        passed_over=passed_over,
        rows=numbers,
        doubts=doubts,
    )


def _changed_cells(old: Entry, new: Entry, key: str) -> list[Change]:
    def cell(entry: Entry, keys: Keys) -> str:
        return unguarded(to_cell(dig(entry, keys), _shape(key, keys)))

    return [
        (heading(keys), cell(old, keys), cell(new, keys))
        for keys in dict.fromkeys([*_leaves(old), *_leaves(new)])
        if dig(old, keys) != dig(new, keys)
    ]


@cache
def _shape(key: str, keys: Keys) -> Shape:
    return shape_at((key, ID, *keys))


def _leaves(table: Entry, path: Keys = ()) -> Iterator[Keys]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key)


def _id_mistakes(
    rows: list[Row], known: Mapping[str, Any], stack: Stack, key: str
) -> Iterator[str]:
    first: dict[str, int] = {}
    by_case = {id.casefold(): id for id in known}
    for row in rows:
        id, is_new = row.id, row.id not in known
        if not id:
            yield f"row {row.number}: has no id."
        elif (other := first.setdefault(id.casefold() if is_new else id, row.number)) != row.number:
            yield f'row {row.number}: "{id}" is in row {other} too.'
        elif is_new and (meant := by_case.get(id.casefold())):
            yield f'row {row.number}: the rules have no "{id}". Did you mean "{meant}"?'
        elif is_new and (layer := stack.disabler((key, id))):
            yield f'row {row.number}: {layer.file} has disabled "{id}".'
        elif is_new and (label := totals_label(row)):
            yield f'row {row.number}: "{label}" looks like a total. Delete the row, or add a name.'
        elif (
            is_new
            and not id.isidentifier()
            and not id.isalnum()
            and not any(cell and cell.strip() for cell in row.cells.values())
        ):
            yield f'row {row.number}: "{id[:100]}" looks like a note. Delete it, or add a name.'


def _entry(
    row: Row, old: Entry, spelling: Spelling, names: Names, mistakes: list[str], key: str
) -> Entry:
    """An entry with a row's cells merged in. A cell that matches the entry changes nothing."""
    entry = old
    for written, cell in row.cells.items():
        keys = spelling.keys(written)
        shape, before = narrowed(_shape(key, keys), keys[-1], None, names), dig(old, keys)
        if unguarded(cell or "") == unguarded(to_cell(before, shape)):
            continue
        try:
            if cell is None:
                raise ValueError("the row stops short of this column. Is the file cut off?")
            value = spelling.value(keys, from_cell(cell, shape))
        except ValueError as error:
            mistakes.append(f"row {row.number}, {heading(keys)}: {error}")
            continue
        default = shape.get("default", ABSENT)
        if keys == ("pronouns",):
            gender = unguarded(str(row.cells.get(("gender",), old.get("gender"))))
            default = pronouns_for(spelling.value(("gender",), gender))
        if value != before and not (before is ABSENT and value == default):
            entry = with_value(entry, keys, value)
            for length in range(sheet_table(key).depth(keys[0]), 0, -1):
                if dig(entry, keys[:length]) == {}:
                    entry = with_value(entry, keys[:length], ABSENT)
    return entry


def _rules_mistakes(
    stack: Stack,
    by_file: Mapping[str, list[tuple[Keys, Any]]],
    numbers: Mapping[str, int],
    key: str,
) -> Iterator[str]:
    """The mistakes that the merged rules would have, each with its row where it has one."""
    layers = []
    for layer in stack.layers:
        tables = layer.tables
        for keys, value in by_file.get(layer.file, ()):
            tables = with_value(tables, keys, value)
        layers.append(Layer(layer.file, tables, part=layer.part))
    after = Stack.of(layers)
    problems: list[Problem] = after.problems
    try:
        if after.rules:
            World(after.rules, seed=0)  # It tries the starting bonds.
    except RulesError as error:
        problems = error.problems
    for problem in problems:
        table, id, *rest = (*problem.path, "", "")[: max(2, len(problem.path))]
        if table == key and isinstance(id, str) and id in numbers:
            column = heading(tuple(each for each in rest if isinstance(each, str))) or ID
            yield f"row {numbers[id]}, {column}: {problem.message}"
        else:
            yield str(problem)


def _refuse(mistakes: list[str]) -> None:
    if mistakes:
        more = [f"And {len(mistakes) - _MAX_MISTAKES} more."] * (len(mistakes) > _MAX_MISTAKES)
        raise HeartstringsError("\n".join([*mistakes[:_MAX_MISTAKES], *more]))
