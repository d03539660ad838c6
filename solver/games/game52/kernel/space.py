"""Game 52 as a space of states between turns: see `solver.kernels.space`. DETAIL is a turn's steps."""

from solver.games.game52.kernel.matching import doomed_cards
from solver.games.game52.kernel.steps import LIGHT, next_step, open_frame, packed, start_game, unpack_to_start
from solver.kernels.bits import int64, size
from solver.kernels.deal import Fields, must_stop, words
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import add_move, start_page

# `hopeful_only` leaves lost turns out of lists of moves, which `chain` makes very long.
FIELDS: Fields = {"lister": words("hopeful_only")}


@kernel
def start(memory: Record) -> tuple[int, int]:
    frames = memory.frames
    memory.matching.matched = 0
    start_game(memory.deal, frames)
    return packed(frames, int64(0))


@kernel
def visit(memory: Record, a: int, b: int) -> bool:
    deal, frames = memory.deal, memory.frames
    memory.budget.work += 60
    unpack_to_start(deal, frames, a, b)
    return doomed_cards(deal, frames, memory.matching, int64(0)) != 0


@kernel
def expand(memory: Record, a: int, b: int, page: Array) -> None:
    deal, frames, lister, budget = memory.deal, memory.frames, memory.lister, memory.budget
    start_page(lister)
    k = int64(0)
    open_frame(deal, frames, k)
    while k >= 0:
        budget.work += 5
        if not next_step(deal, frames, k):
            k -= 1
        elif lister.hopeful_only and doomed_cards(deal, frames, memory.matching, k + 1):
            budget.work += 20
            if must_stop(budget):
                return
        elif frames.landed[k + 1]:
            k += 1
            open_frame(deal, frames, k)
        else:
            a, b = packed(frames, k + 1)
            if add_move(lister, budget, page, a, b, k + 1):
                return


@kernel
def distance(memory: Record, a: int, b: int) -> int:
    """Cards not at home, and those in the stock once more: a draw into the hand is progress too."""
    deal = memory.deal
    at_home = size(a & LIGHT) + size(b & ~0xFF00)
    return size(deal.on_board) - at_home + deal.stock_size - (b >> 8 & 0xFF)


@kernel
def fewest_moves(memory: Record, a: int, b: int, scratch: Array) -> int:
    """A lower bound on the turns to a win: each card of the stock and the hand needs a turn of its own."""
    frames = memory.frames
    return size(memory.deal.on_board) - size(frames.filled[0] | frames.astray[0])
