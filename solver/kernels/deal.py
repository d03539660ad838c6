"""The fields that every game's record starts with, and the answers that kernels give.

A kernel works on one numpy record, called `deal`, that holds the position, the rules and all the
scratch space of a fixed size.
"""

from enum import IntFlag
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from solver.kernels.jit import Record, kernel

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
    ALL = 511


# Kernels are quicker to compile with plain numbers.
TABLE, ORDERING, STRANDED, DEADLOCK, LINES_FIRST, TAKES_COMMUTE, COVER, MATCHING, LIGHT_FIRST = map(
    int, Technique
)

_COMMON = (
    "stop",  # set by another thread; must stay first, for `_told_to_stop`
    "work",  # a count of inner-loop steps, of some nanoseconds each: a clock that is the same everywhere
    "work_limit",
    "nodes",
    "techniques",
    "random",
    "table_size",
    "table_used",
    "listed",  # see solver.kernels.pages for these three
    "skip",
    "sampling",
    "length",  # of the win found
    "witness",  # cards that show the loss without any search, or 0
)


def layout(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """The type of a record with the common fields and these."""
    return np.dtype([*((name, np.int64) for name in _COMMON), *fields], align=True)


def _read_stop(_: Any, deal: Any) -> Any:
    def build(context: Any, llvm: Any, _: Any, args: Any) -> Any:
        # An atomic load, or LLVM could read the flag once and keep it in a register.
        word = context.get_value_type(types.int64)
        return llvm.load_atomic(llvm.bitcast(args[0], word.as_pointer()), "monotonic", 8)

    return types.int64(deal), build


_told_to_stop = cast(Any, intrinsic(_read_stop))


@kernel
def must_stop(deal: Record) -> bool:
    return bool(deal.work > deal.work_limit or _told_to_stop(deal) != 0)
