"""Spreading a stream of work over processes, with results in order and memory that does not grow.

`joblib.Parallel` runs ahead of a slow reader without limit, so this uses loky, the pool beneath it.
"""

import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from puzzles.games.plugins import load_again, own_games, whereabouts
from puzzles.games.registry import register

T = TypeVar("T")
R = TypeVar("R")

_QUEUED_PER_JOB = 16  # This is enough that one slow item does not soon leave the other workers idle.
_MOST_ON_WINDOWS = 60
_PIPE_BYTES = 1 << 20
# A new process must import `opencards` before it looks for `solver`, or it may find a user's.
_START = "import importlib, opencards; importlib.import_module('solver.parallel')._start_worker(*arguments)"


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(function: Callable[[T], R], items: Iterable[T], jobs: int) -> Generator[R, None, None]:
    """Like `map`. A result comes as soon as it is ready, even if `items` is waiting for input.

    Close the iterator to end the workers early.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    pool, dumps = _new_pool(jobs)
    futures: queue.Queue[Future[R] | Exception | None] = queue.Queue(_QUEUED_PER_JOB * jobs)

    def feed() -> None:
        try:
            for item in items:
                # loky would hide the cause if it could not pickle a task itself.
                futures.put(pool.submit(_run, dumps((function, item))))
            futures.put(None)
        except Exception as error:
            futures.put(error)

    try:
        pool.submit(int).result()  # Any fork happens here, before there is a second thread.
        threading.Thread(target=feed, daemon=True).start()
        while (future := futures.get()) is not None:
            if isinstance(future, Exception):
                raise future
            yield future.result()
        pool.shutdown()
    except BrokenExecutor as error:
        raise ChildProcessError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        _kill(pool)
        while not futures.empty():
            futures.get()  # `feed` may be waiting for room.


def _can_fork() -> bool:
    """A fork copies the locks that other threads hold. pyarrow starts a thread that Python cannot see."""
    return sys.platform == "linux" and threading.active_count() == 1 and "pyarrow" not in sys.modules


def _new_pool(jobs: int) -> tuple[Any, Callable[[Any], bytes]]:
    # Forked workers have the kernels already. Two solve two deals in 0.03 s, and loky's in 1.2 s.
    if _can_fork():
        import fcntl

        context = multiprocessing.get_context("fork")
        pool: Any = ProcessPoolExecutor(jobs, context, _start_worker, (os.getpid(),))
        # With room for a whole chunk in each pipe, a worker need not wait for its parent to get a core.
        for pipe in pool._call_queue._writer, pool._result_queue._writer:
            with suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return pool, pickle.dumps
    import cloudpickle
    import loky

    classes = []
    for kind in own_games():
        with suppress(pickle.PicklingError, TypeError):  # It matters only if this game is played.
            classes.append(cloudpickle.dumps(kind))
    pool = loky.ProcessPoolExecutor(
        min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs,
        initializer=exec,
        initargs=(_START, {"arguments": (os.getpid(), whereabouts(), classes)}),
        # loky would take a search's tables for a leak, and restart the worker.
        env={"LOKY_MAX_MEMORY_LEAK_SIZE": "1e18", "OPENBLAS_NUM_THREADS": "1"},
    )
    return pool, cloudpickle.dumps


def _run(task: bytes) -> Any:
    function, item = pickle.loads(task)
    return function(item)


def _kill(pool: Any) -> None:
    if isinstance(pool, ProcessPoolExecutor):
        # Before Python 3.14 this pool has no public way to end a task that is running.
        for worker in list((pool._processes or {}).values()):
            worker.kill()
        pool.shutdown()
    else:
        pool.shutdown(kill_workers=True)


def _start_worker(parent: int, files: Iterable[tuple[str, str]] = (), classes: Iterable[bytes] = ()) -> None:
    """A user's game comes from its file, or as a pickled class if a script or a notebook defines it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    load_again(files)
    for packed in classes:
        with suppress(ImportError, AttributeError):
            register(pickle.loads(packed))


def _end_with(parent: int) -> None:
    """Neither pool ends its workers if their parent is killed."""
    time.sleep(0.2)  # A short job need not wait for the import.
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
