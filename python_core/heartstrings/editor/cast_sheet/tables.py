"""The tables of the rules that can be sheets, and the columns that each can have."""

from collections.abc import Mapping
from dataclasses import dataclass

from heartstrings.editor.shapes import shape_at
from heartstrings.errors import HeartstringsError, unknown

CAST, ITEMS = "characters", "items"


@dataclass(frozen=True, slots=True)
class SheetTable:
    """A table of the rules that can be exported and imported as a sheet.

    Attributes:
        key: Its key in the rules.
        usual: The columns that an export always has.
        nested: For each key that holds a table and can be in a sheet, a heading as an example.
    """

    key: str
    usual: tuple[str, ...]
    nested: Mapping[str, str]

    def depth(self, key: object) -> int:
        """How many more keys lead from this one to a value."""
        return self.nested.get(str(key), "").count(".")

    def fields(self) -> list[str]:
        """The keys that cells can hold, the usual ones first. A sheet leaves any other alone."""
        keys = shape_at((self.key, ""))["properties"]
        return list(dict.fromkeys([*self.usual, *filter(self._fits_cells, keys)]))

    def _fits_cells(self, key: str) -> bool:
        inner = (0,) if shape_at((self.key, "", key)).get("type") == "array" else ()
        return key in self.nested or shape_at((self.key, "", key, *inner)).get("type") != "object"


_TABLES = {
    CAST: SheetTable(
        CAST,
        (
            *("name", "age", "gender", "pronouns", "attracted_to", "birthday", "parents"),
            *("home", "faction", "traits", "tags"),
        ),
        {
            "attributes": "attributes.gold",
            "tastes": "tastes.cake",
            "bonds": "bonds.kin_of",
            "feels": "feels.player.trust",
        },
    ),
    ITEMS: SheetTable(ITEMS, ("label", "tags"), {"effects": "effects.friendship"}),
}


def sheet_table(key: str) -> SheetTable:
    """The sheet table with that key. Raises if there is none."""
    if key not in _TABLES:
        raise HeartstringsError(unknown("table for a sheet", key, _TABLES))
    return _TABLES[key]
