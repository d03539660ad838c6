"""Checking and printing the wins of a batch of game 52, which the referee would slow many times over.

The check plays by the rules of `closed.py`, which share no move logic with the search.
In a win's row each step has a word, with its face, source and target in a byte each. Above them are the
lifts that its turn has made with it, up to three, and whether the turn ends with it.
"""

from puzzles.board import CELL_NAMES
from puzzles.cards import PLAIN_DECK
from solver.games.game52.closed import CARD, LIFT, NONE, TARGET, list_steps, take_step
from solver.games.game52.moves import NOWHERE
from solver.kernels.bits import bit, int64
from solver.kernels.deal import NO_FACE, Read, Written
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.survey import face_of, phrases, put


@kernel
def write_win(frames: Read, steps: int, win: Array) -> None:
    win[0], lifts = steps, 0
    for k in range(steps):
        face, source, target = frames.step[k, 0], frames.step[k, 1], frames.step[k, 2]
        lifts = 0 if source == NOWHERE else min(3, lifts + 1)
        ends = int64(frames.landed[k + 1] == 0)
        win[1 + k] = face | source + 1 << 8 | target + 1 << 16 | lifts << 24 | ends << 32


@entry
def check_wins(memory: Record, deals: Array, wins: Array, accepted: Array) -> None:
    """No move has been made in any of the deals. The memory holds one of the same shape and rules."""
    deal, frames = memory.deal, memory.frames
    for row in range(len(deals)):
        frames.waiting[0] = frames.filled[0] = 0
        for cell in range(2 * deal.stock_size):
            face = face_of(deals[row, 0, cell >> 3, cell & 7])
            deal.card[cell] = 32 + face
            if face == deal.owner[cell]:
                frames.filled[0] |= bit(cell)
            elif face != NO_FACE:
                frames.waiting[0] |= bit(cell)
        for place in range(deal.stock_size):
            deal.stock[place] = face_of(deals[row, 1, place >> 3, place & 7])
        accepted[row] = _brings_all_home(deal, frames, wins[row])


@kernel
def _brings_all_home(deal: Read, frames: Written, win: Array) -> bool:
    lift = (win[1] >> 8 & 0xFF) - 1
    for k in range(win[0] if lift == NONE else 0):
        face, target = win[1 + k] & 0xFF, (win[1 + k] >> 16 & 0xFF) - 1
        lift = (win[2 + k] >> 8 & 0xFF) - 1 if k + 1 < win[0] else NONE
        for row in range(list_steps(deal, frames, k)):
            step = frames.steps[k, row]
            if step[CARD] & 31 == face and step[TARGET] == target and step[LIFT] == lift:
                take_step(deal, frames, k, row)
                break
        else:
            return False
    return bool(lift == NONE and frames.filled[win[0]] == deal.board)


_CARDS = phrases(f'{{"card": "{card}", "to": ' for card in PLAIN_DECK)
_CELLS = phrases(["null", *(f'"{name}"' for name in CELL_NAMES)])
# These two are indexed by the number of lifts, and `_ENDS` by 4 more if the turn ends.
_STARTS = phrases(["", '"lift": ', '"chain": [{"lift": ', '{"lift": '])
_ENDS = phrases(["", "", "}", "}", ', "lift": null, "lift_to": null}', "}", "}]}", "}]}"])
_BETWEEN = phrases([", ", "\n", ', "lift_to": '])


@entry
def print_wins(wins: Array, text: Array) -> int:
    """The moves are written as `Move52.to_json` gives them."""
    at = 0
    for win in wins:
        for place in range(1, 1 + win[0]):
            step, lifts = win[place], win[place] >> 24 & 3
            at = put(text, at, _BETWEEN, 0) if place > 1 else at
            if lifts:
                at = put(text, at, _STARTS, lifts)
                at = put(text, at, _CELLS, step >> 8 & 0xFF)
                at = put(text, at, _BETWEEN, 2)
            else:
                at = put(text, at, _CARDS, step & 31)
            at = put(text, at, _CELLS, step >> 16 & 0xFF)
            at = put(text, at, _ENDS, 4 * (step >> 32) + lifts)
        at = put(text, at, _BETWEEN, 1)
    return at
