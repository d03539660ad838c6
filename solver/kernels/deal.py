"""How a kernel's memory is laid out, its budget, and the answers that it gives.

A workspace's `memory` is one numpy record of parts, each a record itself. Every memory has these:

- `deal`: the position, its rules, and the techniques that the search may use;
- `budget`: the work done and allowed, and the flag by which another thread stops it;
- `found`: what Python reads afterwards.

A kernel declares the parts or fields that it needs as `Fields`, and `layout` puts them together. A function
takes just the parts that it touches, each marked `Read` or `Written`. Only the loops that drive a search take
the whole memory.
"""

from enum import IntFlag
from functools import cache
from typing import Any, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

from solver.kernels.jit import kernel

WON, LOST, STOPPED, FULL = range(4)  # STOPPED by a limit on work or time; FULL means out of memory
NO_FACE = 32  # an empty cell, as `puzzles.cards.FACE_OF` has it


class Technique(IntFlag):
    """What the search may use. Each can be switched off, which must never change a verdict."""

    TABLE = 1
    ORDERING = 2
    STRANDED = 4  # also defines the careful player, and so the puzzles of seeds and dates: never change it
    DEADLOCK = 8
    LINES_FIRST = 16
    TAKES_COMMUTE = 32
    COVER = 64
    MATCHING = 128
    LIGHT_FIRST = 256
    PAIRING = 512
    ALL = 1023


# Kernels are quicker to compile with plain numbers.
TABLE, ORDERING, STRANDED, DEADLOCK, LINES_FIRST, TAKES_COMMUTE, COVER, MATCHING, LIGHT_FIRST, PAIRING = map(
    int, Technique
)

Read = Any  # a part of a memory that the function leaves as it is
Written = Any  # a part that it may change
Fields = dict[str, list[tuple[Any, ...]]]  # by part


def words(names: str, *shape: int) -> list[tuple[Any, ...]]:
    """A field of 64-bit words for each name."""
    return [(name, np.int64, shape) for name in names.split()]


_COMMON: Fields = {
    # `stop` must stay first, for `_told_to_stop`. `work` counts steps of inner loops, of some nanoseconds
    # each, so a limit on it stops a search at the same point on every machine.
    "budget": words("stop work work_limit nodes"),
    "deal": words("techniques"),
    # The `length` of the play found, and cards that show a loss without any search, or 0.
    "found": words("length witness"),
}


def layout(*declared: Fields) -> np.dtype[Any]:
    """The type of a memory with the common fields and these."""
    parts: Fields = {}
    for fields in (_COMMON, *declared):
        for part, more in fields.items():
            parts[part] = parts.get(part, []) + more
    # Without an `end`, numba would take a part for another that merely starts with the same fields.
    kinds = [(part, np.dtype(fields + words("end"), align=True)) for part, fields in parts.items()]
    return np.dtype(kinds, align=True)


def _read_stop(_: Any, budget: Any) -> Any:
    def build(context: Any, llvm: Any, _: Any, args: Any) -> Any:
        # An atomic load, or LLVM could read the flag once and keep it in a register.
        word = context.get_value_type(types.int64)
        return llvm.load_atomic(llvm.bitcast(args[0], word.as_pointer()), "monotonic", 8)

    return types.int64(budget), build


_told_to_stop = cast(Any, intrinsic(_read_stop))


@kernel
def must_stop(budget: Read) -> bool:
    return bool(budget.work > budget.work_limit or _told_to_stop(budget) != 0)


_type_of = cache(numba.from_dtype)


class Memory:
    """One numpy record of zeros. Python finds its parts by name, and a kernel gets it as the record.

    numba finds a record's address through its `data`, for which numpy describes every field anew. That
    takes 11 µs for our layouts, longer than most searches of game 52. Here `data` is just the bytes.
    """

    def __init__(self, layout: np.dtype[Any]) -> None:
        records = np.zeros(1, layout)
        self._record, self.data = records[0], records.view(np.uint8).data
        self._numba_type_ = _type_of(layout)

    def __getitem__(self, part: str) -> Any:
        return self._record[part]
