"""Depth-first search for game 52."""

from solver.games.game52.kernel.matching import doomed_cards
from solver.games.game52.kernel.pairing import has_no_pairing
from solver.games.game52.kernel.steps import next_step, open_frame, packed, start_game
from solver.kernels.bits import int64
from solver.kernels.deal import LIGHT_FIRST, LOST, PAIRING, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry
from solver.kernels.table import clear_table, known_lost, remember_lost


@entry
def search(memory: Record, table: Array) -> int:
    deal, frames, matching, found, budget = (
        memory.deal,
        memory.frames,
        memory.matching,
        memory.found,
        memory.budget,
    )
    budget.nodes = matching.matched = 0
    clear_table(table, deal.techniques)
    start_game(deal, frames)
    k = int64(0)
    found.witness = doomed_cards(deal, frames, matching, k)
    if found.witness or (deal.techniques & PAIRING and has_no_pairing(deal, frames, memory.pairing, budget)):
        return LOST
    # Under `chain` a card loses nothing by always taking its light home. Take any win, and let each light
    # cell lift the card that it lifted there, or any other if that one is gone. By induction along that
    # win each of its cells is still filled, so each of its cards is still lifted, and
    # before the last draw if it was so there.
    frames.light_only = deal.chain and deal.techniques & LIGHT_FIRST
    open_frame(deal, frames, k)
    if not frames.choices[0]:
        found.length = 0
        return LOST if frames.astray[0] or frames.hand[0] else WON
    while k >= 0:
        if not next_step(deal, frames, k):
            if frames.landed[k]:
                a, b = packed(frames, k)
                remember_lost(table, a, b)
            k -= 1
            continue
        budget.work += 20
        if must_stop(budget):
            return STOPPED
        # The search branches at the lifts, so those are the states worth a place in the table.
        if frames.landed[k + 1]:
            a, b = packed(frames, k + 1)
            if known_lost(table, a, b):
                continue
        if doomed_cards(deal, frames, matching, k + 1):
            continue
        k += 1
        budget.nodes += 1
        open_frame(deal, frames, k)
        if not frames.choices[k] and not frames.astray[k] and not frames.hand[k]:
            found.length = k
            return WON
    return LOST
