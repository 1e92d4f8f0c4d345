"""Splits a PNG into its picture and its text chunks."""

import struct
import zlib
from collections.abc import Iterator

from heartstrings.errors import HeartstringsError

PNG = b"\x89PNG\r\n\x1a\n"
MAX_UNPACKED = 32_000_000
"""The most bytes that all of a picture's compressed texts may unpack to."""
_TEXT_CHUNKS = (b"tEXt", b"iTXt", b"zTXt")


def split_png(data: bytes, prefixes: tuple[str, ...]) -> tuple[bytes, dict[str, bytes]]:
    """The PNG without its text chunks, and the texts whose keyword has one of the prefixes."""
    picture, texts, room = [PNG], {}, MAX_UNPACKED
    for chunk in _chunks(data):
        if (kind := chunk[4:8]) not in _TEXT_CHUNKS:
            picture.append(chunk)
            continue
        keyword, _, text = chunk[8:-4].partition(b"\0")
        if not (name := keyword.decode("latin-1").lower()).startswith(prefixes):
            continue
        is_packed = kind == b"zTXt" or (kind == b"iTXt" and text[:1] == b"\1")
        if kind == b"iTXt":  # Two flags, a language and a translated name come first.
            text = text[2:].split(b"\0", 2)[-1]
        if is_packed:
            text = _unpacked(text[1:] if kind == b"zTXt" else text, room)
            room -= len(text)
        texts[name] = text
    return b"".join(picture), texts


def _unpacked(packed: bytes, room: int) -> bytes:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(packed, room + 1)
    except zlib.error as error:
        raise HeartstringsError(f"the card is damaged: {error}.") from None
    if len(text) > room:
        raise HeartstringsError(f"the picture's texts unpack to over {MAX_UNPACKED:,} bytes.")
    if not stream.eof:
        raise HeartstringsError("the card is damaged: its compressed text is cut short.")
    return text


def _chunks(data: bytes) -> Iterator[bytes]:
    start, kind = len(PNG), b""
    while kind != b"IEND":
        length, kind = struct.unpack(">I4s", data[start : start + 8].ljust(8))
        if start + length + 12 > len(data):
            raise HeartstringsError("the picture is cut short.")
        yield data[start : (start := start + length + 12)]
