"""Random playouts, for positions that are too large to count."""

from solver.kernels.chance import random_below
from solver.kernels.deal import STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry
from solver.kernels.pages import A, B, swap_rows
from solver.kernels.space import distance, expand, start, visit

FIRST_MOVES, PLAYED, WINS = range(3)  # the entries of `tally`; FIRST_MOVES is -1 until they are counted


@entry
def play_at_random(memory: Record, pages: Array, tally: Array, playouts: int, seed: int) -> int:
    """WON means done. `playouts` must be no more than the rows of a page."""
    lister, budget = memory.lister, memory.budget
    openings, page = pages[0], pages[1]
    tally[FIRST_MOVES] = -1
    tally[PLAYED] = tally[WINS] = lister.skip = 0
    lister.sampler.state, lister.sampling = seed, 1
    a, b = start(memory)
    visit(memory, a, b)
    expand(memory, a, b, openings)
    if must_stop(budget):
        return STOPPED
    tally[FIRST_MOVES] = lister.listed
    for played in range(playouts if lister.listed else 0):
        if tally[FIRST_MOVES] > len(openings):
            # The page is itself a sample. Using no row twice keeps the playouts from sharing its chance.
            row = played
            swap_rows(openings, row, played + random_below(lister.sampler, len(openings) - played))
        else:
            row = random_below(lister.sampler, tally[FIRST_MOVES])
        a, b = openings[row, A], openings[row, B]
        while distance(memory, a, b) and not visit(memory, a, b):
            expand(memory, a, b, page)
            if must_stop(budget):
                return STOPPED
            if not lister.listed:
                break
            row = random_below(lister.sampler, min(lister.listed, len(page)))
            a, b = page[row, A], page[row, B]
        tally[PLAYED] += 1
        tally[WINS] += distance(memory, a, b) == 0
    return WON
