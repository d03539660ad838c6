"""What A*, counting and playouts know of a game: its states, and pages of their moves."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
from numba.extending import overload

from solver.kernels.cache import version_of
from solver.kernels.chance import STREAM, random_below
from solver.kernels.deal import Fields, Written, must_stop, words
from solver.kernels.jit import KERNEL_OPTIONS, Array, Record, entry, kernel

# --- Lists of moves, a page at a time, because a state can have astronomically many.
#
# A page has a row for each move: the state that it leads to, in the two words A and B, and a DETAIL of the
# game's own. A lister passes over the first `lister.skip` moves, and ends when the page is full.
# `lister.listed` is then the number of rows, and a full page means that there may be more.
#
# With `lister.sampling` the lister goes on to the end: `lister.listed` counts every move, and the page holds
# a uniform sample of them. If it is ROUGHLY, a game may also list one move at random for many like ones. The
# row's SCORE is then 1 over the chance of that, and 1 otherwise.

A, B, DETAIL, SCORE = range(4)
EVENLY, ROUGHLY = 1, 2

PAGE_FIELDS: Fields = {"lister": [*words("listed skip sampling stands_for"), ("sampler", STREAM)]}


def new_pages(*shape: int) -> Array:
    return np.empty((*shape, 4), np.int64)


@kernel
def start_page(lister: Written) -> None:
    lister.listed, lister.stands_for = -lister.skip, 1


@kernel
def add_move(lister: Written, budget: Written, page: Array, a: int, b: int, detail: int) -> bool:
    """True if the lister must end. Its caller checks `must_stop` before it trusts the page."""
    row = lister.listed
    lister.listed += 1
    budget.work += 2
    if row >= len(page):
        row = random_below(lister.sampler, lister.listed)
    if 0 <= row < len(page):
        page[row, A] = a
        page[row, B] = b
        page[row, DETAIL] = detail
        page[row, SCORE] = lister.stands_for
    return (lister.listed == len(page) and not lister.sampling) or must_stop(budget)


@kernel
def swap_rows(page: Array, one: int, other: int) -> None:
    for column in range(4):
        page[one, column], page[other, column] = page[other, column], page[one, column]


@kernel
def best_to_end(page: Array, rows: int) -> None:
    """Put the row with the highest score last. Most nodes try one move, so sorting would be waste."""
    best = 0
    for row in range(1, rows):
        if page[row, SCORE] > page[best, SCORE]:
            best = row
    swap_rows(page, best, rows - 1)


# --- One compiled interface to every game, for A*, counting and playouts. A state is two words, `a` and `b`.
#
# - `start(memory)` prepares the loaded position and returns its state.
# - `visit(memory, a, b)` makes a state the current one, and says whether the pruning rules show it lost.
# - `visit_child(memory, a, b)` is optional: a quicker `visit` for a child of the state last expanded.
# - `expand(memory, a, b, page)` lists the current state's moves, as described above.
# - `fewest_moves(memory, a, b, scratch)` is a lower bound on the moves from the current state to a win.
# - `distance(memory, a, b)` falls with every move, and is 0 exactly for a solved state.

_REQUIRED = ("start", "visit", "expand", "fewest_moves", "distance")
_SPACES: dict[str, ModuleType] = {}


def register_space(module: ModuleType) -> Fields:
    """Enter a module with the five functions, and return a part that ties a game's memory to them.

    Compiled code is cached by the types of its arguments. The part is named after the code of the module's
    functions, so an edit to a game makes a new type, and nothing stale is loaded for it.
    """
    version = version_of(*(getattr(module, name, None) for name in (*_REQUIRED, "visit_child")))
    _SPACES[mark := f"space_{version}"] = module
    return {mark: []}


def _of_the_game(name: str, or_else: str = "") -> Callable[..., Any]:
    """A function that the compiler resolves from the mark on the game's memory."""

    def compiled_only(memory: Record, *arguments: Any) -> Any:
        raise TypeError("only a kernel can call this")

    def choose(memory, *arguments):  # type: ignore[no-untyped-def]  # numba compares the signatures
        (game,) = (module for mark, module in _SPACES.items() if mark in memory.fields)
        chosen = getattr(game, name, None) or getattr(game, or_else)
        return lambda memory, *arguments: chosen(memory, *arguments)

    overload(compiled_only, jit_options=KERNEL_OPTIONS)(choose)
    return compiled_only


start, visit, expand, fewest_moves, distance = map(_of_the_game, _REQUIRED)
visit_child = _of_the_game("visit_child", or_else="visit")


@entry
def list_page(memory: Record, a: int, b: int, skip: int, page: Array) -> None:
    """For Python's side: the moves of a state from number `skip` on. `start` must have run."""
    budget, lister = memory.budget, memory.lister
    budget.stop = budget.work = lister.sampling = 0
    budget.work_limit = 1 << 62
    visit(memory, a, b)
    lister.skip = skip
    expand(memory, a, b, page)
    lister.skip = 0
