"""Replaying a win of game 65 by the rule book, for batches, which the referee would slow threefold.

It uses none of the search's slots or lists of moves. It accepts only single lines and shifts to empty cells,
which are legal whenever removal is optional, and leaves any other win to the referee.
"""

from solver.kernels.bits import Mask, bit, first, size, without_first
from solver.kernels.deal import NO_FACE, Read
from solver.kernels.jit import Array, Record, entry, kernel

_NOWHERE = -1


@entry
def replay(memory: Record, moves: Array) -> bool:
    """Whether the moves clear the board. Each is a source and a target, or -1 for both, and the cells taken.

    As `Position65.plainest` does, it makes a take of a shift whose cards are a line where they lie.
    """
    deal, board = memory.deal, 0
    for cell in range(64):
        board |= bit(cell) if deal.face[cell] != NO_FACE else 0
    for move in moves:
        source, target, take = move[0], move[1], move[2]
        cards = take
        if source != _NOWHERE or target != _NOWHERE:
            if not (0 <= source < 64 and 0 <= target < 8 * deal.ranks and target % 8 < deal.files):
                return False
            if bit(target) & (board | ~take) or bit(source) & take:
                return False
            cards = take & ~bit(target) | bit(source)
        if cards & ~board or not _is_line(deal, take, source, target):
            return False
        if _is_line(deal, cards, _NOWHERE, _NOWHERE):
            move[0], move[1], move[2] = _NOWHERE, _NOWHERE, cards
        elif source != _NOWHERE and _may_be_cluster(deal, cards, source):
            return False
        board &= ~cards
    return not board


@kernel
def _is_line(deal: Read, cells: Mask, source: int, target: int) -> bool:
    """With the card of `source` on `target`."""
    if size(cells) < 3:
        return False
    cell, second = first(cells), first(without_first(cells))
    right, up = second % 8 - cell % 8, second // 8 - cell // 8
    one_suit = one_value = rising = falling = abs(right) <= 1 and up <= 1
    while without_first(cells):
        cell, cells = first(cells), without_first(cells)
        other = first(cells)
        if other % 8 - cell % 8 != right or other // 8 - cell // 8 != up:
            return False
        suit, value = _card_on(deal, source if cell == target else cell)
        next_suit, next_value = _card_on(deal, source if other == target else other)
        one_suit &= next_suit == suit
        one_value &= next_value == value
        rising &= next_value == value + 1
        falling &= next_value == value - 1
    return one_suit or one_value or rising or falling


@kernel
def _card_on(deal: Read, cell: int) -> tuple[int, int]:
    return deal.face[cell] % 4, deal.face[cell] // 4


@kernel
def _may_be_cluster(deal: Read, cards: Mask, source: int) -> bool:
    """Whether a shifted card stood in a line with the two at one end of those that it joins."""
    rest = cards & ~bit(source)
    while without_first(rest):
        three = bit(source) | bit(first(rest)) | bit(first(without_first(rest)))
        if _is_line(deal, three, _NOWHERE, _NOWHERE):
            return True
        rest = without_first(rest)
    return False
