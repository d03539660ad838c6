"""Progress on standard error: a live bar in a terminal, and a plain line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from shutil import get_terminal_size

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
        if (now := time.monotonic()) - shown < (0.2 if live else _LOG_SECONDS) or count == done:
            return
        # tqdm draws the line only once one is due. Opening a bar at once would add 0.03 s to every command,
        # and a bar writes no plain lines to a log.
        from tqdm import tqdm

        shown, width = now, get_terminal_size().columns - 1 if live else None
        form = "{desc} of {total:,} |{bar}| {elapsed}, {remaining} left" if total else "{desc} in {elapsed}"
        line = tqdm.format_meter(
            count, total or 0, now - started, width, counted(count, noun), True, bar_format=form, initial=done
        )
        _show(line, live)

    try:
        yield advance
    finally:
        clear_progress()


@contextmanager
def searches() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call as each search for a puzzle starts, since one that fails can take long."""
    shown, live = time.monotonic(), sys.stderr.isatty()

    def starting(number: int, most: int) -> None:
        nonlocal shown
        if live or (number > 1 and time.monotonic() - shown >= _LOG_SECONDS):
            shown = time.monotonic()
            _show(f"Looking for a puzzle: search {number} of at most {most}", live)

    try:
        yield starting
    finally:
        clear_progress()


def _show(line: str, live: bool) -> None:
    # The cursor goes back to the start, so that a result printed next overwrites the line.
    print(line, end="\x1b[K\r" if live else "\n", file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)
