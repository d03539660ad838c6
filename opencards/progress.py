"""Progress on standard error: a live bar in a terminal, and a plain line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from puzzles.words import counted

Advance = Callable[[int], None]

_LOG_SECONDS = 5


@contextmanager
def progress(noun: str, total: int | None = None, done: int = 0) -> Iterator[Advance]:
    """Gives a function to call with each number of things done. With a `total`, it shows the time left."""
    started = shown = time.monotonic()
    count, live = done, sys.stderr.isatty()

    def advance(more: int) -> None:
        nonlocal count, shown
        count += more
        now = time.monotonic()
        if now - shown < (0.2 if live else _LOG_SECONDS) or count == done:
            return
        shown, rate = now, (count - done) / (now - started)
        words = f"{count:,} of {total:,} {noun}s" if total else counted(count, noun)
        words += f", {rate:,.{0 if rate >= 10 else 2}f} a second"
        if total:
            words += f", {timedelta(seconds=round((total - count) / rate))} left"
        if live:
            bar = f"[{'#' * (20 * count // total):<20}] " if total else ""
            # The cursor goes back to the start, so that a result printed next overwrites the line.
            print(f"{bar}{words}\x1b[K", end="\r", file=sys.stderr, flush=True)
        else:
            print(words, file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        clear_progress()


def clear_progress() -> None:
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)
