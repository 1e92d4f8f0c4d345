"""Makes a card into rules and portraits. None of its text becomes an instruction or a condition."""

import re
from dataclasses import dataclass, field
from typing import Any

from heartstrings.cards.lore import lore_of
from heartstrings.cards.macros import prose
from heartstrings.cards.png import PNG
from heartstrings.cards.reading import Book, CardFile, from_base64
from heartstrings.errors import HeartstringsError

_PICTURE_URI = re.compile(r"data:image/\w+;base64,(.*)|__asset:(.*)", re.DOTALL)
_SUFFIXES = {PNG: "png", b"\xff\xd8": "jpg", b"RIFF": "webp"}


@dataclass(slots=True)
class Imported:
    """What a card became.

    Attributes:
        tables: The rules.
        portraits: The pictures, by file name.
        notes: What was left out or cut.
    """

    tables: dict[str, Any] = field(default_factory=dict)
    portraits: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def id_for(name: str) -> str:
    """A name as an id, which is also safe as a file's name."""
    return re.sub(r"\W+", "_", name.lower()).strip("_")[:60].rstrip("_")


def convert(file: CardFile, id: str) -> Imported:
    """The card as the character with this id."""
    card, result = file.card, Imported()
    name = card.nickname or card.name
    parts = {
        "": card.description,
        "Personality: ": card.personality,
        "Setting: ": card.scenario,
        "How they talk:\n": card.mes_example,
    }
    persona = "\n\n".join(title + text.strip() for title, text in parts.items() if text.strip())
    character = {
        "name": card.name.strip(),
        "persona": prose(name, persona, "The persona", result.notes),
        "greeting": prose(name, card.first_mes, "The greeting", result.notes),
    }
    result.tables["characters"] = {id: {key: text for key, text in character.items() if text}}
    if lore := lore_of(card.character_book, id, name, result.notes):
        result.tables["lore"] = {key: {"who": [id]} | entry for key, entry in lore.items()}
    result.portraits = _portraits(file, result.notes)
    for key in "system_prompt", "post_history_instructions", "alternate_greetings":
        if getattr(card, key):
            result.notes.append(f"Its {key} was left out.")
    return result


def convert_book(book: Book, id: str) -> Imported:
    """A lorebook by itself, as lore that everyone knows."""
    result = Imported()
    result.tables["lore"] = lore_of(book, id, "the character", result.notes)
    if not result.tables["lore"]:
        raise HeartstringsError("this lorebook has no entry that can be used.")
    return result


def _portraits(file: CardFile, notes: list[str]) -> dict[str, bytes]:
    """An emotion's own picture comes first for `neutral`, then the main icon, then the card's."""
    pictures = {"neutral": file.picture} if file.picture else {}
    assets = [each for each in file.card.assets if each.type in ("icon", "emotion")]
    for asset in sorted(assets, key=lambda each: (each.type != "icon", each.name == "main")):
        data = b""
        if found := _PICTURE_URI.fullmatch(asset.uri):
            chunk = file.texts.get(f"chara-ext-asset_:{found[2]}".lower(), b"")
            data = from_base64(found[1].encode() if found[1] else chunk)
        name = "neutral" if asset.type == "icon" else id_for(asset.name)
        if name and data.startswith(tuple(_SUFFIXES)):
            pictures[name] = data
        elif asset.uri != "ccdefault:":
            notes.append(f"The picture {asset.name!r} is not in the file, and was left out.")
    return {
        f"{name}.{suffix}": data
        for name, data in pictures.items()
        for start, suffix in _SUFFIXES.items()
        if data.startswith(start)
    }
