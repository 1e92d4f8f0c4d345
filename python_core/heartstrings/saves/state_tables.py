"""The systems' tables in a save."""

from typing import Any

from heartstrings.engine.engine import Engine
from heartstrings.model.fields import IdOf, PastTime
from heartstrings.model.tables import R, StateTable, parts_of
from heartstrings.saves.tables import SaveReader, SaveWriter, Table, require


def save_tables(engine: Engine, writer: SaveWriter) -> None:
    """Writes each system's tables, with the dormant rows in tables of their own."""
    for table, rows in engine.tables.items():
        writer.rows(_stored(table), list(rows.for_save()))
        writer.rows(_dormant(table), [(*row, since) for row, since in rows.dormant])


def load_tables(engine: Engine, reader: SaveReader) -> list[str]:
    """Reads each system's tables, and reports the rows that fell dormant for lack of a rule."""
    missing: dict[tuple[str, str], None] = {}
    for table, rows in engine.tables.items():
        dormant = [(_row(reader, table, c[:-1]), c[-1]) for c in reader.rows(_dormant(table))]
        active = read_rows(reader, table)
        rows.load(active, dormant, reader.is_patched)
        for row in active if rows.dormant else ():
            missing |= dict.fromkeys(rows.missing_ids(row))
    return [
        f'The rules no longer have the {kind} "{id}", so what the save holds of it lies dormant.'
        f' If it has a new id, give that was = ["{id}"].'
        for kind, id in missing
    ]


def read_rows(reader: SaveReader, table: StateTable[R]) -> list[R]:
    """A table's rows that were not dormant."""
    return [_row(reader, table, each) for each in reader.rows(_stored(table))]


def _stored(table: StateTable[Any], prefix: str = "", **more: Any) -> Table:
    stored = Table(prefix + table.name, **table.columns, **more)
    stored.defaults = table.row._field_defaults
    return stored


def _dormant(table: StateTable[Any]) -> Table:
    return _stored(table, "dormant ", dormant_since=PastTime)


def _row(reader: SaveReader, table: StateTable[R], cells: tuple[Any, ...]) -> R:
    people = [cells[at] for at in table.people if cells[at]]
    require(len(set(people)) == len(people), f"a row of {table.name} has one character twice")
    row = table.row(*cells)
    # Ids such as a storylet's choices are renamed under the row's first id.
    for at, kind in enumerate(table.columns.values()) if reader.renames else ():
        for mark in (each for each in parts_of(kind) if isinstance(each, IdOf)):
            if "{}" in mark.kind:
                new_ids = reader.renames.get(mark.kind.format(row[table.ids[0][0]]), {})
                row = table.with_cells(row, {at: tuple(new_ids.get(id, id) for id in row[at])})
    return row
