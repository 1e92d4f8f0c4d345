"""Work that is spread over the cores, with a progress bar."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from heartstrings.analysis.workers import end_with_parent

Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Processes; by default, one for each core.")
]


@contextmanager
def playing(workers: int | None) -> Iterator[tuple[Executor, Callable[[int, int], None]]]:
    """Gives a process pool, and a function that takes the number of jobs done and the total.

    Ctrl+C reaches only this process, and leaving stops the others at once.
    """
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    # The bar has a thread, which makes forking unsafe.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin_work)
    try:
        with bar:
            task = bar.add_task("Playing", total=None)
            yield pool, lambda done, total: bar.update(task, completed=done, total=total)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in multiprocessing.active_children():
            # The pool needs a moment to drop cancelled jobs, or Python 3.11 prints a traceback.
            process.join(0.05)
            process.terminate()


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
