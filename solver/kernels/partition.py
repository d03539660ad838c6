"""The search for a win of few moves, in a game whose moves remove groups of cards.

A win is a partition of the cards into groups, so this is branch and bound with a linear relaxation.
"""

from collections.abc import Callable
from enum import IntFlag
from typing import Any, NamedTuple

import numpy as np

from solver.kernels.bits import Mask, bit, first, int64, without_first
from solver.kernels.chance import scramble
from solver.kernels.deal import LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel

# --- The table of every move that a game could come to.
#
# A row is a move: the mask of its cards, then its blockers, then 0. The move is legal exactly when all its
# cards are on the board and no blocker is there whole. Rows of one group are neighbours, and a row of zeros
# ends the table.


class MoveTable(NamedTuple):
    rows: Array
    move: Callable[[int], Any]  # by row


def move_table(rows: Array, move: Callable[[int], Any]) -> MoveTable:
    """From rows in any order, which need no 0 at their end."""
    order = np.argsort(rows[:, 0], kind="stable")
    return MoveTable(np.pad(rows[order], (0, 1)), lambda row: move(int(order[row])))


@kernel
def is_blocked(rows: Array, row: int, board: Mask) -> bool:
    column = 1
    while rows[row, column] & ~board:
        column += 1
    return bool(rows[row, column] != 0)


# --- Prices for the cards, by which the fewest groups that hold them all can be bounded.
#
# The best prices are the dual of the linear relaxation, in which a group may be used in part. The dual
# simplex method finds them. A search asks some ten thousand times a second, each time a few pivots away from
# its last answer, which is why no library does it. Nothing is proved here: a poor price only prunes less.

DEPTHS = 24  # a board of 64 cards has at most 21 groups
REDUCED, SLOPE = range(2)  # the rows of `costs`: scratch space for each group

SIMPLEX_FIELDS: Fields = {
    "simplex": [
        *words("basis", DEPTHS, 64),  # a group, or 0 for one that may not be used
        ("inverse", float, (DEPTHS, 64, 64)),
        ("price", float, (DEPTHS, 64)),
        ("use", float, 64),  # of each group of the basis
        ("column", float, 64),
        ("sums", float, (8, 256)),
    ]
}

_TINY = 1e-7
_MOST_PIVOTS = 2000


@kernel
def clear_prices(simplex: Written) -> None:
    for row in range(64):
        simplex.basis[0, row] = simplex.price[0, row] = 0
        for cell in range(64):
            simplex.inverse[0, row, cell] = row == cell


@kernel
def _copy_to_child(simplex: Written, depth: int) -> None:
    for row in range(64):
        simplex.basis[depth + 1, row] = simplex.basis[depth, row]
        simplex.price[depth + 1, row] = simplex.price[depth, row]
        for cell in range(64):
            simplex.inverse[depth + 1, row, cell] = simplex.inverse[depth, row, cell]


@kernel
def tabulate(simplex: Written, values: Array) -> None:
    """Prepare `total` for a value on each cell, a byte of cells at a time."""
    for byte in range(8):
        sums = simplex.sums[byte]
        sums[0] = 0.0
        for place in range(8):
            value, upper = values[8 * byte + place], sums[1 << place :]
            for lower in range(1 << place):
                upper[lower] = sums[lower] + value


@kernel
def total(simplex: Read, cards: Mask) -> float:
    found = 0.0
    for byte in range(8):
        found += simplex.sums[byte, cards >> 8 * byte & 255]
    return found


@kernel
def raise_prices(
    simplex: Written, budget: Written, depth: int, groups: Array, costs: Array, cards: Mask, enough: int
) -> None:
    """Improve the prices until they are optimal, or until the cards are worth more than `enough`."""
    basis, inverse, price = simplex.basis[depth], simplex.inverse[depth], simplex.price[depth]
    use, reduced, slope = simplex.use, costs[REDUCED], costs[SLOPE]
    tabulate(simplex, price)
    worth = total(simplex, cards)
    for index in range(len(groups)):
        # Slightly different costs break ties, on which the simplex method could cycle.
        reduced[index] = 1 - (scramble(groups[index]) & 0xFFFF) * 1e-9 - total(simplex, groups[index])
    _multiply(inverse, cards, use)
    for row in range(64):
        if basis[row] & ~cards:
            basis[row] = 0
    for _ in range(_MOST_PIVOTS):
        budget.work += 1500 + 3 * len(groups)
        row = _worst_row(basis, inverse, use)
        if row < 0 or must_stop(budget):
            return
        sign = 1.0 if use[row] > 0 else -1.0
        tabulate(simplex, inverse[row])
        entering, step = -1, (enough + 0.01 - worth) / abs(use[row])
        for index in range(len(groups)):
            slope[index] = sign * total(simplex, groups[index])
            if max(reduced[index], 0.0) + _TINY < step * slope[index]:
                entering, step = index, (max(reduced[index], 0.0) + _TINY) / slope[index]
        if entering >= 0:
            step = max(reduced[entering], 0.0) / slope[entering]
        for cell in range(64):
            price[cell] += sign * step * inverse[row, cell]
        if entering < 0:
            return
        worth += step * abs(use[row])
        for index in range(len(groups)):
            reduced[index] -= step * slope[index]
        basis[row] = groups[entering]
        _multiply(inverse, basis[row], simplex.column)
        _pivot(inverse, use, simplex.column, row)


@kernel
def _multiply(inverse: Array, cards: Mask, product: Array) -> None:
    for row in range(64):
        product[row] = 0.0
    while cards:
        for row in range(64):
            product[row] += inverse[row, first(cards)]
        cards = without_first(cards)


@kernel
def _worst_row(basis: Array, inverse: Array, use: Array) -> int:
    """The use that is furthest from what is allowed, by the steepest edge. -1 if all are allowed."""
    worst, steepest = -1, 0.0
    for row in range(64):
        if use[row] < -_TINY or (use[row] > _TINY and not basis[row]):
            a = b = c = d = 0.0
            for cell in range(0, 64, 4):
                a += inverse[row, cell] ** 2
                b += inverse[row, cell + 1] ** 2
                c += inverse[row, cell + 2] ** 2
                d += inverse[row, cell + 3] ** 2
            if use[row] ** 2 > steepest * (a + b + c + d):
                worst, steepest = row, use[row] ** 2 / (a + b + c + d)
    return worst


@kernel
def _pivot(inverse: Array, use: Array, column: Array, row: int) -> None:
    pivot, scale = inverse[row], 1 / column[row]
    use[row] *= scale
    for cell in range(64):
        pivot[cell] *= scale
    for other in range(64):
        factor, changed = column[other], inverse[other]
        if other != row and abs(factor) > 1e-12:
            use[other] -= factor * use[row]
            for cell in range(64):
                changed[cell] -= factor * pivot[cell]


# --- Branch and bound for a win of few moves, over that table.
#
# Removing cards never blocks a move. So groups that hold each card once are a win exactly when playing
# whichever is legal, again and again, plays them all. A node picks a group, and tries first with it and
# then without it, so no set of groups comes twice.
#
# The options of a node are the first `path.options[depth]` columns of `options`. Those that its child keeps
# are swapped to the front, so the nodes above keep theirs.


class Pruning(IntFlag):
    """Each can be switched off, which must never change an answer."""

    PRICES = 1
    CYCLES = 2
    NEXT_MOVE = 4
    ALL = 7


PRICES, CYCLES, NEXT_MOVE = map(int, Pruning)
GROUP, ROW = range(2)  # of an option: its cards, and their first row in the table

PARTITION_FIELDS: Fields = {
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
        if (deal.techniques & CYCLES or not rest) and _play(path, found, rows, depth, deal.cards & ~rest):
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
        _drop_costly(path, simplex, options, costs[REDUCED], depth, most - depth)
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
def _drop_costly(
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
    """The option to branch on, or -1 if there is none.

    A win needs one of the options of the rarest card. It also needs one of those that are legal on `board`,
    where every chosen move is played or blocked. This takes the most promising of the smaller set.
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
    _copy_to_child(simplex, depth)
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
