"""Checking and printing the wins of a batch of game 65, which the referee would slow several times over.

The check finds lines as the closed game's rollouts do, so it shares nothing with the search's slots.
"""

from puzzles.board import CELL_NAMES
from solver.games.game65.closed import find_lines, hide, show, standing_cards
from solver.games.game65.moves import TAKE
from solver.kernels.bits import Mask, bit, first, first_bit, int64, without_first
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.survey import face_of, phrases, put


@entry
def check_wins(memory: Record, deals: Array, wins: Array, accepted: Array) -> None:
    """Like `Position65.plainest`, it rewrites a shift as a take if its cards can be taken where they lie."""
    deal, faces = memory.deal, memory.faces
    for row in range(len(deals)):
        board = 0
        hide(faces, -1)
        for rank in range(deals.shape[2]):
            for file in range(deals.shape[3]):
                card = deals[row, 0, rank, file]
                if card:
                    show(deal, faces, 8 * rank + file, face_of(card))
                    board |= bit(8 * rank + file)
        accepted[row] = _clears(memory, board, wins[row])


@kernel
def _clears(memory: Record, board: Mask, win: Array) -> bool:
    deal, faces = memory.deal, memory.faces
    may_shift = not deal.forced
    for at in range(1, 1 + win[0], 2):
        detail, take = win[at], win[at + 1]
        source, target = (0, 0) if detail == TAKE else (bit(detail >> 6), bit(detail & 63))
        if target & ~(take & deal.board) or source & take or (take & ~target | source) & ~board:
            return False
        cards = (take | source) & board
        if cards and _may_remove(memory, board, cards):
            win[at], win[at + 1] = TAKE, cards
        else:
            # Removing cards makes no line, so once none stands, none ever will.
            may_shift = may_shift or not standing_cards(deal, faces, memory.removals, board)
            if not (source and may_shift) or (target & board and not deal.overlay):
                return False
            hide(faces, target)
            show(deal, faces, first(target), faces.face[first(source)])
            if not _may_remove(memory, board & ~source | target, take):
                return False
        board &= ~cards
    return not board


@kernel
def _may_remove(memory: Record, board: Mask, take: Mask) -> bool:
    """Whether the cards are a line or a cluster and, under forced removal, no part of a larger one."""
    deal, faces, removals = memory.deal, memory.faces, memory.removals
    within, joined, done = board if deal.forced else take, 0, 0
    cell = first_bit(take)
    while cell and (deal.forced or joined != take):
        for index in range(find_lines(deal, faces, removals, faces.face[first(cell)], cell, within)):
            line = int64(removals.lines[index])
            joined |= 0 if deal.single and take & ~line else line
        done |= cell
        cell = 0 if deal.single else first_bit(joined & ~done)
    return joined == take


_NAMES = [*(f'"{name}"' for name in CELL_NAMES), "null"]
_SOURCES = phrases(f'{{"from": {name}, ' for name in _NAMES)
_TARGETS = phrases(f'"to": {name}, "take": [' for name in _NAMES)
_TAKEN = phrases(name + end for name in _NAMES for end in (", ", "]}"))
_AFTER_MOVE = phrases([", ", "\n"])


@entry
def print_wins(wins: Array, text: Array) -> int:
    """The moves are written as their JSON records have them."""
    at = 0
    for win in wins:
        for place in range(1, 1 + win[0], 2):
            detail, take = win[place], win[place + 1]
            at = put(text, at, _AFTER_MOVE, 0) if place > 1 else at
            at = put(text, at, _SOURCES, 64 if detail == TAKE else detail >> 6)
            at = put(text, at, _TARGETS, 64 if detail == TAKE else detail & 63)
            while take:
                at = put(text, at, _TAKEN, 2 * first(take) + (without_first(take) == 0))
                take = without_first(take)
        at = put(text, at, _AFTER_MOVE, 1)
    return at
