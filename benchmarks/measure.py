"""Timing a command, and printing a table for the docs."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

import psutil

T = TypeVar("T")

OPENCARDS = str(Path(sys.executable).with_name("opencards"))


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # the peak of all its processes together; shared pages count once for each
    own: float  # seconds of CPU, which other work on the machine disturbs less than it does the clock
    workers: float


def measure(
    command: Sequence[str], out: Path, env: Mapping[str, str] | None = None, limit: float = 900
) -> Usage:
    peak, started = 0, time.perf_counter()
    with out.open("wb") as stream:
        process = psutil.Popen(command, stdout=stream, stderr=subprocess.DEVNULL, env=env)
    look_at = started
    while process.status() != psutil.STATUS_ZOMBIE:
        if time.perf_counter() - started > limit:
            process.kill()
            raise TimeoutError(command)
        if time.perf_counter() >= look_at:
            look_at += 0.1
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
        time.sleep(0.004)
    seconds, cpu = time.perf_counter() - started, process.cpu_times()
    if process.wait() not in (0, 1, 3):  # These are the three verdicts.
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(seconds, peak / 2**20, cpu.user + cpu.system, cpu.children_user + cpu.children_system)


def timed(function: Callable[..., T], *arguments: object, **named: object) -> tuple[T, float]:
    """The result of a call, and its seconds of CPU."""
    started = time.process_time()
    return function(*arguments, **named), time.process_time() - started


def with_seconds(items: Iterable[T]) -> Iterator[tuple[T, float]]:
    started = time.process_time()
    for item in items:
        yield item, time.process_time() - started
        started = time.process_time()


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"


def median_and_most(seconds: Sequence[float]) -> tuple[str, str]:
    """Both are in milliseconds."""
    return milliseconds(median(seconds)), milliseconds(max(seconds))
