"""Spreading a stream of work over processes, with results in order and memory that does not grow."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from puzzles.games.plugins import load_again, whereabouts

T = TypeVar("T")
R = TypeVar("R")

_QUEUED_PER_JOB = 16  # enough that one slow item does not soon leave the other workers idle
_MOST_ON_WINDOWS = 61  # it can wait on no more
# Text, since a spawned worker must import `opencards` before it looks for `solver`, or it may find a user's.
_START = "import importlib, opencards; importlib.import_module('solver.parallel')._become_worker(games)"
_KILLED = "a worker process was killed, perhaps for lack of memory"
_UNGUARDED = (
    "the worker processes could not start. Each one imports the main script, so that must be a file that "
    'keeps its work under `if __name__ == "__main__":`. Or use jobs=1'
)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(function: Callable[[T], R], items: Iterable[T], jobs: int) -> Generator[R, None, None]:
    """Like `map`. A result comes as soon as it is ready, even if `items` is waiting for input.

    Close the iterator to end the workers early.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    # Forked workers start at once, with the kernels that are already loaded. Only Linux forks safely.
    method = "fork" if sys.platform == "linux" else "spawn"
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    start = (_START, {"games": [] if method == "fork" else whereabouts()})
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(method), exec, start)
    cause = _KILLED if method == "fork" else _UNGUARDED
    futures: queue.Queue[Future[R] | Exception | None] = queue.Queue(_QUEUED_PER_JOB * jobs)

    def feed() -> None:
        try:
            for item in items:
                futures.put(pool.submit(function, item))
            futures.put(None)
        except Exception as error:
            futures.put(error)

    try:
        pool.submit(int).result()  # the fork happens here, before there is a second thread
        cause = _KILLED
        threading.Thread(target=feed, daemon=True).start()
        while (future := futures.get()) is not None:
            if isinstance(future, Exception):
                raise future
            yield future.result()
        pool.shutdown()
    except BrokenProcessPool:
        raise ChildProcessError(cause) from None
    finally:
        # Before Python 3.14 a pool has no public way to end a task that is running.
        for worker in list((pool._processes or {}).values()):
            worker.kill()
        pool.shutdown()
        while not futures.empty():
            futures.get()  # so that `feed` is not left waiting for room


def _become_worker(games: list[tuple[str, str]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    load_again(games)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
