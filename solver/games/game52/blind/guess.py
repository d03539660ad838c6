"""A guess at the chance in a state that counting does not show lost. It serves only to rank moves.

It rests on the *spoilt cell* of `reasoning.clock`: a card whose dark home is taken must land on its light
home, which then lifts nothing. Each such card is a risk, and a smaller one the more cells are spare.
The factors are rounded from a regression of the logarithms of exact chances on three and four ranks.
"""

from solver.games.game52.kernel.steps import beside
from solver.kernels.bits import Mask, first, first_bit, size, without_first
from solver.kernels.deal import Read
from solver.kernels.jit import kernel

_RISK = (0.52, 0.64, 0.75, 0.8)  # by spare cells
_RISK_BESIDE_HOME = 0.72  # that home may lift the card itself
_LIVE_CELL = (1.0, 1.0, 1.12, 1.18, 1.18)  # by the cards that it could lift
_CARD_UNDER_CHAIN = 0.5  # no cell is spoilt there, and only time is short


@kernel
def guess(deal: Read, astray: Mask, live: Mask) -> float:
    """Above 0 and below 1, so that those stay proofs. It only multiplies, which rounds alike everywhere."""
    risk = _RISK[max(0, min(len(_RISK) - 1, size(live) - size(astray) - deal.ends_with_stock))]
    odds = 1.0
    for _ in range(size(astray) * deal.chain):
        odds *= _CARD_UNDER_CHAIN
    while live:
        cell, face = first_bit(live), deal.owner[first(live)]
        odds *= _LIVE_CELL[size(beside(cell) & astray)]
        if not deal.chain and deal.astray_cell[face] & astray and deal.homes[face] & astray:
            odds *= _RISK_BESIDE_HOME if deal.astray_cell[face] & beside(cell) else risk
        live = without_first(live)
    return odds / (1 + odds)
