"""One compiled interface to every game, for A*, counting and playouts. A state is two words, `a` and `b`.

- `start(deal)` prepares the loaded position and returns its state.
- `visit(deal, a, b)` makes a state the current one, and says whether the pruning rules show it lost.
- `expand(deal, a, b, page)` lists the current state's moves: see `solver.kernels.pages`.
- `fewest_moves(deal, a, b, scratch)` is a lower bound on the moves from the current state to a win.
- `distance(deal, a, b)` falls with every move, and is 0 exactly for a solved state.
"""

import secrets
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
from numba.extending import overload

from solver.kernels.cache import _digest, _sources_of
from solver.kernels.jit import OPTIONS, Array, Record, entry

_SPACES: dict[str, ModuleType] = {}


def register_space(module: ModuleType) -> tuple[str, type]:
    """Take a module with the five functions, and return the field that marks the game's record as theirs.

    Compiled code is cached by the types of its arguments. The field is named after the text of the module
    and of all that it imports, so an edit to a game makes a new type, and nothing stale is loaded for it.
    """
    sources = _sources_of(module.__name__)
    version = _digest(repr(sorted(sources.items()))) if module.__name__ in sources else secrets.token_hex(8)
    _SPACES[mark := f"space_{version}"] = module
    return mark, np.int64


def _of_the_game(name: str) -> Callable[..., Any]:
    """A function that the compiler resolves from the mark on the game's record."""

    def compiled_only(deal: Record, *arguments: Any) -> Any:
        raise TypeError("only a kernel can call this")

    def choose(deal, *arguments):  # type: ignore[no-untyped-def]  # numba compares the signatures
        (chosen,) = (getattr(module, name) for mark, module in _SPACES.items() if mark in deal.fields)
        return lambda deal, *arguments: chosen(deal, *arguments)

    overload(compiled_only, jit_options=OPTIONS)(choose)
    return compiled_only


start, visit, expand, fewest_moves, distance = map(
    _of_the_game, ("start", "visit", "expand", "fewest_moves", "distance")
)


@entry
def list_page(deal: Record, a: int, b: int, skip: int, page: Array) -> None:
    """For Python's side: the moves of a state from number `skip` on. `start` must have run."""
    deal.stop = deal.work = deal.sampling = 0
    deal.work_limit = 1 << 62
    visit(deal, a, b)
    deal.skip = skip
    expand(deal, a, b, page)
    deal.skip = 0
