"""One compiled interface to every game, for A*, counting and playouts. A state is two words, `a` and `b`.

- `start(deal)` prepares the loaded position and returns its state.
- `visit(deal, a, b)` makes a state the current one, and says whether the pruning rules show it lost.
- `expand(deal, a, b, page)` lists the current state's moves: see `solver.kernels.pages`.
- `fewest_moves(deal, a, b, scratch)` is a lower bound on the moves from the current state to a win.
- `distance(deal, a, b)` falls with every move, and is 0 exactly for a solved state.
"""

from collections.abc import Callable
from typing import Any

from numba.extending import overload

from solver.games.game52.kernel.space import distance as distance52
from solver.games.game52.kernel.space import expand as expand52
from solver.games.game52.kernel.space import fewest_moves as fewest_moves52
from solver.games.game52.kernel.space import start as start52
from solver.games.game52.kernel.space import visit as visit52
from solver.games.game65.kernel.space import distance as distance65
from solver.games.game65.kernel.space import expand as expand65
from solver.games.game65.kernel.space import fewest_moves as fewest_moves65
from solver.games.game65.kernel.space import start as start65
from solver.games.game65.kernel.space import visit as visit65
from solver.kernels.jit import OPTIONS, Array, Record, entry


def _by_game(for65: Callable[..., Any], for52: Callable[..., Any]) -> Callable[..., Any]:
    """A function that the compiler resolves from the type of the game's record."""

    def compiled_only(deal: Record, *arguments: Any) -> Any:
        raise TypeError("only a kernel can call this")

    def choose(deal, *arguments):  # type: ignore[no-untyped-def]  # numba compares the signatures
        chosen = for52 if "stock" in deal.fields else for65
        return lambda deal, *arguments: chosen(deal, *arguments)

    overload(compiled_only, jit_options=OPTIONS)(choose)
    return compiled_only


start = _by_game(start65, start52)
visit = _by_game(visit65, visit52)
expand = _by_game(expand65, expand52)
fewest_moves = _by_game(fewest_moves65, fewest_moves52)
distance = _by_game(distance65, distance52)


@entry
def list_page(deal: Record, a: int, b: int, skip: int, page: Array) -> None:
    """For Python's side: the moves of a state from number `skip` on. `start` must have run."""
    deal.stop = deal.work = deal.sampling = 0
    deal.work_limit = 1 << 62
    visit(deal, a, b)
    deal.skip = skip
    expand(deal, a, b, page)
    deal.skip = 0
