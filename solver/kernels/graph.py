"""Listing every state that a position can reach, and the moves between them."""

from solver.kernels.deal import FULL, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry
from solver.kernels.numbering import NO_ROOM, clear_numbering, number_of
from solver.kernels.pages import A, B
from solver.kernels.space import distance, expand, start, visit


@entry
def list_states(
    memory: Record, states: Array, index: Array, distances: Array, starts: Array, children: Array, page: Array
) -> int:
    """WON means done. The moves of state n lead to `children[starts[n]:starts[n + 1]]`.

    A state that the pruning rules show lost adds nothing to any figure, so its moves are left out. The
    first state keeps them, because they are reported.
    """
    lister, budget = memory.lister, memory.budget
    clear_numbering(lister, budget, index)
    a, b = start(memory)
    number_of(budget, states, index, a, b)
    state = edges = starts[0] = 0
    while state < budget.nodes:
        a, b = states[state, 0], states[state, 1]
        distances[state] = distance(memory, a, b)
        lister.listed = 0
        if not visit(memory, a, b) or state == 0:
            expand(memory, a, b, page)
        if must_stop(budget):
            return STOPPED
        if lister.listed == len(page) or edges + lister.listed > len(children):
            return FULL
        for move in range(lister.listed):
            children[edges] = number_of(budget, states, index, page[move, A], page[move, B])
            if children[edges] == NO_ROOM:
                return FULL
            edges += 1
        state += 1
        starts[state] = edges
    return WON
