"""The kernels of `analyse`, for any game: two ways to list states exactly, and two ways to sample them.

Each returns WON when it has finished.
"""

import numpy as np

from solver.kernels.bits import bit, int64, mask_of, shift_down, size
from solver.kernels.chance import random_below, random_bits
from solver.kernels.deal import FULL, STOPPED, WON, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.space import (
    EVENLY,
    ROUGHLY,
    SCORE,
    A,
    B,
    distance,
    expand,
    start,
    swap_rows,
    visit,
    visit_child,
)
from solver.kernels.table import NO_ROOM, clear_numbering, number_of

# --- Listing every state that a position can reach, and the moves between them.


@entry
def list_states(
    memory: Record, states: Array, index: Array, distances: Array, starts: Array, children: Array, page: Array
) -> int:
    """The moves of state n lead to `children[starts[n]:starts[n + 1]]`.

    A state that the pruning rules show lost adds nothing to any figure, so its moves are left out. The
    first state keeps them, because they are reported.
    """
    lister, budget = memory.lister, memory.budget
    clear_numbering(lister, budget, index)
    a, b = start(memory)
    number_of(budget, states, index, a, b)
    state = edges = starts[0] = 0
    while state < budget.nodes:
        a, b = states[state, 0], states[state, 1]
        distances[state] = distance(memory, a, b)
        lister.listed = 0
        if not visit(memory, a, b) or state == 0:
            expand(memory, a, b, page)
        if must_stop(budget):
            return STOPPED
        if lister.listed == len(page) or edges + lister.listed > len(children):
            return FULL
        for move in range(lister.listed):
            children[edges] = number_of(budget, states, index, page[move, A], page[move, B])
            if children[edges] == NO_ROOM:
                return FULL
            edges += 1
        state += 1
        starts[state] = edges
    return WON


# --- The winnable states of a small board, from a bit for each set of its cards.
#
# Most states that play can reach are lost, and listing them takes most of a count's time and memory. Here all
# sets of cards are decided first, 64 at a time, so that only the winnable states are listed. The cards are
# numbered from 0, and the table is that of `solver.kernels.partition`. A set's bit is number `cards & 63` of
# the word `cards >> 6`. A move leads to a lower set.

MOST_CARDS = 31  # a set must fit where a state's number will stand
_LOST = -1
# For each set of the first six cards, the bits of a word whose sets hold it.
_HOLDING = np.array([mask_of(each for each in range(64) if each & low == low) for low in range(64)])


@entry
def mark_winnable(memory: Record, rows: Array, fitting: Array, winnable: Array) -> int:
    """The rows are in rising order. `fitting` is scratch space, of three numbers a row."""
    budget, near = memory.budget, fitting[0]
    for block in range(0, len(winnable), 64):
        for word in range(block, block + 64):
            winnable[word] = word == 0
        for row in near[: _fit_block(budget, rows, near, block)]:
            _add_wins(budget, rows, row, winnable, block)
        # The first rows lead to sets of this same block, which may have become winnable since.
        is_growing = True
        while is_growing:
            is_growing, row = False, 0
            while 0 < rows[row, 0] < 64 * 64:
                is_growing |= _add_wins(budget, rows, row, winnable, block)
                row += 1
        if must_stop(budget):
            return STOPPED
    return WON


@entry
def list_winnable(
    memory: Record,
    rows: Array,
    fitting: Array,
    winnable: Array,
    reached: Array,
    states: Array,
    starts: Array,
    children: Array,
) -> int:
    """Like `list_states`, from `states[0]`, but every losing move leads to one last state."""
    budget, edges, near, block = memory.budget, 0, 0, -1
    budget.nodes = starts[0] = 0
    reached[states[0] >> 6] |= bit(states[0] & 63)
    for word in range(len(reached) - 1, -1, -1):
        if not reached[word]:
            continue
        if block != word >> 6:
            block, near = word >> 6, _fit_block(budget, rows, fitting[0], word & ~63)
        moves = 0
        for row in fitting[0, :near]:
            fitting[1, moves] = row
            moves += _may_fit(rows, row, word << 6, 63)
        for move in range(moves):
            fitting[2, move] = _legal(rows, fitting[1, move], word)
        for place in range(63, -1, -1):
            if not reached[word] & bit(place):
                continue
            if budget.nodes + 1 == len(states) or edges + moves > len(children):
                return FULL
            states[budget.nodes] = cards = word << 6 | place
            first_edge = edges
            for move in range(moves):  # without branches, which the processor could not predict
                children[edges] = cards & ~rows[fitting[1, move], 0]
                edges += fitting[2, move] >> place & 1
            for edge in range(first_edge, edges):
                child = int64(children[edge])
                wins = winnable[child >> 6] & bit(child & 63)
                reached[child >> 6] |= wins
                children[edge] = child if wins else _LOST
            budget.nodes += 1
            starts[budget.nodes] = edges
            budget.work += 4 * moves
        if must_stop(budget):
            return STOPPED
    return WON


@entry
def number_children(reached: Array, earlier: Array, children: Array) -> None:
    """Turn sets into the numbers of their states. `earlier` is scratch space, of a number for each word."""
    states = 0
    for word in range(len(reached) - 1, -1, -1):
        earlier[word] = states
        states += size(reached[word])
    for edge in range(len(children)):
        cards = max(0, int64(children[edge]))
        number = earlier[cards >> 6] + size(shift_down(reached[cards >> 6], cards & 63)) - 1
        children[edge] = states if children[edge] == _LOST else number


@kernel
def _may_fit(rows: Array, row: int, sure: int, open_cards: int) -> bool:
    """Whether a move may be legal with the `sure` cards and some open ones. It tests one blocker."""
    blocker = rows[row, 1]
    return bool((rows[row, 0] & ~(sure | open_cards) == 0) & ((blocker == 0) | (blocker & ~sure != 0)))


@kernel
def _fit_block(budget: Written, rows: Array, near: Array, block: int) -> int:
    """List the rows that may fit the 64 words from `block` on, and return their number."""
    count = 0
    for row in range(len(rows) - 1):
        near[count] = row
        count += _may_fit(rows, row, block << 6, 64 * 64 - 1)
    budget.work += len(rows)
    return count


@kernel
def _legal(rows: Array, row: int, word: int) -> int:
    """The sets of a word in which a move is legal. The word must have its cards beyond the first six."""
    sets, column = _HOLDING[rows[row, 0] & 63], 1
    while rows[row, column]:
        sets &= ~(_HOLDING[rows[row, column] & 63] & -int64(rows[row, column] >> 6 & ~word == 0))
        column += 1
    return int(sets)


@kernel
def _add_wins(budget: Written, rows: Array, row: int, winnable: Array, block: int) -> bool:
    """Mark the sets of a block from which a move is known to win. True if any is new."""
    high, low, new = rows[row, 0] >> 6, rows[row, 0] & 63, 0
    word = block | high
    while word < block + 64:
        wins = winnable[word - high] << low & _legal(rows, row, word)
        new |= wins & ~winnable[word]
        winnable[word] |= wins
        word = word + 1 | high
    budget.work += 30
    return new != 0


# --- Random playouts, for positions that are too large to count.

FIRST_MOVES, PLAYED, WINS = range(3)  # the entries of `tally`; FIRST_MOVES is -1 until they are counted


@entry
def play_at_random(memory: Record, pages: Array, tally: Array, playouts: int, seed: int) -> int:
    """`playouts` must be no more than the rows of a page."""
    lister, budget = memory.lister, memory.budget
    openings, page = pages[0], pages[1]
    tally[FIRST_MOVES] = -1
    tally[PLAYED] = tally[WINS] = lister.skip = 0
    lister.sampler.state, lister.sampling = seed, EVENLY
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


# --- Sweeps: an unbiased estimate of `sequences` or of `luck`, from a weighted sample of states.
#
# A state's weight is the number of ways to it, or the chance of reaching it by random play. Passing each
# weight on along every move would bring the exact figure to the solved states. The sweep does that in layers
# of equal `distance`, but drops the states that pruning shows lost, and thins each layer to a sample.
#
# Thinning sets a threshold. A lighter state is kept with the probability of its weight over the threshold,
# and its weight is then raised to the threshold. That keeps the mean of every weight, and so of the result.

ROOM = 3  # a layer has room for so many times its width
LAYER = np.dtype([*words("width count visited work"), ("threshold", float)], align=True)


@entry
def sweep(
    memory: Record, layers: Array, states: Array, weights: Array, page: Array, by_chance: bool, seed: int
) -> int:
    """The estimate is left as the threshold of layer 0. Each array has an entry for each distance."""
    lister, budget = memory.lister, memory.budget
    lister.skip, lister.sampling, lister.sampler.state = 0, EVENLY if by_chance else ROUGHLY, seed
    for layer in layers:
        layer.count, layer.threshold = 0, 0.0
    a, b = start(memory)
    _add(lister.sampler, layers, states, weights, distance(memory, a, b), a, b, 1.0)
    for far in range(len(layers) - 1, 0, -1):
        layer, held, work_before = layers[far], states[far], budget.work
        layer.visited, _ = _thin(lister.sampler, held, weights[far], layer.count, layer.width)
        for index in range(layer.visited):
            visit(memory, held[index, 0], held[index, 1])
            expand(memory, held[index, 0], held[index, 1], page)
            if must_stop(budget):
                return STOPPED
            rows = min(lister.listed, len(page))  # an even sample, if the moves overflow the page
            share = weights[far, index] * (1 if by_chance else lister.listed) / max(rows, 1)
            for row in range(rows):
                a, b, weight = page[row, A], page[row, B], share * page[row, SCORE]
                near = distance(memory, a, b)
                stays = not near or weight >= layers[near].threshold * _fraction(lister.sampler)
                if stays and not visit_child(memory, a, b):
                    _add(lister.sampler, layers, states, weights, near, a, b, weight)
            budget.work += 100 + 4 * rows
        layer.work = budget.work - work_before
    return WON


@kernel
def _add(
    stream: Written, layers: Array, states: Array, weights: Array, far: int, a: int, b: int, weight: float
) -> None:
    layer = layers[far]
    if not far:
        layer.threshold += weight
        return
    states[far, layer.count, 0], states[far, layer.count, 1] = a, b
    weights[far, layer.count] = max(weight, layer.threshold)
    layer.count += 1
    if layer.count == ROOM * layer.width:
        layer.count, layer.threshold = _thin(
            stream, states[far], weights[far], layer.count, 3 * layer.width // 2
        )


@kernel
def _thin(stream: Written, states: Array, weights: Array, count: int, wanted: int) -> tuple[int, float]:
    """Keep about `wanted` states, and at most one more. Returns their number and the threshold."""
    threshold = 0.0
    if count <= wanted:
        return count, threshold
    for weight in weights[:count]:
        threshold += weight / wanted
    for _ in range(3):  # a heavy state takes only one place, which leaves more for the others
        light, places = 0.0, int64(wanted)
        for weight in weights[:count]:
            light += weight if weight < threshold else 0.0
            places -= weight >= threshold
        if light and places > 0:
            threshold = light / places
    # Systematic sampling: lay the light weights end to end, and keep those under evenly spaced marks.
    kept, to_mark = 0, threshold * _fraction(stream)
    for index in range(count):
        weight = weights[index]
        if weight < threshold:
            to_mark -= weight
            if to_mark >= 0:
                continue
            to_mark += threshold
        states[kept, 0], states[kept, 1] = states[index, 0], states[index, 1]
        weights[kept] = max(weight, threshold)
        kept += 1
    return kept, threshold


@kernel
def _fraction(stream: Written) -> float:
    return shift_down(random_bits(stream), 11) / (1 << 53)
