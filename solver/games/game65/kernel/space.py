"""Game 65 as a space of states: see `solver.kernels.space`. A state is the board, and 0."""

from solver.games.game65.kernel.moves import LARGEST_MOVES, list_moves
from solver.games.game65.kernel.slots import doomed_cards, list_slots
from solver.kernels.bits import first, int64, size, without_first
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.pages import A

_WHOLE_MOVE = 1 << 20


@kernel
def start(memory: Record) -> tuple[int, int]:
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    lister.ahead, lister.by_lines = 0, deal.single
    list_slots(deal, slots, memory.budget)
    return slots.cards, int64(0)


@kernel
def visit(memory: Record, a: int, b: int) -> bool:
    return doomed_cards(memory.deal, memory.slots, memory.budget, int64(1), a) != 0


@kernel
def visit_child(memory: Record, a: int, b: int) -> bool:
    return doomed_cards(memory.deal, memory.slots, memory.budget, int64(2), a) != 0


@kernel
def expand(memory: Record, a: int, b: int, page: Array) -> None:
    list_moves(memory.deal, memory.slots, memory.lister, memory.budget, int64(1), a, page)


@kernel
def distance(memory: Record, a: int, b: int) -> int:
    return size(a)


@kernel
def fewest_moves(memory: Record, a: int, b: int, scratch: Array) -> int:
    """A lower bound on the moves to a win.

    Let each move share a cost of 1 equally among the cards that it removes, so that a win's length is
    the sum of all cards' shares. Any later move lies within one that the lister gives when it looks
    ahead, so a card's share is at least 1 over the size of the largest of those that holds it. Rounding
    each share down keeps the sum a lower bound, and a length is a whole number, so the sum rounds up.
    """
    lister, order = memory.lister, memory.order
    lister.ahead = LARGEST_MOVES
    list_moves(memory.deal, memory.slots, lister, memory.budget, int64(1), a, scratch)
    lister.ahead = 0
    if lister.listed == len(scratch):
        return min(1, size(a))
    for cell in range(64):
        order.ways[cell] = 3
    for row in range(lister.listed):
        cards = a & ~scratch[row, A]
        removed = size(cards)
        while cards and removed > 3:
            order.ways[first(cards)] = max(order.ways[first(cards)], removed)
            cards = without_first(cards)
    shares = 0
    while a:
        shares += _WHOLE_MOVE // order.ways[first(a)]
        a = without_first(a)
    return (shares + _WHOLE_MOVE - 1) // _WHOLE_MOVE


@entry
def list_ahead(memory: Record, ahead: int, by_lines: bool, page: Array) -> int:
    """For Python's side: the moves that any later board could allow, until the page is full."""
    lister, budget = memory.lister, memory.budget
    budget.stop = budget.work = lister.skip = lister.sampling = 0
    budget.work_limit = 1 << 62
    a, b = start(memory)
    visit(memory, a, b)
    lister.ahead, lister.by_lines = ahead, by_lines
    expand(memory, a, b, page)
    lister.ahead = 0
    return int(lister.listed)
