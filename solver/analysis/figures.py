"""The exact figures of every state of a graph, worked out from the end of the game back to its start."""

from dataclasses import dataclass

import numpy as np

from solver.analysis.state_graph import StateGraph
from solver.kernels.jit import Array, entry

# The columns of `lengths`. Each counts moves, and is 0 where there is no such thing.
PAR, EARLIEST_LOSS, LATEST_LOSS = range(3)
_DIGIT_BITS = 62


@dataclass(frozen=True)
class Figures:
    wins: Array  # by state: whether it can be won
    luck: Array
    lengths: Array
    sequences: int  # of state 0


def figures_of(graph: StateGraph) -> Figures:
    count = len(graph.order)
    shape = (graph.order, graph.distances, graph.starts, graph.children)
    wins, luck, lengths = np.zeros(count, np.bool_), np.zeros(count), np.zeros((count, 3), np.uint8)
    _evaluate(*shape, wins, luck, lengths)
    # The count has as many digits as it needs, so it cannot overflow.
    digits = 1
    while not _count_sequences(*shape, wins, sequences := np.zeros((count, digits), np.int64)):
        digits += 1
    total = sum(int(digit) << _DIGIT_BITS * place for place, digit in enumerate(sequences[0]))
    return Figures(wins, luck, lengths, total)


@entry
def _evaluate(
    order: Array, distances: Array, starts: Array, children: Array, wins: Array, luck: Array, lengths: Array
) -> None:
    for state in order:
        if not distances[state]:
            wins[state], luck[state] = True, 1.0
            continue
        total, par, earliest, latest = 0.0, 255, 255, 0
        for child in children[starts[state] : starts[state + 1]]:
            if not wins[child]:
                earliest, latest = 1, max(latest, 1)
                continue
            wins[state] = True
            total += luck[child]
            par = min(par, lengths[child, PAR] + 1)
            if lengths[child, LATEST_LOSS]:
                earliest = min(earliest, lengths[child, EARLIEST_LOSS] + 1)
                latest = max(latest, lengths[child, LATEST_LOSS] + 1)
        if wins[state]:
            luck[state] = total / (starts[state + 1] - starts[state])
            lengths[state, PAR] = par
            lengths[state, EARLIEST_LOSS] = earliest if latest else 0
            lengths[state, LATEST_LOSS] = latest


@entry
def _count_sequences(
    order: Array, distances: Array, starts: Array, children: Array, wins: Array, sequences: Array
) -> bool:
    """False if the rows of `sequences` have too few digits."""
    for state in order:
        if not wins[state]:
            continue
        sequences[state, 0] = distances[state] == 0
        for child in children[starts[state] : starts[state + 1]]:
            carry = 0
            for place in range(sequences.shape[1]):
                total = sequences[state, place] + sequences[child, place] + carry
                sequences[state, place], carry = total & (1 << _DIGIT_BITS) - 1, total >> _DIGIT_BITS
            if carry:
                return False
    return True


def has_unique_win(graph: StateGraph, figures: Figures) -> bool:
    """Whether every win removes the same groups, in a game whose first word is the mask of its cards."""
    groups = np.zeros(64, np.int64)
    return bool(figures.wins[0]) and _groups_agree(
        graph.states, graph.starts, graph.children, figures.wins, groups
    )


@entry
def _groups_agree(states: Array, starts: Array, children: Array, wins: Array, groups: Array) -> bool:
    """A move to a winnable state is part of some win, so no card may be in two groups among those moves."""
    for state in range(len(states)):
        for child in children[starts[state] : starts[state + 1]]:
            if wins[child]:
                group = states[state, 0] & ~states[child, 0]
                for cell in range(64):
                    if group >> cell & 1:
                        if groups[cell] != 0 and groups[cell] != group:
                            return False
                        groups[cell] = group
    return True
