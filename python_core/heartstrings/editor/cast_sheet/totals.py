"""Detects rows that are a spreadsheet's totals or notes, and not characters."""

import re
from collections.abc import Iterator

from heartstrings.editor.cast_sheet.cells import unguarded
from heartstrings.editor.cast_sheet.reading import Row
from heartstrings.editor.people import name_in
from heartstrings.rules.texts import NAME_KEYS

# What people, and spreadsheets in their own language, call a row that sums up the others.
_TOTALS = re.compile(
    r"(?:(?:grand|sub)[ _-]?)?(?:totals?|sum|count|average|avg|mean|summe|gesamt(?:ergebnis)?"
    r"|ergebnis|somme|suma|soma|totale|totaal|razem|итого|всего|合計|合计|总计|集計|합계)[\W\d_]*",
    re.IGNORECASE,
)
# Among fewer rows, one age is often the sum of the others by chance.
_FEWEST_TO_SUM = 4


def totals_label(row: Row) -> str:
    """A word such as "Total", if it is the row's id or name and the other is blank or a number."""
    words = [text for text in (row.id, _name(row)) if text and not text[0].isdigit()]
    return words[0][:100] if len(words) == 1 and _TOTALS.fullmatch(words[0]) else ""


def odd_rows(rows: list[Row], ages: dict[str, int]) -> Iterator[tuple[str, str]]:
    """The id of each row that may be a total under any other label, and what is odd about it."""
    nameless = {row.id for row in rows if not _has_letter(_name(row))}
    numbered = {row.id for row in rows if not _has_letter(row.id)}
    total = sum(ages.values())
    for row in rows:
        if row.id in nameless and 2 * len(nameless) <= len(rows):
            yield row.id, "has no name"
        elif row.id in numbered and 2 * len(numbered) <= len(rows):
            yield row.id, "has a number for an id"
        elif len(ages) >= _FEWEST_TO_SUM and total and 2 * ages.get(row.id, 0) == total:
            yield row.id, "is as old as all the others together"


def _name(row: Row) -> str:
    cells = {key: unguarded(row.cells.get((key,)) or "") for key in (*NAME_KEYS, "label")}
    return name_in(cells) or cells["label"]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))
