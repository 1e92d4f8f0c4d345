"""Reads a card or a lorebook from its file. Keys that are not used here are passed over."""

import json
from base64 import b64decode
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from heartstrings.cards.png import PNG, split_png
from heartstrings.errors import HeartstringsError

MAX_BYTES = 100_000_000
_USUAL_ORDER = 100
_SPECS = ("chara_card_v2", "chara_card_v3")


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


_P = TypeVar("_P", bound=_Part)


class Extensions(_Part):
    """What SillyTavern adds to an entry."""

    selective_logic: int = Field(default=0, alias="selectiveLogic")


class Entry(_Part):
    """An entry of a card's lorebook."""

    keys: list[str] = []
    secondary_keys: list[str] = []
    content: str = ""
    enabled: bool = True
    constant: bool = False
    selective: bool = False
    use_regex: bool = False
    insertion_order: float = 0
    priority: float | None = None
    extensions: Extensions = Extensions()


class WorldInfo(Extensions):
    """An entry of SillyTavern's world info."""

    key: list[str] = []
    keysecondary: list[str] = []
    content: str = ""
    disable: bool = False
    constant: bool = False
    selective: bool = True
    order: float = _USUAL_ORDER

    def as_entry(self) -> Entry:
        """The same in a card's terms. A higher `order` is the last to be left out."""
        return Entry(
            keys=self.key,
            secondary_keys=self.keysecondary,
            enabled=not self.disable,
            priority=self.order - _USUAL_ORDER,
            extensions=self,
            **self.model_dump(include={"content", "constant", "selective"}),
        )


class Book(_Part):
    """A card's lorebook."""

    entries: list[Entry] = Field(default=[], max_length=10_000)


class Asset(_Part):
    """A file that a V3 card names."""

    type: str = ""
    name: str = ""
    uri: str = ""


class Card(_Part):
    """A card's `data`."""

    name: str = Field(min_length=1, max_length=200, pattern=r"\S")
    nickname: str = ""
    description: str = ""
    personality: str = ""
    scenario: str = ""
    first_mes: str = ""
    mes_example: str = ""
    creator: str = ""
    creator_notes: str = ""
    system_prompt: str = ""
    post_history_instructions: str = ""
    alternate_greetings: list[str] = []
    character_book: Book = Book()
    assets: list[Asset] = []


@dataclass(slots=True)
class CardFile:
    """A card, with the picture that it was in, if any, and that picture's texts by their names."""

    card: Card
    picture: bytes
    texts: dict[str, bytes]


def read_card(data: bytes) -> CardFile | Book:
    """The card or the lorebook in a file's bytes. Of a picture with two cards, V3's is read."""
    if len(data) > MAX_BYTES:
        raise HeartstringsError(f"a card may have {MAX_BYTES:,} bytes; this has more.")
    if not data.startswith(PNG):
        document = _document(data)
        return _lorebook(document) or CardFile(_card(document), b"", {})
    picture, texts = split_png(data, ("ccv3", "chara"))
    encoded = texts.get("ccv3") or texts.get("chara")
    if not encoded:
        raise HeartstringsError(
            "this picture holds no card. Chat apps and image editors strip it; get the original."
        )
    return CardFile(_card(_document(from_base64(encoded))), picture, texts)


def from_base64(encoded: bytes) -> bytes:
    """The bytes, with or without their padding."""
    try:
        return b64decode(encoded + b"==")
    except ValueError as error:
        raise HeartstringsError(f"the card is damaged: {error}.") from None


def _document(data: bytes) -> dict[str, Any]:
    try:
        document = json.loads(data)
        # Half of a surrogate pair, as a cut-off emoji leaves, cannot be written to a file.
        document = json.loads(json.dumps(document, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise HeartstringsError(f"this is no card in PNG or JSON: {error}.") from None
    return document if isinstance(document, dict) else {}


def _card(document: dict[str, Any]) -> Card:
    spec = document.get("spec")
    if spec not in _SPECS and (spec or "first_mes" not in document):
        raise HeartstringsError(
            f"this is no card: its `spec` must be {' or '.join(_SPECS)}. A book needs `entries`."
        )
    # A V1 card has the same keys, with nothing around them.
    return _checked(Card, document.get("data") if spec else document, "data")


def _lorebook(document: dict[str, Any]) -> Book | None:
    """A book by itself: V3's, a card's `character_book`, or SillyTavern's world info."""
    book = document.get("data") if document.get("spec") == "lorebook_v3" else document
    if not isinstance(book, dict) or "entries" not in book or book.get("spec") in _SPECS:
        return None
    entries = book["entries"]
    if isinstance(entries, dict):
        infos = (_checked(WorldInfo, each, "entries", id) for id, each in entries.items())
        entries = [each.as_entry() for each in infos]
    return _checked(Book, {"entries": entries})


def _checked(model: type[_P], given: object, *path: str) -> _P:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, (*path, *first["loc"])))
        raise HeartstringsError(f"{where}: {first['msg']}.") from None
