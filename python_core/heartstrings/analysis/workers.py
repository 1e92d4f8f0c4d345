"""Helpers for the worker processes of simulations and playtests."""

import os
import threading
from functools import lru_cache

from heartstrings.rules import Rules, validate_rules
from heartstrings.saves import envelope


@lru_cache(maxsize=1)
def unpacked_rules(packed: bytes) -> Rules:
    """The rules from their packed document, validated once for all of a worker's jobs."""
    return validate_rules(envelope.unpack(packed, lists=True))


def end_with_parent() -> None:
    """Has this process end when its parent does, which may have been killed."""
    from multiprocessing import parent_process  # Not every runtime can import it.

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
