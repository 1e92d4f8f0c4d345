"""A character's values as a spreadsheet's cells, and back."""

import re
from typing import Any
from unicodedata import normalize

from heartstrings.editor.shapes import Shape, takes_variants
from heartstrings.editor.tables import ABSENT
from heartstrings.errors import shown

EMPTY_LIST = "nobody"

# Text that a spreadsheet would take for a formula, a number, a date or a truth value.
_NEEDS_GUARD = re.compile(r"'*(?:\s*[=+\-@]|[\d.][\d\s.,:/%e+\-]*$|(?:true|false)$)", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|ERROR!)|Err:\d{3}")
_WHOLE = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"([+-]?\d{0,12}[.,]?\d{1,20}(?:e[+-]?\d{1,2})?)\s*(%?)", re.IGNORECASE)
_ITEM = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|([^,;\n]+)')
# `|` separates variants, and `||` is a literal bar.
_VARIANT = re.compile(r"(?:[^|]|\|\|)+")
# Spreadsheets write truth values in the user's own language.
_TRUTHS = dict.fromkeys(("yes", "y", "x", "1", "true", "wahr", "vrai", "verdadero"), True)
_TRUTHS |= dict.fromkeys(("no", "n", "0", "false", "falsch", "faux", "falso"), False)


def to_cell(value: Any, shape: Shape) -> str:
    """What a sheet shows for a value."""
    if value is ABSENT:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if takes_variants(shape):
        texts = value if isinstance(value, list) else [value]
        return guarded(" | ".join(str(each).replace("|", "||") for each in texts))
    if isinstance(value, list):
        items = ", ".join(map(_quoted, value))
        return guarded(items) if value else EMPTY_LIST if shape.get("optional") else ""
    return guarded(value) if isinstance(value, str) else str(value)


def from_cell(cell: str, shape: Shape) -> Any:
    """What a cell means, or `ABSENT` for an empty one. Raises ValueError."""
    text, kind = unguarded(cell), shape.get("type")
    if not text:
        return ABSENT
    if _SHEET_ERROR.fullmatch(text):
        raise ValueError(f"the spreadsheet has made {text} of it. Type it again after a '.")
    if takes_variants(shape):
        found = (each.strip().replace("||", "|") for each in _VARIANT.findall(text))
        texts = list(filter(None, found))
        return texts if texts[1:] else texts[0] if texts else ABSENT
    if kind == "boolean":
        if text.casefold() not in _TRUTHS:
            raise ValueError(f"needs yes or no, not {shown(text)}.")
        return _TRUTHS[text.casefold()]
    if kind == "array":
        return [] if shape.get("optional") and text.casefold() == EMPTY_LIST else items_in(text)
    if kind == "string":
        return text.casefold() if text.casefold() in shape.get("enum", ()) else text
    return _number(text, kind)


def guarded(text: str) -> str:
    """Text with an apostrophe before it, if a spreadsheet would not keep it as text."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(cell: str) -> str:
    """A cell's text, without the apostrophe that `guarded` adds or the spaces around it."""
    text = cell.replace("\r\n", "\n").strip()
    return text[1:].strip() if text.startswith("'") and _NEEDS_GUARD.match(text) else text


def _number(text: str, kind: object) -> Any:
    digits = normalize("NFKC", text).replace("−", "-")
    if whole := _WHOLE.fullmatch(digits):
        return int(whole[1])
    if kind == "number" and (decimal := _DECIMAL.fullmatch(digits)):
        return round(float(decimal[1].replace(",", ".")) / (100 if decimal[2] else 1), 12)
    if isinstance(kind, list):  # A birthday may be text too.
        return text
    raise ValueError(f"needs a {'whole ' * (kind == 'integer')}number, not {shown(text)}.")


def _quoted(item: str) -> str:
    is_plain = item == item.strip() and item.casefold() != EMPTY_LIST and not {*',;"\n'} & {*item}
    return item if is_plain else '"' + item.replace('"', '""') + '"'


def items_in(text: str) -> list[str]:
    """The items of a list in a cell."""
    found = (plain.strip() or quoted.replace('""', '"') for quoted, plain in _ITEM.findall(text))
    return [item for item in found if item]
