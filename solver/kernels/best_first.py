"""A* over the states of any game."""

from solver.kernels.deal import FULL, LOST, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.space import A, B, distance, expand, fewest_moves, start, visit
from solver.kernels.table import NO_ROOM, clear_numbering, number_of

# A state's row in `links`: where the best path to it came from, and by which of that state's moves.
PARENT, MOVE, MADE, AT_LEAST = range(4)
GOAL, LOWER_BOUND = range(2)  # the entries of `result`
NEVER = 1000  # more moves than any game has


@entry
def best_first(
    memory: Record,
    states: Array,
    index: Array,
    links: Array,
    heap: Array,
    pages: Array,
    result: Array,
    greedy: bool,
    to_beat: int,
) -> int:
    """Look for a win of fewer than `to_beat` moves.

    Unless `greedy` it is a shortest one, and `result[LOWER_BOUND]` holds whenever the search ends: a state
    of a shortest win is always in the heap, and its estimate is no more than that win's length.
    A `greedy` search finds some win sooner, by overrating the distance that is left.
    """
    lister, budget = memory.lister, memory.budget
    page, scratch = pages[0], pages[1]
    clear_numbering(lister, budget, index)
    a, b = start(memory)
    root = number_of(budget, states, index, a, b)
    links[root, MADE] = result[LOWER_BOUND] = 0
    links[root, AT_LEAST] = _at_least(memory, a, b, scratch, greedy)
    if must_stop(budget):
        return STOPPED
    queued = _push(heap, 0, root) if links[root, AT_LEAST] < to_beat else 0
    exhausted = LOST
    while queued:
        state = heap[0] & 0xFFFFFFFF
        queued = _pop(heap, queued)
        a, b, made = states[state, 0], states[state, 1], links[state, MADE] + 1
        if not greedy:
            result[LOWER_BOUND] = max(result[LOWER_BOUND], links[state, MADE] + links[state, AT_LEAST])
        if not distance(memory, a, b):
            result[GOAL] = state
            return WON
        visit(memory, a, b)
        expand(memory, a, b, page)
        if must_stop(budget):
            return STOPPED
        moves = lister.listed
        if moves == len(page):
            # There may be more. Some win may still be found, but nothing can be proved.
            exhausted = FULL
            if not greedy:
                return FULL
        for move in range(moves):
            a, b, known = page[move, A], page[move, B], budget.nodes
            child = number_of(budget, states, index, a, b)
            if child == NO_ROOM or queued == len(heap):
                return FULL
            if child == known:
                links[child, AT_LEAST] = _at_least(memory, a, b, scratch, greedy)
                if must_stop(budget):
                    return STOPPED
            elif links[child, MADE] <= made:
                continue
            links[child, PARENT], links[child, MOVE], links[child, MADE] = state, move, made
            if made + links[child, AT_LEAST] < to_beat:
                estimate = 2 * made + distance(memory, a, b) if greedy else made + links[child, AT_LEAST]
                queued = _push(heap, queued, (estimate << 8 | distance(memory, a, b)) << 32 | child)
    return exhausted


@kernel
def _at_least(memory: Record, a: int, b: int, scratch: Array, greedy: bool) -> int:
    if visit(memory, a, b):
        return NEVER
    return int(min(1, distance(memory, a, b)) if greedy else fewest_moves(memory, a, b, scratch))


@kernel
def _push(heap: Array, count: int, item: int) -> int:
    place = count
    while place and heap[(place - 1) >> 1] > item:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = item
    return count + 1


@kernel
def _pop(heap: Array, count: int) -> int:
    """Drop the least item. numba's heapq would need a list, which kernels cannot allocate."""
    count -= 1
    item, place = heap[count], 0
    while 2 * place + 1 < count:
        child = 2 * place + 1
        child += child + 1 < count and heap[child + 1] < heap[child]
        if heap[child] >= item:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = item
    return count
