"""Depth-first search for game 52."""

from solver.games.game52.kernel.matching import doomed_cards
from solver.games.game52.kernel.steps import next_step, open_frame, packed, start_game
from solver.kernels.bits import int64
from solver.kernels.deal import LIGHT_FIRST, LOST, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry
from solver.kernels.table import clear_table, known_lost, remember_lost


@entry
def search(deal: Record, table: Array) -> int:
    deal.nodes = deal.matched = 0
    clear_table(deal, table)
    start_game(deal)
    k = int64(0)
    deal.witness = doomed_cards(deal, k)
    if deal.witness:
        return LOST
    # Under `chain` a card loses nothing by always taking its light home. Take any win, and let each light
    # cell lift the card that it lifted there, or any other if that one is gone. By induction along that
    # win each of its cells is still filled, so each of its cards is still lifted.
    deal.light_only = deal.chain and deal.techniques & LIGHT_FIRST
    open_frame(deal, k)
    if not deal.choices[0]:
        deal.length = 0
        return LOST if deal.astray[0] else WON
    while k >= 0:
        if not next_step(deal, k):
            if deal.landed[k]:
                a, b = packed(deal, k)
                remember_lost(deal, table, a, b)
            k -= 1
            continue
        deal.work += 20
        if must_stop(deal):
            return STOPPED
        # The search branches at the lifts, so those are the states worth a place in the table.
        if deal.landed[k + 1]:
            a, b = packed(deal, k + 1)
            if known_lost(deal, table, a, b):
                continue
        if doomed_cards(deal, k + 1):
            continue
        k += 1
        deal.nodes += 1
        open_frame(deal, k)
        if not deal.choices[k] and not deal.astray[k]:
            deal.length = k
            return WON
    return LOST
