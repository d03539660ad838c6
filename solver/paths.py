"""From the numbers of states and moves that a kernel reports to the referee's moves."""

from typing import Any

from solver.kernels.jit import Array
from solver.kernels.pages import new_pages
from solver.kernels.space import list_page
from solver.workspace import Workspace


def nth_move(workspace: Workspace, state: Array, number: int) -> Any:
    """A state's move, by its place in the lister's order."""
    page, words = new_pages(1), state.tolist()
    list_page(workspace.deal, words[0], words[1], int(number), page)
    return workspace.last_listed(words, page[0].tolist())
