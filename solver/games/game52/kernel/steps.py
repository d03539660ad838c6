"""The rules of game 52 as a stack of steps. A step moves one card: a turn is a placing and its lifts.

Frame k holds a state and a cursor over its steps; `next_step` writes the state after the next one into
frame k + 1. Astray cards lie on dark cells, so only a card that lands on a light cell can lift.
"""

import numpy as np

from solver.kernels.bits import (
    EVEN_RANKS,
    NOT_FILE_A,
    NOT_FILE_H,
    Mask,
    bit,
    first,
    first_bit,
    int64,
    shift_down,
    signed,
    size,
    without_first,
)
from solver.kernels.deal import NO_FACE
from solver.kernels.jit import Record, kernel

FRAMES = 100  # each of 32 stock cards and 32 astray cards moves at most twice, and one of each pair once
NOWHERE = -1  # the hand, or no cell
LIGHT = signed(0x55AA55AA55AA55AA)

FIELDS = [
    *((name, np.int64) for name in ("chain", "stock_size", "on_board", "held_lights", "light_only")),
    ("hopeful_only", np.int64),  # leave lost turns out of lists of moves, which `chain` makes very long
    ("face", np.uint8, 64),
    ("stock", np.uint8, 32),
    ("homes", np.int64, 32),  # by face; 0 for the values that a small board leaves out
    ("astray_cell", np.int64, 32),  # by face: the cell of its astray card at the start, as a mask
    ("to_come", np.int64, 33),  # by cards drawn: the light homes of the cards still in the stock
    # The state: `hand` is a mask of faces, and `landed` is a cell, as a mask, whose card has yet to lift.
    *((name, np.int64, FRAMES) for name in ("astray", "filled", "hand", "drawn", "landed")),
    # The cursor: the cells or faces still to pick, and the homes still to try for the one picked.
    *((name, np.int64, FRAMES) for name in ("choices", "targets", "from_stock")),
    ("step", np.int64, (FRAMES, 3)),  # the step taken: face, source, target
]


@kernel
def beside(cells: Mask) -> Mask:
    return cells << 8 | shift_down(cells, 8) | (cells << 1) & NOT_FILE_A | shift_down(cells, 1) & NOT_FILE_H


@kernel
def start_game(deal: Record) -> None:
    """Fill frame 0 from the faces on the board, the stock and the homes."""
    astray = filled = 0
    for face in range(32):
        deal.astray_cell[face] = 0
    for cell in range(64):
        face = deal.face[cell]
        if face == NO_FACE:
            continue
        if deal.homes[face] & bit(cell):
            filled |= bit(cell)
        else:
            astray |= bit(cell)
            deal.astray_cell[face] = bit(cell)
    deal.to_come[deal.stock_size] = 0
    for drawn in range(deal.stock_size - 1, -1, -1):
        deal.to_come[drawn] = deal.to_come[drawn + 1] | deal.homes[deal.stock[drawn]] & LIGHT
    set_start(deal, astray, filled, int64(0))
    deal.held_lights = deal.on_board = 0
    for face in range(32):
        deal.on_board |= deal.homes[face]
        if deal.hand[0] & bit(face):
            deal.held_lights |= deal.homes[face] & LIGHT
    deal.light_only = 0


@kernel
def set_start(deal: Record, astray: Mask, filled: Mask, drawn: int) -> None:
    deal.astray[0], deal.filled[0], deal.drawn[0] = astray, filled, drawn
    deal.hand[0] = deal.landed[0] = 0
    for face in range(32):
        if deal.homes[face] and _is_held(deal, face, astray, filled, drawn):
            deal.hand[0] |= bit(face)


@kernel
def _is_held(deal: Record, face: int, astray: Mask, filled: Mask, drawn: int) -> bool:
    """A face has two cards, and those that are nowhere else are in the hand."""
    on_board = size(deal.homes[face] & filled | deal.astray_cell[face] & astray)
    return on_board + size(deal.homes[face] & deal.to_come[drawn]) < 2


@kernel
def open_frame(deal: Record, k: int) -> None:
    """Put the cursor before the first step."""
    deal.targets[k] = deal.from_stock[k] = 0
    if deal.landed[k]:
        deal.choices[k] = beside(deal.landed[k]) & deal.astray[k]
        return
    playable, hand = 0, deal.hand[k]
    while hand:
        if deal.homes[first(hand)] & ~(deal.astray[k] | deal.filled[k]):
            playable |= first_bit(hand)
        hand = without_first(hand)
    if not playable and deal.drawn[k] < deal.stock_size:
        playable = bit(deal.stock[deal.drawn[k]])
        deal.from_stock[k] = 1
    deal.choices[k] = playable


@kernel
def next_step(deal: Record, k: int) -> bool:
    astray, filled, hand, lifting = deal.astray[k], deal.filled[k], deal.hand[k], deal.landed[k] != 0
    if not deal.targets[k]:
        if not deal.choices[k]:
            return False
        pick = first(deal.choices[k])
        deal.choices[k] = without_first(deal.choices[k])
        deal.step[k, 0] = deal.face[pick] if lifting else pick
        deal.step[k, 1] = pick if lifting else NOWHERE
        deal.targets[k] = deal.homes[deal.step[k, 0]] & ~(astray | filled)
    face, homes = deal.step[k, 0], deal.targets[k]
    # A card that can lift tries its light home first. One that cannot leaves it to its twin, if it may.
    can_lift = deal.chain or not lifting
    target = homes & (LIGHT if can_lift else ~LIGHT) or homes
    deal.targets[k] = 0 if deal.light_only else homes & ~target
    deal.step[k, 2] = first(target) if target else NOWHERE
    drawn = deal.drawn[k] + deal.from_stock[k]
    filled |= target
    if lifting:
        astray &= ~bit(deal.step[k, 1])
    if not target:
        hand |= bit(face)
    elif hand & bit(face) and not _is_held(deal, face, astray, filled, drawn):
        hand &= ~bit(face)
    deal.astray[k + 1], deal.filled[k + 1], deal.hand[k + 1], deal.drawn[k + 1] = astray, filled, hand, drawn
    deal.landed[k + 1] = target if can_lift and beside(target) & astray else 0
    return True


@kernel
def packed(deal: Record, k: int) -> tuple[int, int]:
    """A state in two words. The dark cells of two ranks interleave into one byte, which frees four."""
    dark = deal.filled[k] & ~LIGHT
    landed = first(deal.landed[k]) + 1 if deal.landed[k] else 0
    folded = (dark | shift_down(dark, 8)) & EVEN_RANKS
    return deal.astray[k] | deal.filled[k] & LIGHT, folded | deal.drawn[k] << 8 | landed << 24


@kernel
def unpack_to_start(deal: Record, a: int, b: int) -> None:
    """Make a state between turns that of frame 0."""
    folded = b & EVEN_RANKS
    set_start(deal, a & ~LIGHT, a & LIGHT | (folded | folded << 8) & ~LIGHT, b >> 8 & 0xFF)
