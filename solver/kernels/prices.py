"""Prices for the cards, by which the fewest groups that hold them all can be bounded.

The best prices are the dual of the linear relaxation, in which a group may be used in part. The dual
simplex method finds them. A search asks some ten thousand times a second, each time a few pivots away from
its last answer, which is why no library does it. Nothing is proved here: a poor price only prunes less.
"""

from solver.kernels.bits import Mask, first, without_first
from solver.kernels.chance import scramble
from solver.kernels.deal import Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, kernel

DEPTHS = 24  # a board of 64 cards has at most 21 groups
REDUCED, SLOPE = range(2)  # the rows of `costs`: scratch space for each group

FIELDS: Fields = {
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
def hand_down(simplex: Written, depth: int) -> None:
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
    """Until they are the best for these groups and cards, or the cards are worth more than `enough`."""
    basis, inverse, price = simplex.basis[depth], simplex.inverse[depth], simplex.price[depth]
    use, reduced, slope = simplex.use, costs[REDUCED], costs[SLOPE]
    tabulate(simplex, price)
    worth = total(simplex, cards)
    for index in range(len(groups)):
        # Costs that differ a little break the ties, among which the method would go round in circles.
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
