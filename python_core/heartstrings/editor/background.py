"""Runs long work on a thread and in worker processes, so that Godot can poll it and stop it."""

import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from heartstrings.analysis.workers import end_with_parent
from heartstrings.errors import HeartstringsError


class StoppedError(Exception):
    """Raised inside the work, once it has been asked to stop."""


class Task:
    """A job that starts at once on a thread. `work` gets the task, to report its progress."""

    def __init__(self, work: Callable[["Task"], object]) -> None:
        self._counts = 0, 0
        self._is_stopped = False
        self._end_workers: Callable[[], None] = lambda: None
        self._ending: dict[str, object] = {}
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def status(self) -> dict[str, Any]:
        """How much is `done` of a `total`; and once it is over, its `result` or its `error`."""
        done, total = self._counts
        return {"done": done, "total": total, **self._ending}

    def stop(self) -> None:
        """Ends its workers at once. Work on the thread itself ends at its next `report`."""
        self._is_stopped = True
        self._end_workers()

    def report(self, done: int, total: int) -> None:
        """Notes how far the work has come."""
        self._counts = done, total
        if self._is_stopped:
            raise StoppedError

    @contextmanager
    def until_stopped(self) -> Iterator[Executor | None]:
        """Yields a process pool, or None if there can be none. A stop exits the block quietly."""
        pool = _new_pool()
        self._end_workers = _end_children
        try:
            yield pool
        except (StoppedError, RuntimeError, OSError):  # A broken pool raises the last two.
            if not self._is_stopped:
                raise
        finally:
            if pool:
                _end_children()
                pool.shutdown(cancel_futures=True)

    def _run(self, work: Callable[["Task"], object]) -> None:
        try:
            self._ending = {"result": work(self)}
        except HeartstringsError as error:
            self._ending = {"error": str(error)}
        except Exception:
            self._ending = {"error": f"That ran into a bug. Report it.\n{traceback.format_exc()}"}


def _new_pool() -> Executor | None:
    try:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # The server has threads, which makes forking unsafe.
        return ProcessPoolExecutor(None, get_context("spawn"), _start_worker)
    except (ImportError, NotImplementedError, OSError):
        return None


def _end_children() -> None:
    if multiprocessing := sys.modules.get("multiprocessing"):
        for process in multiprocessing.active_children():
            process.terminate()


def _start_worker() -> None:
    """Starts a worker at low priority, and has it exit when its parent does."""
    if sys.platform != "win32":
        os.nice(10)
    end_with_parent()
