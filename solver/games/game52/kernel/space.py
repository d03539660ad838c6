"""Game 52 as a space of states between turns: see `solver.kernels.space`. DETAIL is a turn's steps."""

from solver.games.game52.kernel.matching import doomed_cards
from solver.games.game52.kernel.steps import LIGHT, next_step, open_frame, packed, start_game, unpack_to_start
from solver.kernels.bits import int64, size
from solver.kernels.deal import must_stop
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import add_move, start_page


@kernel
def start(deal: Record) -> tuple[int, int]:
    deal.matched = 0
    start_game(deal)
    return packed(deal, int64(0))


@kernel
def visit(deal: Record, a: int, b: int) -> bool:
    deal.work += 60
    unpack_to_start(deal, a, b)
    return doomed_cards(deal, int64(0)) != 0


@kernel
def expand(deal: Record, a: int, b: int, page: Array) -> None:
    start_page(deal)
    k = int64(0)
    open_frame(deal, k)
    while k >= 0:
        deal.work += 5
        if not next_step(deal, k):
            k -= 1
        elif deal.hopeful_only and doomed_cards(deal, k + 1):
            deal.work += 20
            if must_stop(deal):
                return
        elif deal.landed[k + 1]:
            k += 1
            open_frame(deal, k)
        else:
            a, b = packed(deal, k + 1)
            if add_move(deal, page, a, b, k + 1):
                return


@kernel
def distance(deal: Record, a: int, b: int) -> int:
    """Cards not at home, and those in the stock once more: a draw into the hand is progress too."""
    at_home = size(a & LIGHT) + size(b & ~0xFF00)
    return size(deal.on_board) - at_home + deal.stock_size - (b >> 8 & 0xFF)


@kernel
def fewest_moves(deal: Record, a: int, b: int, scratch: Array) -> int:
    """A lower bound on the turns to a win: each card of the stock and the hand needs a turn of its own."""
    return size(deal.on_board) - size(deal.filled[0] | deal.astray[0])
