"""The rules of game 52 as a stack of steps. A step moves one card: a turn is a placing and its lifts.

Frame k holds a state and a cursor over its steps; `next_step` writes the state after the next one into
frame k + 1. Astray cards lie on dark cells, so only a card that lands on a light cell can lift.

This is the fast copy of the rules. It shares nothing with the referee, so that each checks the other.
`closed.steps` could play the open game too, but it lists whole frames and tracks cards and hands, and a
verdict by it takes several times as long.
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
from solver.kernels.deal import NO_FACE, Fields, Read, Written, words
from solver.kernels.jit import kernel

FRAMES = 100  # each of 32 stock cards and 32 astray cards moves at most twice, and one of each pair once
NOWHERE = -1  # the hand, or no cell
LIGHT = signed(0x55AA55AA55AA55AA)

FIELDS: Fields = {
    "deal": [
        *words("chain ends_with_stock stock_size on_board held_lights"),
        # Under `end=stock`, the last card's light home; and the cells that can lift in some win.
        *words("last_light may_lift"),
        ("face", np.uint8, 64),
        ("stock", np.uint8, 32),
        *words("homes", 32),  # by face; 0 for the values that a small board leaves out
        *words("astray_cell", 32),  # by face: the cell of its astray card at the start, as a mask
        *words("to_come", 33),  # by cards drawn: the light homes of the cards still in the stock
    ],
    "frames": [
        # The state: `hand` is a mask of faces, and `landed` is a cell, as a mask, whose card has yet to lift.
        *words("astray filled hand drawn landed", FRAMES),
        # The cursor: the cells or faces still to pick, and the homes still to try for the one picked.
        *words("choices targets from_stock", FRAMES),
        *words("light_only"),
        *words("step", FRAMES, 3),  # the step taken: face, source, target
    ],
}


@kernel
def beside(cells: Mask) -> Mask:
    return cells << 8 | shift_down(cells, 8) | (cells << 1) & NOT_FILE_A | shift_down(cells, 1) & NOT_FILE_H


@kernel
def start_game(deal: Written, frames: Written) -> None:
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
    set_start(deal, frames, astray, filled, int64(0))
    deal.held_lights = deal.on_board = 0
    for face in range(32):
        deal.on_board |= deal.homes[face]
        if frames.hand[0] & bit(face):
            deal.held_lights |= deal.homes[face] & LIGHT
    frames.light_only = deal.last_light = 0
    deal.may_lift = deal.on_board
    if deal.ends_with_stock and deal.stock_size:
        # A win lifts nothing in its last turn (see `puzzles.games.game52.witness`), so only a twin could.
        last = deal.stock[deal.stock_size - 1]
        deal.last_light = deal.homes[last] & LIGHT & ~deal.held_lights
        if not (deal.chain and deal.astray_cell[last]):
            deal.may_lift &= ~deal.last_light


@kernel
def set_start(deal: Read, frames: Written, astray: Mask, filled: Mask, drawn: int) -> None:
    frames.astray[0], frames.filled[0], frames.drawn[0] = astray, filled, drawn
    frames.hand[0] = frames.landed[0] = 0
    for face in range(32):
        if deal.homes[face] and _is_held(deal, face, astray, filled, drawn):
            frames.hand[0] |= bit(face)


@kernel
def _is_held(deal: Read, face: int, astray: Mask, filled: Mask, drawn: int) -> bool:
    """A face has two cards, and those that are nowhere else are in the hand."""
    on_board = size(deal.homes[face] & filled | deal.astray_cell[face] & astray)
    return on_board + size(deal.homes[face] & deal.to_come[drawn]) < 2


@kernel
def open_frame(deal: Read, frames: Written, k: int) -> None:
    """Put the cursor before the first step."""
    frames.targets[k] = frames.from_stock[k] = 0
    if frames.landed[k]:
        frames.choices[k] = beside(frames.landed[k]) & frames.astray[k]
        return
    playable, hand = 0, frames.hand[k]
    if deal.ends_with_stock and frames.drawn[k] == deal.stock_size:
        hand = 0
    while hand:
        if deal.homes[first(hand)] & ~(frames.astray[k] | frames.filled[k]):
            playable |= first_bit(hand)
        hand = without_first(hand)
    if not playable and frames.drawn[k] < deal.stock_size:
        playable = bit(deal.stock[frames.drawn[k]])
        frames.from_stock[k] = 1
    frames.choices[k] = playable


@kernel
def next_step(deal: Read, frames: Written, k: int) -> bool:
    astray, filled, hand, lifting = frames.astray[k], frames.filled[k], frames.hand[k], frames.landed[k] != 0
    if not frames.targets[k]:
        if not frames.choices[k]:
            return False
        pick = first(frames.choices[k])
        frames.choices[k] = without_first(frames.choices[k])
        frames.step[k, 0] = deal.face[pick] if lifting else pick
        frames.step[k, 1] = pick if lifting else NOWHERE
        frames.targets[k] = deal.homes[frames.step[k, 0]] & ~(astray | filled)
    face, homes = frames.step[k, 0], frames.targets[k]
    # A card that can lift tries its light home first. One that cannot leaves it to its twin, if it may.
    can_lift = deal.chain or not lifting
    target = homes & (LIGHT if can_lift else ~LIGHT) or homes
    frames.targets[k] = 0 if frames.light_only else homes & ~target
    frames.step[k, 2] = first(target) if target else NOWHERE
    drawn = frames.drawn[k] + frames.from_stock[k]
    filled |= target
    if lifting:
        astray &= ~bit(frames.step[k, 1])
    if not target:
        hand |= bit(face)
    elif hand & bit(face) and not _is_held(deal, face, astray, filled, drawn):
        hand &= ~bit(face)
    frames.astray[k + 1], frames.filled[k + 1], frames.hand[k + 1], frames.drawn[k + 1] = (
        astray,
        filled,
        hand,
        drawn,
    )
    frames.landed[k + 1] = target if can_lift and beside(target) & astray else 0
    return True


@kernel
def packed(frames: Read, k: int) -> tuple[int, int]:
    """A state in two words. The dark cells of two ranks interleave into one byte, which frees four."""
    dark = frames.filled[k] & ~LIGHT
    landed = first(frames.landed[k]) + 1 if frames.landed[k] else 0
    folded = (dark | shift_down(dark, 8)) & EVEN_RANKS
    return frames.astray[k] | frames.filled[k] & LIGHT, folded | frames.drawn[k] << 8 | landed << 24


@kernel
def unpack_to_start(deal: Read, frames: Written, a: int, b: int) -> None:
    """Make a state between turns that of frame 0."""
    folded = b & EVEN_RANKS
    set_start(deal, frames, a & ~LIGHT, a & LIGHT | (folded | folded << 8) & ~LIGHT, b >> 8 & 0xFF)
