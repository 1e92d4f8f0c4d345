"""What the core's benchmarks share."""

import gc
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from heartstrings.rules import Rules, load_rules


def seconds(work: Callable[[], object]) -> float:
    """The processor time that some work takes, with garbage collection on as in a game."""
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


@contextmanager
def traced() -> Iterator[Callable[[], int]]:
    """Gives a function for the bytes that were allocated in here and are still held."""

    def held() -> int:
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        yield held
    finally:
        tracemalloc.stop()


def rules_from(toml: str) -> Rules:
    """The rules in this text."""
    return load_rules("benchmark.toml", lambda _: toml.encode())
