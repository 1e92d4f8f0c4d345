"""A save's outer layer: a magic mark, a format version, a checksum and the contents."""

import zlib
from dataclasses import fields
from typing import Any

import msgpack

from heartstrings.errors import RulesError, SaveError
from heartstrings.rules.layers import check_depth
from heartstrings.saves.tables import invalid_rules, require

FORMAT = 3
MAX_BYTES = 1_000_000_000
MAX_RULES_BYTES = 50_000_000
_MAGIC = "heartstrings"
_OPENING = b"\x94" + msgpack.packb(_MAGIC)


class NewerSaveError(SaveError):
    """A save that is whole, but of a later format."""


def seal(contents: object, format: int = FORMAT) -> bytes:
    """The bytes of a save."""
    body = pack(contents)
    return pack((_MAGIC, format, _checksum(format, body), body))


def unseal(data: bytes) -> tuple[int, Any]:
    """The format and the contents, which have yet to be checked."""
    format, body = checked_body(data)
    try:
        return format, unpack(body, lists=False)
    except ValueError as error:
        raise SaveError("the save is damaged: its contents cannot be read.") from error


def unpack_rules(packed: bytes) -> dict[str, Any]:
    """The tables of the rules inside a save, which have yet to be validated."""
    require(len(packed) <= MAX_RULES_BYTES, "its rules are too long")
    try:
        document: dict[str, Any] = unpack(packed, lists=True)
        require(isinstance(document, dict), "its rules are no table")
        check_depth("", document)
    except (RulesError, ValueError) as error:
        raise invalid_rules(error) from None
    return document


def checked_body(data: bytes) -> tuple[int, bytes]:
    """The format and the packed contents of a save that is whole, and not of a later format."""
    if len(data) > MAX_BYTES:
        raise SaveError(f"a save may have {MAX_BYTES:,} bytes; this has more.")
    if not data:
        raise SaveError("the save is empty.")
    if not _OPENING.startswith(data[: len(_OPENING)]):
        raise SaveError("this is not a Heartstrings save, or its start is damaged.")
    try:
        _, format, checksum, body = unpack(data, lists=False)
    except ValueError as error:
        raise SaveError("the save is damaged: it is cut short, or its length is wrong.") from error
    if type(format) is not int or type(body) is not bytes or checksum != _checksum(format, body):
        raise SaveError("the save is damaged: its checksum does not match.")
    if format > FORMAT:
        raise NewerSaveError(
            f"the save is from a newer Heartstrings: it has format {format}, and this one reads"
            f" up to {FORMAT}. Update the game."
        )
    if format < 1:
        raise SaveError(f"the save is damaged: there is no format {format}.")
    return format, body


def pack(value: object) -> bytes:
    """Plain data as msgpack. A dataclass is a map of the fields that its constructor takes."""
    return msgpack.packb(value, default=_as_map)


def _as_map(value: Any) -> dict[str, object]:
    return {each.name: getattr(value, each.name) for each in fields(value) if each.init}


def unpack(data: bytes, lists: bool) -> Any:
    """Decodes msgpack. Raises ValueError for anything but one whole msgpack value."""
    try:
        # Skipping builds nothing, so a list that only claims to be long takes no memory.
        walker = msgpack.Unpacker(max_buffer_size=MAX_BYTES)
        walker.feed(data)
        walker.skip()
        return msgpack.unpackb(data, use_list=lists)
    except (msgpack.UnpackException, TypeError, OverflowError) as error:
        raise ValueError(str(error)) from error


def _checksum(format: int, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(str(format).encode()))
