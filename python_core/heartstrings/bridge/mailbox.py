"""The core inside Godot's own process, under py4godot.

py4godot leaks every string that crosses it and garbles byte arrays, so only lengths cross. The
bytes lie in a temporary file that both sides hold open.
"""

from typing import BinaryIO

from heartstrings.bridge.handler import Handler


class Mailbox:
    """Answers each request that is left at the start of `file`, in the same place."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._handler = Handler()

    def answer(self, size: int) -> int:
        """Replaces a request of `size` bytes with its reply, and returns the reply's size."""
        self._file.seek(0)
        reply = self._handler.handle(self._file.read(size))
        self._file.seek(0)
        return self._file.write(reply)
