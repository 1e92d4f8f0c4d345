"""A save's outer layer: a magic mark, a format version, a checksum and the contents."""

import zlib
from typing import Any

import msgpack

from heartstrings.errors import SaveError

FORMAT = 1
MAX_BYTES = 1_000_000_000
_MAGIC = "heartstrings"
_OPENING = b"\x94" + msgpack.packb(_MAGIC)


class NewerSaveError(SaveError):
    """A save that is whole, but of a later format."""


def seal(contents: object, format: int = FORMAT) -> bytes:
    """The bytes of a save."""
    body = pack(contents)
    return pack((_MAGIC, format, _checksum(format, body), body))


def unseal(data: bytes) -> Any:
    """The contents, with lists as tuples. They have yet to be checked."""
    body = checked_body(data)
    try:
        return unpack(body, lists=False)
    except ValueError as error:
        raise SaveError("the save is damaged: its contents cannot be read.") from error


def checked_body(data: bytes) -> bytes:
    """The packed contents of a save that is whole, and of this format."""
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
    return body


def pack(value: object) -> bytes:
    """Plain data as msgpack."""
    return msgpack.packb(value)


def unpack(data: bytes, lists: bool) -> Any:
    """The reverse. Raises ValueError for anything but one whole msgpack value."""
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
