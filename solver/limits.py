"""Limits on time, work and memory, and running a long call so that they and Ctrl-C take effect."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from numba.core import event

from puzzles.errors import OptionError
from puzzles.language import say
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT

T = TypeVar("T")

UNLIMITED_WORK = 1 << 62
WORK_PER_SECOND = 500_000_000  # roughly
_POLL_SECONDS = 0.05


class _CompilerTime(event.Listener, threading.local):  # type: ignore[misc]
    """The seconds that this thread has spent compiling kernels or loading them."""

    depth = 0
    total = 0.0

    def on_start(self, _: object) -> None:
        if not self.depth:
            self.since = time.monotonic()
        self.depth += 1

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if not self.depth:
            self.total += time.monotonic() - self.since


_compiler_time = _CompilerTime()
event.register("numba:compiler_lock", _compiler_time)


def clock() -> float:
    """Seconds, not counting the compiler's: a time limit is for the search."""
    return time.monotonic() - _compiler_time.total


class LimitReachedError(Exception):
    """For searches that are driven from Python. Its text names the limit."""

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit


@dataclass
class Limits:
    """The clock starts when this is made, and `seconds=None` is no limit. Make it in the thread that
    searches, because each thread keeps its own compiling off its clock.

    `work` limits each engine by a count of its steps, so that it stops at the same point on every machine.
    """

    seconds: float | None = TIME_LIMIT
    megabytes: float = MEMORY_LIMIT
    work: int = UNLIMITED_WORK
    started: float = field(default_factory=clock)

    def __post_init__(self) -> None:
        if self.seconds is not None and not self.seconds > 0:
            raise OptionError(say("solver.time_limit", seconds=self.seconds))
        if not 1 <= self.megabytes <= 2**20:
            raise OptionError(say("solver.memory_limit", most=2**20, megabytes=self.megabytes))

    @property
    def elapsed(self) -> float:
        return clock() - self.started

    @property
    def remaining(self) -> float:
        return math.inf if self.seconds is None else max(0.0, self.seconds - self.elapsed)

    @property
    def reached(self) -> str:
        """Which limit it was, once a kernel has stopped."""
        return "work" if self.remaining else "time"

    def share(self, fraction: float = 1.0, work: int = UNLIMITED_WORK) -> "Limits":
        """Limits with a part of the time that is left, and no more than `work`."""
        seconds = None if self.seconds is None else max(1e-9, self.remaining * fraction)
        return Limits(seconds, self.megabytes, min(work, self.work))


def interruptibly(call: Callable[[], T], stop: Callable[[], object], is_due: Callable[[], bool]) -> T:
    """Run `call` in a thread, and use `stop` to end it once `is_due`, or on Ctrl-C."""
    results: list[T] = []
    errors: list[Exception] = []
    done = threading.Event()

    def work() -> None:
        try:
            results.append(call())
        except Exception as error:
            errors.append(error)
        finally:
            done.set()

    threading.Thread(target=work, daemon=True).start()
    try:
        while not done.wait(_POLL_SECONDS) and not is_due():
            pass
    finally:
        while not done.is_set():
            stop()
            done.wait(_POLL_SECONDS)
    if errors:
        raise errors[0]
    return results[0]
