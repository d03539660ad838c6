"""The exact figures of a graph of states: luck, par, counts of wins, and the chances of model players.

Each is worked out from the end of the game back to its start.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from puzzles.position import Position
from solver.analysis.state_graph import StateGraph, state_graph
from solver.kernels.chance import scramble
from solver.kernels.deal import FULL, STOPPED, WON, Technique, must_stop
from solver.kernels.jit import Array, Record, entry
from solver.kernels.space import DETAIL, expand, new_pages, visit
from solver.kernels.table import clear_numbering, growing_sizes
from solver.limits import Limits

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


# --- How many different sets of pairs the wins use, in a game whose moves pair cells.

_BYTES_PER_SET = 16


def count_pairings(graph: StateGraph, figures: Figures, limits: Limits) -> int | None:
    """For a game with the ability `Pairing`. None if they do not fit the limits."""
    assert graph.workspace, "a game that pairs cells has kernels"
    winnable, spans = graph.order[figures.wins[graph.order]], np.zeros((len(graph.order), 2), np.int32)
    page = new_pages(1 + np.diff(graph.starts)[winnable].max(initial=0))
    for size in growing_sizes(limits.megabytes, _BYTES_PER_SET):
        sets, index = np.empty(size, np.int64), np.empty(2 * size, np.int32)
        arrays = (graph.states, graph.starts, graph.children, winnable, page, spans, sets, index)
        if (status := graph.workspace.run(_list_pairings, *arrays, limits=limits)) != FULL:
            break
    return int(spans[0, 1] - spans[0, 0]) if status == WON else None


@entry
def _list_pairings(
    memory: Record,
    states: Array,
    starts: Array,
    children: Array,
    winnable: Array,
    page: Array,
    spans: Array,
    sets: Array,
    index: Array,
) -> int:
    """Give each winnable state its span of `sets`, with each set of pairs that can lie ahead of it."""
    budget = memory.budget
    clear_numbering(memory.lister, budget, index)
    for state in winnable:
        begin = end = budget.nodes
        visit(memory, states[state, 0], states[state, 1])
        expand(memory, states[state, 0], states[state, 1], page)
        if not memory.lister.listed:
            if end == len(sets):
                return FULL
            sets[end], end = 0, end + 1
        for move in range(memory.lister.listed):
            child = children[starts[state] + move]
            for ahead in range(spans[child, 0], spans[child, 1]):
                pairs = sets[ahead] | page[move, DETAIL]
                # The index finds a set among the state's own. An entry of an earlier state counts as empty.
                slot = scramble(pairs) & (len(index) - 1)
                while index[slot] >= begin and sets[index[slot]] != pairs:
                    slot = (slot + 1) & (len(index) - 1)
                if index[slot] < begin:
                    if end == len(sets):
                        return FULL
                    index[slot], sets[end], end = end, pairs, end + 1
            budget.work += 5 * (spans[child, 1] - spans[child, 0])
        if must_stop(budget):
            return STOPPED
        spans[state, 0], spans[state, 1], budget.nodes = begin, end, end
    return WON


# --- The exact chance that each of a ladder of model players wins a position.
#
# A position is *visibly lost* if it is not solved and either no move is legal or a card is stranded. Each
# model narrows the legal moves, and picks evenly among those that are left:
#
# - greedy keeps the moves that remove the most cards, or in game 52 bring the most cards home;
# - careful keeps those that do not lead to a visibly lost position;
# - with look-ahead of n moves, it keeps those that start a win, or n moves that are all careful.

_FURTHEST = 3  # moves of look-ahead


class Chances(NamedTuple):
    greedy: float
    careful: float
    lookahead2: float
    lookahead3: float


def visible_graph(position: Position, limits: Limits) -> StateGraph | None:
    """The graph that the models need: play ends exactly where a position is solved or visibly lost."""
    return state_graph(position, limits, Technique.STRANDED)


def chances_of(graph: StateGraph) -> Chances:
    """`graph` must come from `visible_graph`: stronger pruning would lend the models the solver's sight."""
    count = len(graph.order)
    chances, sight = np.zeros((count, 1 + _FURTHEST)), np.zeros(count, np.uint8)
    _play_models(graph.order, graph.distances, graph.starts, graph.children, sight, chances)
    return Chances(*chances[0].tolist())


@entry
def _play_models(
    order: Array, distances: Array, starts: Array, children: Array, sight: Array, chances: Array
) -> None:
    """Column 0 of `chances` is greedy, and column n looks n moves ahead.

    `sight[state]` is the longest look-ahead that finds nothing wrong with moving to the state.
    """
    for state in order:
        moves = children[starts[state] : starts[state + 1]]
        if not distances[state]:
            sight[state] = _FURTHEST
            for model in range(1 + _FURTHEST):
                chances[state, model] = 1.0
        if not distances[state] or not len(moves):
            continue
        nearest = distances[state]
        for child in moves:
            nearest = min(nearest, distances[child])
            sight[state] = max(sight[state], min(sight[child] + 1, _FURTHEST))
        for model in range(1 + _FURTHEST):
            total, kept = 0.0, 0
            for child in moves:
                if sight[child] >= model if model else distances[child] == nearest:
                    total += chances[child, model]
                    kept += 1
            chances[state, model] = total / max(kept, 1)
