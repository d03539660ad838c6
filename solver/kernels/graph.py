"""Listing every state that a position can reach, and the moves between them."""

from solver.kernels.deal import FULL, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry
from solver.kernels.numbering import NO_ROOM, clear_numbering, number_of
from solver.kernels.pages import A, B
from solver.kernels.space import distance, expand, start, visit


@entry
def list_states(
    deal: Record, states: Array, index: Array, distances: Array, starts: Array, children: Array, page: Array
) -> int:
    """WON means done. The moves of state n lead to `children[starts[n]:starts[n + 1]]`.

    A state that the pruning rules show lost adds nothing to any figure, so its moves are left out. The
    first state keeps them, because they are reported.
    """
    clear_numbering(deal, index)
    a, b = start(deal)
    number_of(deal, states, index, a, b)
    state = edges = starts[0] = 0
    while state < deal.nodes:
        a, b = states[state, 0], states[state, 1]
        distances[state] = distance(deal, a, b)
        deal.listed = 0
        if not visit(deal, a, b) or state == 0:
            expand(deal, a, b, page)
        if must_stop(deal):
            return STOPPED
        if deal.listed == len(page) or edges + deal.listed > len(children):
            return FULL
        for move in range(deal.listed):
            children[edges] = number_of(deal, states, index, page[move, A], page[move, B])
            if children[edges] == NO_ROOM:
                return FULL
            edges += 1
        state += 1
        starts[state] = edges
    return WON
