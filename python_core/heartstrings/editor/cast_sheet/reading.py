"""Finds the table in a CSV file, as spreadsheets save one."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

import chardet

from heartstrings.editor.cast_sheet.cells import unguarded
from heartstrings.editor.cast_sheet.tables import SheetTable
from heartstrings.editor.tables import Keys
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.rules.layers import MAX_FILE_BYTES

ID = "id"
MAX_ROWS, MAX_COLUMNS = 5000, 2000
WESTERN = "Windows-1252"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# A few names can show that a sheet is not Western, but not which of these it is in.
_CODE_PAGES = [f"cp{n}" for n in (*range(1250, 1258), 850, 866, 874, 932, 949)]
_CODE_PAGES += ["big5", "euc-jp", "gb18030", "koi8-r", "mac-roman"]
# In a few names, chardet can take even these for letters of another code page.
_PLAIN_ACCENT = re.compile(
    r"(?<=[\0-~])[áéíóúäöüå](?![^\0-~])|(?<=[a-z])(?:[àìòù]\b|ñ(?=[aeiou]))", re.IGNORECASE
)
_TITLE_ROWS = 30


@dataclass(slots=True)
class Row:
    """One character's or item's row.

    Attributes:
        number: As the spreadsheet shows it.
        cells: By the keys that their column stands for. None is past the end of a short row.
    """

    number: int
    id: str
    cells: dict[Keys, str | None]


def read_rows(text: str, table: SheetTable) -> tuple[list[Row], list[str]]:
    """The rows, and the headings that are no key. Raises with the row and the cause."""
    delimiter, header_row, header = _find_header(text)
    columns = _columns(header, header_row, table)
    rows: list[Row] = []
    for number, cells in islice(_records(text, delimiter), header_row, None):
        if cells == header or not any(cell.strip() for cell in cells):
            continue
        for index, cell in enumerate(cells):
            if cell.strip() and not "".join(header[index : index + 1]).strip():
                raise HeartstringsError(f"row {number}: cell {index + 1} is under no heading.")
        own = {keys: cells[at] if at < len(cells) else None for at, keys in columns.items()}
        id = unguarded(own.pop((ID,)) or "")
        if id or any(cell and cell.strip() for cell in own.values()):
            rows.append(Row(number, id, own))
        if len(rows) > MAX_ROWS:
            raise HeartstringsError(f"a sheet may have {MAX_ROWS:,} {table.key}.")
    return rows, [
        name.strip() for at, name in enumerate(header) if name.strip() and at not in columns
    ]


def heading(keys: Keys) -> str:
    """A column's heading. A key that holds a dot goes in quotes."""
    return ".".join(f'"{key}"' if "." in str(key) else str(key) for key in keys)


def decode(data: bytes) -> tuple[str, str]:
    """A sheet's text, and the name of its encoding. Only the Western code page is read."""
    if len(data) > MAX_FILE_BYTES:
        raise HeartstringsError(f"a sheet may have {MAX_FILE_BYTES:,} bytes.")
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)
    encoding = str(found["encoding"])
    with suppress(LookupError, UnicodeError):
        if encoding != WESTERN or _is_western(data):
            return data.decode(encoding), encoding
    raise HeartstringsError('it is not text that can be read for certain. Save it as "CSV UTF-8".')


def _is_western(data: bytes) -> bool:
    """Whether a sheet is Windows-1252, judged by its non-ASCII cells so that English is ignored."""
    cells = b" ".join(cell for cell in re.split(rb"[,;\t\r\n]", data) if not cell.isascii())
    text, found = cells.decode(WESTERN), chardet.detect(cells, include_encodings=_CODE_PAGES)
    is_plain = _PLAIN_ACCENT.sub("", f" {text}").isascii()
    return is_plain or text == cells.decode(str(found["encoding"]), "replace")


def _records(text: str, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    lines, number = io.StringIO(text, newline=""), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        raise HeartstringsError(f"row {number + 1}: is not valid CSV: {error}.") from None


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The delimiter is the one that gives a row with the heading `id` the most cells."""
    found = [
        (delimiter, number, cells)
        for delimiter in ",;\t"
        for number, cells in islice(_records(text, delimiter, strict=False), _TITLE_ROWS)
        if ID in (cell.strip().casefold() for cell in cells)
    ]
    if not found:
        raise HeartstringsError(f'none of the first {_TITLE_ROWS} rows has the heading "{ID}".')
    return min(found, key=lambda each: (each[1], -len(each[2])))


def _columns(header: list[str], row: int, table: SheetTable) -> dict[int, Keys]:
    """By position, the keys of each column that stands for any."""
    columns: dict[int, Keys] = {}
    known = [ID, *table.fields()]
    for index, cell in enumerate(header):
        name = cell.strip()
        if name and not name.startswith("#") and (keys := _keys(name, row, table, known)):
            if keys in columns.values():
                raise HeartstringsError(f'row {row}: the column "{name}" is there twice.')
            if len(columns) == MAX_COLUMNS:
                raise HeartstringsError(f"a sheet may have {MAX_COLUMNS:,} columns.")
            columns[index] = keys
    return columns


def _keys(name: str, row: int, table: SheetTable, known: list[str]) -> Keys:
    """A heading's keys; () for the user's own column. A near miss raises, as a likely typo."""
    parts = [quoted or plain.strip() for quoted, plain in re.findall(r'"([^"]+)"|([^.]+)', name)]
    key, *rest = parts or [name]
    key = "_".join(key.casefold().replace("-", " ").split())
    if key not in known:
        if not get_close_matches(key[:100], [k for k in known if k[0] == key[:1]], cutoff=0.85):
            return ()
        advice = 'To keep a column of your own, begin its heading with "#".'
        raise HeartstringsError(f"row {row}: {unknown('column', key, known)} {advice}")
    if len(rest) != table.depth(key):
        example = table.nested.get(key, key)
        raise HeartstringsError(f'row {row}: "{name[:100]}" needs a heading such as "{example}".')
    return key, *rest
