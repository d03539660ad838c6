"""The grade of a logic puzzle. It is counted from the steps that solve it, and from model players.

A player's effort is an exact mean over all its random choices. It is added up in whole numbers, so that no
mirror, turn or renaming of suits can change it, not even in the last digit.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from generators.puzzle import TRIAL, Logic
from puzzles.board import Cell
from puzzles.position import Json
from solver.analysis.state_graph import StateGraph
from solver.kernels.bits import Mask, cells_of, first, first_bit, mask_of, without_first
from solver.kernels.jit import Array, entry, kernel
from solver.kernels.partition import DEPTHS, free_row

_POINTS = {1: 1, 2: 2, 3: 5, TRIAL: 10}
_UNIT = 1 << 10  # An effort of one position, as a whole number.
_MOST_EFFORT = 1 << 44  # Sums of efforts that stop here cannot overflow.


class Scale(NamedTuple):
    """How a game's puzzles are graded. Certificates are checked by it, so a change needs a new grading."""

    # These run from common to rare, and a puzzle's point is the last that it uses. If it has trials, only
    # those are looked at.
    techniques: tuple[str, ...]
    grades: Mapping[int, tuple[str, ...]]  # A puzzle whose hardest step has this level has one of these.
    bands: Mapping[str, Mapping[str, tuple[float, float]]]  # These bound the efforts, by player and grade.

    def logic(self, steps: list[Json], players: dict[str, float]) -> Logic:
        trials = [step for step in steps if step["level"] >= TRIAL]
        rules = {step["rule"] for step in every_step(trials or steps)}
        used = [name for name in self.techniques if name in rules]
        return Logic(
            grading=2,
            technique=used[-1] if used else self.techniques[0],
            level=max((step["level"] for step in steps), default=0),
            effort=sum(_POINTS[min(step["level"], TRIAL)] for step in every_step(steps)),
            trials=len(trials),
            players=players,
            steps=steps,
        )

    def grade(self, logic: Logic) -> str:
        """The hardest step sets the range. Within it a grade must be earned from every player."""
        players = logic.players or dict.fromkeys(self.bands, 0)
        lowest, *higher = self.grades[min(max(1, logic.level), TRIAL)]
        earned = [
            grade
            for grade in higher
            if all(players[name] >= band[grade][0] for name, band in self.bands.items())
        ]
        return earned[-1] if earned else lowest


def every_step(steps: Sequence[Json]) -> Iterator[Json]:
    for step in steps:
        yield step
        yield from every_step(step.get("steps", ()))


# --- The players who make a move, and take it back when they see that they have lost.


def backtracking_effort(graph: StateGraph | None, *, greedy: bool = False) -> float:
    """The mean number of positions visited, by a player who sees just the losses that the graph prunes.

    It tries the moves in random order. A `greedy` one first tries those that get nearest to a win.
    """
    if graph is None:
        return _MOST_EFFORT / _UNIT  # The position was too large to count.
    efforts, wins = np.zeros(len(graph.order), np.int64), np.zeros(len(graph.order), np.bool_)
    _backtrack(graph.order, graph.distances, graph.starts, graph.children, greedy, wins, efforts)
    return round(int(efforts[0]) / _UNIT, 2)


@entry
def _backtrack(
    order: Array, distances: Array, starts: Array, children: Array, greedy: bool, wins: Array, efforts: Array
) -> None:
    for state in order:
        moves, nearest = children[starts[state] : starts[state + 1]], 256
        for child in moves:
            if wins[child]:
                nearest = min(nearest, distances[child] * greedy)
        before = won = lost = winning = 0
        for child in moves:
            if distances[child] * greedy < nearest:
                before += efforts[child]
            elif distances[child] * greedy == nearest:
                won += efforts[child] * wins[child]
                lost += efforts[child] * (not wins[child])
                winning += wins[child]
        # A losing move comes before all the winning ones of its rank in one order out of `winning + 1`.
        efforts[state] = min(_UNIT + before + won // max(winning, 1) + lost // (winning + 1), _MOST_EFFORT)
        wins[state] = winning > 0 or not distances[state]


# --- The player who takes up the card with the fewest ways out, where moves remove groups of cards.
#
# It tries that card's ways in random order, and backs up when a card has none left or the ways that it has
# chosen wait for each other. `rows` is a `MoveTable`'s, and a way is named by the first row of its group.


def scarcest_first_effort(rows: Array, cards: Collection[Cell]) -> float:
    """The mean number of positions visited, apart from those in which the player is stuck at once."""
    groups = rows[:, 0].tolist()
    cells = {row: cells_of(group) for row, group in enumerate(groups[:-1]) if group != groups[row - 1]}
    holding = dict.fromkeys(cards, 0)  # A set of ways is a bit mask.
    for way, held in cells.items():
        for cell in held:
            holding[cell] |= 1 << way
    known: dict[frozenset[int], tuple[bool, int]] = {}

    def visit(chosen: frozenset[int], choices: list[int]) -> tuple[bool, int]:
        """Whether it wins, and its effort. `choices` has the ways that are left to each card that is left."""
        if 0 in choices or not _can_be_ordered(rows, np.array([*chosen], np.int64)):
            return False, 0
        if not choices:
            return True, _UNIT
        fewest = min(map(int.bit_count, choices))
        tied = [take_up(ways, chosen, choices) for ways in choices if ways.bit_count() == fewest]
        return tied[0][0], _UNIT + sum(effort for _, effort in tied) // len(tied)

    def take_up(untried: int, chosen: frozenset[int], choices: list[int]) -> tuple[bool, int]:
        won = lost = winning = 0
        while untried:
            untried ^= 1 << (way := untried.bit_length() - 1)
            if (onward := chosen | {way}) not in known:
                free = ~reduce(or_, map(holding.__getitem__, cells[way]))
                known[onward] = visit(onward, [ways & free for ways in choices if not ways >> way & 1])
            wins, effort = known[onward]
            won, lost, winning = won + wins * effort, lost + (not wins) * effort, winning + wins
        return winning > 0, won // max(winning, 1) + lost // (winning + 1)

    return round(visit(frozenset(), list(holding.values()))[1] / _UNIT, 2)


def solutions_of(rows: Array, cards: Collection[Cell], most: int) -> list[set[Mask]]:
    """The groups of each solution that this player comes to if it goes on, until there are `most`."""
    found, path = np.zeros((most, DEPTHS), np.int64), np.zeros((2, DEPTHS), np.int64)
    count = _list_solutions(rows, mask_of(cards), path, np.empty(64, np.int64), found)
    return [set(groups) - {0} for groups in found[:count].tolist()]


@entry
def _list_solutions(rows: Array, left: Mask, path: Array, counts: Array, found: Array) -> int:
    ways, cards = path[0], path[1]
    count = depth = 0
    ways[0], cards[0] = -1, _scarcest_card(rows, left, counts)
    while depth >= 0 and count < len(found):
        way = ways[depth] + 1
        while rows[way, 0] and not (rows[way, 0] & cards[depth] and _is_way(rows, way, left)):
            way += 1
        if rows[way, 0]:
            ways[depth], left, depth = way, left & ~rows[way, 0], depth + 1
            ways[depth], cards[depth] = -1, _scarcest_card(rows, left, counts)
            if not left and _can_be_ordered(rows, ways[:depth]):
                for number in range(depth):
                    found[count, number] = rows[ways[number], 0]
                count += 1
        else:
            depth -= 1
            left |= rows[ways[depth], 0]
    return count


@kernel
def _is_way(rows: Array, row: int, left: Mask) -> bool:
    return not rows[row, 0] & ~left and rows[row, 0] != rows[row - 1, 0]


@kernel
def _scarcest_card(rows: Array, left: Mask, counts: Array) -> Mask:
    counts[:] = 0
    for row in range(len(rows) - 1):
        cells = rows[row, 0] if _is_way(rows, row, left) else 0
        while cells:
            counts[first(cells)] += 1
            cells = without_first(cells)
    scarcest = 0
    while left:
        if not scarcest or counts[first(left)] < counts[first(scarcest)]:
            scarcest = first_bit(left)
        left = without_first(left)
    return scarcest


@entry
def _can_be_ordered(rows: Array, ways: Array) -> bool:
    """Whether the groups of these ways could all leave, if every other card went first."""
    board = before = 0
    for way in ways:
        board |= rows[way, 0]
    while board != before:
        before = board
        for way in ways:
            if free_row(rows, way, board) >= 0:
                board &= ~rows[way, 0]
    return not board
