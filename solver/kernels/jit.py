"""Compiling kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from solver.kernels.cache import DiskCache

F = TypeVar("F", bound=Callable[..., Any])
Record = Any  # one numpy record, such as a workspace's whole memory, which numba passes by pointer
Array = Any

# Kernels never allocate: callers own all memory, which is how it is capped. That lets us switch off
# numba's reference counting, whose atomic operations would otherwise dominate the small functions.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that only other kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **OPTIONS)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    if numba.config.DISABLE_JIT:
        return cast(F, _refuse_to_interpret)
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    dispatcher._cache = DiskCache(dispatcher)
    return cast(F, dispatcher)


def _refuse_to_interpret(*_: object) -> None:
    """Kernels use machine instructions and 64-bit overflow, which Python lacks."""
    raise OSError("NUMBA_DISABLE_JIT is set, but the engines only run compiled: unset it")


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
