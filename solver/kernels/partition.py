"""Branch and bound for a win of few moves, over the table of `solver.kernels.groups`.

Removing cards never blocks a move. So groups that hold each card once are a win exactly when playing
whichever is legal, again and again, plays them all. A node picks a group, and tries first with it and
then without it, so no set of groups comes twice.

The options of a node are the first `path.options[depth]` columns of `options`. Those that its child keeps
are swapped to the front, so the nodes above keep theirs.
"""

from enum import IntFlag

from solver.kernels.bits import Mask, bit, first, int64, without_first
from solver.kernels.deal import LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.groups import is_blocked
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.prices import DEPTHS, REDUCED, clear_prices, hand_down, raise_prices, tabulate, total


class Pruning(IntFlag):
    """Each can be switched off, which must never change an answer."""

    PRICES = 1
    CIRCLES = 2
    NEXT_MOVE = 4
    ALL = 7


PRICES, CIRCLES, NEXT_MOVE = map(int, Pruning)
GROUP, ROW = range(2)  # of an option: its cards, and their first row in the table

FIELDS: Fields = {
    "deal": words("cards"),
    "path": [*words("rest options chosen", DEPTHS), *words("ways", 64), ("price", float, 64)],
    "found": words("rows", DEPTHS),
}

_FIRST_MOVE_WORTH = 4
_HIGHEST_PRICE, _ROUNDING = 1000, 1e-6  # sums of such prices are off by less than a hundredth of this


@entry
def find_partition(memory: Record, rows: Array, every: Array, options: Array, costs: Array, most: int) -> int:
    """Look for a win of `most` moves or fewer. `every` has an option for each group of the table."""
    deal, path, simplex = memory.deal, memory.path, memory.simplex
    found, budget = memory.found, memory.budget
    for index in range(every.shape[1]):
        options[GROUP, index], options[ROW, index] = every[GROUP, index], every[ROW, index]
    clear_prices(simplex)
    path.rest[0], path.options[0] = deal.cards, every.shape[1]
    depth = budget.nodes = int64(0)
    while 0 <= depth <= most:
        budget.nodes += 1
        rest, groups = path.rest[depth], options[GROUP, : path.options[depth]]
        # Chosen moves that block each other when every other card is gone do so on any board.
        if (deal.techniques & CIRCLES or not rest) and _play(path, found, rows, depth, deal.cards & ~rest):
            depth -= 1
            continue
        if not rest:
            found.length = depth
            return WON
        if deal.techniques & PRICES:
            raise_prices(simplex, budget, depth, groups, costs, rest, most - depth)
        budget.work += 3000 + 10 * len(groups)
        if must_stop(budget):
            return STOPPED
        _drop_dear(path, simplex, options, costs[REDUCED], depth, most - depth)
        board = _play(path, found, rows, depth, deal.cards)
        choice = _choose(deal, path, simplex, rows, options, costs[REDUCED], depth, board)
        if choice >= 0:
            _take(path, simplex, options, depth, choice)
        depth += 1 if choice >= 0 else -1
    return LOST


@kernel
def _free_row(rows: Array, row: int, board: Mask) -> int:
    """A move that removes the group of this row, or -1 if all are blocked."""
    group = rows[row, 0]
    while rows[row, 0] == group:
        if not is_blocked(rows, row, board):
            return row
        row += 1
    return -1


@kernel
def _play(path: Read, found: Written, rows: Array, depth: int, board: Mask) -> Mask:
    """The board after as many of the chosen moves as can be played. They are left in `found.rows`."""
    played, before = 0, -1
    while played != before:
        before = played
        for chosen in path.chosen[:depth]:
            row = _free_row(rows, chosen, board) if rows[chosen, 0] & board else -1
            if row >= 0:
                board &= ~rows[row, 0]
                found.rows[played] = row
                played += 1
    return board


@kernel
def _drop_dear(
    path: Written, simplex: Written, options: Array, reduced: Array, depth: int, most: int
) -> None:
    """Drop the options that are in no partition of the rest into `most` groups or fewer.

    Give the cards any prices, and call 1 less the price of a group's cards its reduced cost. The number of
    groups in a partition is then the price of all cards plus the groups' reduced costs. Those of the other
    groups are no lower than `least`, which leaves only so much to spare for any one.
    """
    for cell in range(64):
        price = simplex.price[depth, cell]
        path.price[cell] = price if abs(price) < _HIGHEST_PRICE else 0.0
    tabulate(simplex, path.price)
    least = 0.0
    for index in range(path.options[depth]):
        reduced[index] = 1 - total(simplex, options[GROUP, index])
        least = min(least, reduced[index])
    spare = most - total(simplex, path.rest[depth]) - (most - 1) * least + _ROUNDING
    kept = 0
    for index in range(path.options[depth] if most else 0):
        if reduced[index] <= spare:
            _swap(options, index, kept)
            reduced[kept] = reduced[index]
            kept += 1
    path.options[depth] = kept


@kernel
def _choose(
    deal: Read,
    path: Written,
    simplex: Read,
    rows: Array,
    options: Array,
    reduced: Array,
    depth: int,
    board: Mask,
) -> int:
    """The most promising of the fewest options of which a win needs one. -1 if there are none.

    Each card needs a group. And on `board` the chosen moves are played or blocked, so the first move
    of a win that touches it is an option that is free there.
    """
    rarest = _rarest_card(path, options, depth)
    # The prices know nothing of the order, so a win's first move is worth settling early.
    rival = path.ways[rarest] * (1 if board != deal.cards else _FIRST_MOVE_WORTH)
    free = 0 if deal.techniques & NEXT_MOVE else rival
    for index in range(path.options[depth]):
        if free >= rival:
            break
        free += _free_row(rows, options[ROW, index], board) >= 0
    best, highest = -1, 0.0
    for index in range(path.options[depth]):
        group = options[GROUP, index]
        if _free_row(rows, options[ROW, index], board) >= 0 if free < rival else group & bit(rarest):
            promise = -reduced[index]
            for row in range(64 if promise > -1e-3 else 0):
                if simplex.basis[depth, row] == group:
                    promise = simplex.use[row]
            if best < 0 or promise > highest:
                best, highest = index, promise
    return best


@kernel
def _rarest_card(path: Written, options: Array, depth: int) -> int:
    for cell in range(64):
        path.ways[cell] = 0
    for cards in options[GROUP, : path.options[depth]]:
        while cards:
            path.ways[first(cards)] += 1
            cards = without_first(cards)
    cards = path.rest[depth]
    rarest = first(cards)
    while cards:
        if path.ways[first(cards)] < path.ways[rarest]:
            rarest = first(cards)
        cards = without_first(cards)
    return rarest


@kernel
def _take(path: Written, simplex: Written, options: Array, depth: int, choice: int) -> None:
    """Set up the child that has this option. The node goes on without it."""
    group, path.chosen[depth] = options[GROUP, choice], options[ROW, choice]
    path.options[depth] -= 1
    _swap(options, choice, path.options[depth])
    for row in range(64):
        if simplex.basis[depth, row] == group:
            simplex.basis[depth, row] = 0
    hand_down(simplex, depth)
    kept = 0
    for index in range(path.options[depth]):
        if not options[GROUP, index] & group:
            _swap(options, index, kept)
            kept += 1
    path.rest[depth + 1], path.options[depth + 1] = path.rest[depth] & ~group, kept


@kernel
def _swap(options: Array, one: int, other: int) -> None:
    for part in range(2):
        options[part, one], options[part, other] = options[part, other], options[part, one]
