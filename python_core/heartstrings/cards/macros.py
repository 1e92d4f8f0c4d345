"""Makes a card's text into plain prose."""

import re

from heartstrings.rules.tables.companion import MAX_PROSE

_CHARACTER = re.compile(r"\{\{char\}\}|<(?:bot|char)>", re.IGNORECASE)
_USER = re.compile(r"\{\{user\}\}|<user>", re.IGNORECASE)
_HIDDEN = re.compile(r"\{\{(?://|comment:|hidden_key:)[^{}]*\}\}|<START>", re.IGNORECASE)
_ONE_OF = re.compile(r"\{\{(?:random|pick)::?([^{}]*)\}\}", re.IGNORECASE)
_MACRO = re.compile(r"\{\{[^{}]{1,40}\}\}")


def prose(name: str, text: str, what: str, notes: list[str]) -> str:
    """The text with its macros filled in, and `name` for the character. It adds to the notes."""
    text = _CHARACTER.sub(lambda _: name, text)
    text = _USER.sub("\0", text.replace("\0", ""))
    text = _ONE_OF.sub(
        lambda found: re.split(r"(?<!\\),|::", found[1])[0].replace("\\,", ","), text
    )
    text = "\n".join(_HIDDEN.sub("", text).replace("\0", "{user}").splitlines()).strip()
    if macro := _MACRO.search(text):
        notes.append(f"{what} has a macro that stays as it is: {macro[0]!r}.")
    if len(text) > MAX_PROSE:
        notes.append(f"{what} was cut to {MAX_PROSE:,} characters.")
    return text[:MAX_PROSE]
