"""Serves requests on standard input and output, for as long as Godot lives."""

import os
import struct
import sys
import threading
import time
from contextlib import suppress
from typing import BinaryIO

from heartstrings.bridge.protocol import HEARTBEAT, MAX_FRAME_BYTES, MORE, PIECE_BYTES
from heartstrings.bridge.service import Service

TICK_SECONDS = 0.1
# A call that shows no progress for this long is taken to be stuck, and its heartbeats stop.
PATIENCE_SECONDS = 60.0

_LENGTH = struct.Struct("<I")


def serve(service: Service, parent: int) -> None:
    """Answers requests until an empty one or the end of input, or until `parent` has gone.

    Args:
        service: What answers.
        parent: The process id of the Godot that started this process.
    """
    # The protocol gets a private copy of stdout, so that a stray print cannot break a frame.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    server = _Server(service, sys.stdin.buffer, replies)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    threading.Thread(target=server.beat, daemon=True).start()
    with suppress(BrokenPipeError):
        server.run()
    # Nothing is left to save, and freeing a large world object by object takes seconds.
    os._exit(0)


class _Server:
    def __init__(self, service: Service, requests: BinaryIO, replies: BinaryIO) -> None:
        self._service = service
        self._requests = requests
        self._replies = replies
        self._writing = threading.Lock()
        self._busy_with = 0

    def run(self) -> None:
        number = 0
        while request := self._receive():
            self._busy_with = number = number + 1
            reply = self._service.handle(request)
            self._busy_with = 0
            self._send(_LENGTH.pack(len(reply)) + reply)

    def beat(self) -> None:
        """Tells Godot, ten times a second, that a long call is still at work."""
        last: object = None
        ticks_stuck = 0
        while True:
            time.sleep(TICK_SECONDS)
            if not self._busy_with:
                continue
            now = (self._busy_with, self._service.progress())
            ticks_stuck = ticks_stuck + 1 if now == last else 0
            last = now
            if ticks_stuck * TICK_SECONDS < PATIENCE_SECONDS:
                self._send(_LENGTH.pack(HEARTBEAT))

    def _receive(self) -> bytes:
        """The next request, or nothing when it is time to stop."""
        head = self._requests.read(4)
        size = int.from_bytes(head, "little")
        if len(head) < 4 or size > MAX_FRAME_BYTES:
            return b""
        pieces = [self._requests.read(min(size, PIECE_BYTES - 4))]
        while (size := size - len(pieces[-1])) and pieces[-1]:
            self._send(_LENGTH.pack(MORE))
            pieces.append(self._requests.read(min(size, PIECE_BYTES)))
        return b"" if size else b"".join(pieces)

    def _send(self, data: bytes) -> None:
        with self._writing:
            self._replies.write(data)
            self._replies.flush()


def _exit_with(parent: int) -> None:
    # The end of input is not enough: a busy core doesn't read, and Godot's other children
    # inherit the pipe and hold it open.
    _wait_for_exit(parent)
    os._exit(0)


if sys.platform == "win32":

    def _wait_for_exit(parent: int) -> None:
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        except OSError:
            return
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)

else:

    def _wait_for_exit(parent: int) -> None:
        # An orphan gets a new parent at once, even while the old one lingers as a zombie.
        # The signal covers a launcher script that stands between the two.
        first_parent = os.getppid()
        while os.getppid() == first_parent:
            try:
                os.kill(parent, 0)
            except OSError:
                return
            time.sleep(TICK_SECONDS)
