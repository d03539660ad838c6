"""Listing and playing moves. Nothing here is shared with the referee, so that each checks the other."""

import numpy as np

from solver.games.duels.kernel.board import (
    ANY_EQUAL,
    CAPTURE,
    CARD_BITS,
    COVERED,
    DOWN,
    IDENTICAL,
    LINE,
    LINES,
    NO_OVERLAY,
    ORDER_AT,
    ORDER_BASE,
    ORDER_MASK,
    STACKS,
    TOP,
    height,
    position_key,
    put,
    suit_of,
    value_of,
    values_in,
)
from solver.games.duels.kernel.geometry import AROUND, CELLS, in_sight
from solver.games.duels.kernel.lines import victims
from solver.kernels.bits import bit, first, int64, size, without_first
from solver.kernels.deal import Read, Written
from solver.kernels.jit import kernel

# A move is 64 * source + target. No card goes from a cell to itself, so these two numbers are free.
PASS, NO_MOVE = 0, CELLS * CELLS - 1

_ORDER_POWERS = np.array([pow(ORDER_BASE, cards, ORDER_MASK + 1) for cards in range(CELLS + 1)])
_TOP_AND_SUMS = (1 << ORDER_AT) - 1


@kernel
def reach(deal: Read, board: Read, cell: int) -> int:
    return in_sight(cell, board.side[0] | board.side[1]) if deal.slides else int(AROUND[cell, 1])


@kernel
def _beaten(deal: Read, board: Read, card: int) -> int:
    """Games 1 and 4: the cells whose card this one beats."""
    if card & DOWN:
        return -1 if deal.kings_capture else 0
    suit, value = suit_of(card), value_of(card)
    lower = 0
    for less in range(1, value):
        lower |= board.value[less]
    beaten = board.down | (board.suit[suit] & lower) | (deal.cells_of_suit[suit] & ~board.suit[suit])
    if deal.equal == ANY_EQUAL:
        beaten |= board.value[value]
    elif deal.equal == IDENTICAL:
        beaten |= board.value[value] & board.suit[suit]
    return int(beaten)


@kernel
def targets(deal: Read, board: Read, source: int) -> int:
    """Where the mover's card may go, if no landing is compulsory."""
    card, cells = board.word[source], reach(deal, board, source)
    friends, enemies = board.side[board.mover], board.side[1 - board.mover]
    if deal.kind == STACKS:
        suit = suit_of(card)
        cells &= deal.cells_of_suit[suit] | board.suit[suit] | board.value[value_of(card)]
        return cells if deal.own else int(cells & ~friends)
    met = cells & enemies
    cells &= ~(friends | enemies)
    if met and deal.kind == CAPTURE:
        cells |= met & _beaten(deal, board, card)
    elif met and not card & DOWN:
        cells |= met & board.down
        met &= ~board.down
        while met and deal.overlay != NO_OVERLAY:
            if board.word[first(met)] <= TOP and victims(board, source, first(met)):
                cells |= bit(first(met))
            met = without_first(met)
    return int(cells)


@kernel
def list_moves_to(deal: Read, board: Read, tree: Written, allowed: int) -> int:
    """Write this ply's moves that end on the `allowed` cells, in rising order, and return how many."""
    count, sources = 0, board.side[board.mover]
    while sources:
        source = first(sources)
        cells = targets(deal, board, source) & allowed
        while cells:
            tree.moves[board.ply, count] = source << 6 | first(cells)
            count += 1
            cells = without_first(cells)
        sources = without_first(sources)
    tree.move_count[board.ply] = count
    return count


@kernel
def list_moves(deal: Read, board: Read, tree: Written) -> None:
    """Write the legal moves of a game that is still on."""
    if deal.giveaway and list_moves_to(deal, board, tree, board.side[1 - board.mover]):
        return
    if not list_moves_to(deal, board, tree, int64(-1)):
        tree.moves[board.ply, 0] = PASS
        tree.move_count[board.ply] = 1


@kernel
def _stacked(upper: int, lower: int) -> int:
    order = (upper >> ORDER_AT) + _ORDER_POWERS[height(upper)] * (lower >> ORDER_AT)
    return int((upper & _TOP_AND_SUMS) + (lower & _TOP_AND_SUMS & ~TOP) | (order & ORDER_MASK) << ORDER_AT)


@kernel
def _cleared(deal: Read, board: Read, source: int, target: int) -> int:
    """Game 18: the cells besides `target` that lose their top card."""
    landed_on = board.word[target]
    if landed_on & DOWN or (landed_on and deal.overlay == COVERED):
        return 0
    return victims(board, source, target)


@kernel
def play(deal: Read, board: Written, move: int) -> None:
    ply, source, target = board.ply, move >> 6, move & 63
    board.trail_start[ply], board.played[ply] = board.trail_size, move
    stirred = False
    if move != PASS:
        card, landed_on = board.word[source], board.word[target]
        stirred = landed_on != 0
        left, cleared = int64(0), 0
        if deal.kind == STACKS:
            card = _stacked(card, landed_on)
        elif deal.kind == LINES:
            left, cleared = card >> CARD_BITS, _cleared(deal, board, source, target)
            card &= TOP
            if deal.overlay == LINE and not landed_on & DOWN:
                card |= landed_on << CARD_BITS
        put(deal, board, source, left)
        put(deal, board, target, card)
        while cleared:
            put(deal, board, first(cleared), board.word[first(cleared)] >> CARD_BITS)
            cleared, stirred = without_first(cleared), True
    board.mover ^= 1
    board.ply = ply + 1
    board.quiet[ply + 1] = 0 if stirred else board.quiet[ply] + 1
    board.span[ply + 1] = 0 if stirred else board.span[ply] + 1
    board.seen[board.earlier + ply + 1] = position_key(board)


@kernel
def gain(deal: Read, board: Read, move: int) -> int:
    """What a move adds to the mover's `lead`."""
    if move == PASS:
        return 0
    source, target = move >> 6, move & 63
    landed_on = board.word[target]
    if deal.kind == CAPTURE:
        return 1 if landed_on else 0
    if deal.kind == LINES:
        removes_it = landed_on != 0 and (deal.overlay != LINE or landed_on & DOWN != 0)
        return size(_cleared(deal, board, source, target)) + (1 if removes_it else 0)
    if not board.side[1 - board.mover] & bit(target):
        return 0
    swing = 2 * values_in(landed_on) if deal.own else height(landed_on)
    return -swing if deal.giveaway else swing
