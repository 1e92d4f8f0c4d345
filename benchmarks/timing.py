"""What the core's benchmarks share."""

import gc
import io
import subprocess
import tarfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from heartstrings.rules import Rules, load_rules

RELEASED = "50bffd3"
"""The commit of 0.2.0."""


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


def unpack(commit: str, folder: Path, *paths: str) -> None:
    """Puts these folders of the project into another, as they were at a commit."""
    command, root = ["git", "archive", commit, *paths], Path(__file__).parents[1]
    archive = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
