"""Compiling kernels, caching them outside the package, and keeping that time off the clock."""

import hashlib
import os
import re
import tempfile
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])
Record = Any  # one numpy record, which numba passes by pointer
Array = Any

# Kernels never allocate: callers own all memory, which is how it is capped. That lets us switch off
# numba's reference counting, whose atomic operations would otherwise dominate the small functions.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_ROOT = Path(__file__).parents[2]
_OUR_IMPORT = re.compile(rb"^from ((?:solver|generators|opencards)[\w.]*) import", re.MULTILINE)


def kernel(function: F) -> F:
    """Compile a function that only other kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **OPTIONS)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    folder = _cache_folder(function.__module__)
    saved, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(cache=folder is not None, nogil=True, **OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = saved


@cache
def _cache_folder(module: str) -> Path | None:
    """A writable folder named after the module's source and that of all it imports from us.

    numba notices a change only in the file of the function itself, so after an upgrade it would go on
    running old copies of the functions that this one calls.
    """
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = _ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if name not in sources and path.exists():
            sources[name] = path.read_bytes()
            waiting += [found.decode() for found in _OUR_IMPORT.findall(sources[name])]
    digest = hashlib.sha256(b"".join(sources.values())).hexdigest()[:16]
    base = _cache_base()
    return base and base / f"{module}-{digest}"


@cache
def _cache_base() -> Path | None:
    chosen = os.environ.get("OPENCARDS_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    user = os.getuid() if hasattr(os, "getuid") else None
    places = [chosen, platformdirs.user_cache_dir("opencards"), f"{tempfile.gettempdir()}/opencards-{user}"]
    for place in map(Path, filter(None, places)):
        try:
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=place).close()
        except OSError:
            continue
        # Cached kernels are code, so a folder that someone else made in the shared temp is not trusted.
        if place != Path(places[-1] or "") or user in (None, place.stat().st_uid):
            return place
    return None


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


class _FirstCompilation(event.Listener):  # type: ignore[misc]
    def __init__(self, notify: Callable[[], None]) -> None:
        self.pending = [notify]

    def on_start(self, _: object) -> None:
        if self.pending:
            self.pending.pop()()

    def on_end(self, _: object) -> None:
        """Only the start is news."""


def on_first_compilation(notify: Callable[[], None]) -> None:
    """Call `notify` once, if a kernel turns out not to be in the cache."""
    event.register("numba:compile", _FirstCompilation(notify))
