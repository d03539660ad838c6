"""The winnable states of a small board, from a bit for each set of its cards.

Most states that play can reach are lost, and listing them takes most of a count's time and memory. Here all
sets of cards are decided first, 64 at a time, so that only the winnable states are listed. The cards are
numbered from 0, and the table is that of `solver.kernels.groups`. A set's bit is number `cards & 63` of the
word `cards >> 6`. A move leads to a lower set.
"""

import numpy as np

from solver.kernels.bits import bit, int64, mask_of, shift_down, size
from solver.kernels.deal import FULL, STOPPED, WON, Written, must_stop
from solver.kernels.jit import Array, Record, entry, kernel

MOST_CARDS = 31  # a set must fit where a state's number will stand
_LOST = -1
# For each set of the first six cards, the bits of a word whose sets hold it.
_HOLDING = np.array([mask_of(each for each in range(64) if each & low == low) for low in range(64)])


@entry
def mark_winnable(memory: Record, rows: Array, fitting: Array, winnable: Array) -> int:
    """WON means done. The rows are in rising order. `fitting` is scratch space, of three numbers a row."""
    budget, near = memory.budget, fitting[0]
    for block in range(0, len(winnable), 64):
        for word in range(block, block + 64):
            winnable[word] = word == 0
        for row in near[: _fit_block(budget, rows, near, block)]:
            _add_wins(budget, rows, row, winnable, block)
        # The first rows lead to sets of this same block, which may have become winnable since.
        is_growing = True
        while is_growing:
            is_growing, row = False, int64(0)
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
    """From `states[0]`, as `solver.kernels.graph` does. Every losing move leads to one last state."""
    budget, edges, near, block = memory.budget, 0, int64(0), -1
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
            moves += _may_fit(rows, row, word << 6, int64(63))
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
    """Whether a set of the `sure` cards and some open ones may allow a move, by its first blocker."""
    blocker = rows[row, 1]
    return bool((rows[row, 0] & ~(sure | open_cards) == 0) & ((blocker == 0) | (blocker & ~sure != 0)))


@kernel
def _fit_block(budget: Written, rows: Array, near: Array, block: int) -> int:
    """List the rows that may fit the 64 words from `block` on, and return their number."""
    count = 0
    for row in range(len(rows) - 1):
        near[count] = row
        count += _may_fit(rows, row, block << 6, int64(64 * 64 - 1))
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
