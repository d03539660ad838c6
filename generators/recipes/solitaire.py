"""The recipe for any open solitaire: deal, and keep small changes that bring it no further from its grade.

Effort is counted in candidates and their states. Both are the same in every release and on every machine,
which neither seconds nor a kernel's own counters are.
"""

import json
from abc import abstractmethod
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf, log
from typing import Any, NamedTuple, cast

import numpy as np

from generators.deals import empty_board
from generators.puzzle import Puzzle
from generators.recipes import Recipe, advice, by_grade, false_claims
from generators.request import VERSION, Request
from generators.search import Budget, Rating, climb
from puzzles.board import Grid
from puzzles.errors import IllegalMoveError, OptionError, RecordError
from puzzles.games.registry import GAMES
from puzzles.grades import GRADES, grade_of
from puzzles.language import say
from puzzles.position import Position
from puzzles.records import move_json
from puzzles.seeds import Stream
from solver.analysis.figures import (
    PAR,
    Chances,
    Figures,
    chances_of,
    figures_of,
    has_unique_win,
    visible_graph,
)
from solver.analysis.state_graph import StateGraph, graph_by_rules
from solver.engines.dfs import loaded
from solver.engines.findings import refereed
from solver.kernels.deal import LOST
from solver.limits import WORK_PER_SECOND, Limits
from solver.verification.fields import winning_moves
from solver.verification.report import Verification

LUCK_BANDS = by_grade(*zip(GRADES.values(), (0.75, *GRADES.values()), strict=False))
# Figures keep this factor away from their limits. It is not a round number, because chances often are,
# and one that fell on a limit would be judged by the last bit of a sum.
MARGIN = 1.1037
FAULT = 0.25  # the least that a missed figure costs
_LOST = 100  # more than any position that can be won falls short
_NUDGES = 12
MEGABYTES = 200  # This is for a candidate's search or graph.
ROOM = 10  # Where the usual search finds nothing, a puzzle may be so many times as large.


class Count(NamedTuple):
    """A kernel's graph can name its moves only until this thread solves or counts another position."""

    position: Position
    graph: StateGraph
    figures: Figures
    chances: Chances

    @property
    def luck(self) -> float:
        return float(self.figures.luck[0])

    def groups_per_card(self) -> float:
        """In how many different groups the wins remove a card, on average. Unique is 1."""
        graph = self.graph
        boards, children = graph.states[:, 0], graph.children[: graph.starts[-1]]
        removed = np.repeat(boards, np.diff(graph.starts)) ^ boards[children]
        groups = np.unique(removed[self.figures.wins[children]])
        return int(np.unpackbits(groups.view(np.uint8)).sum()) / len(self.position.stacks)


class SolitaireRecipe(Recipe):
    """A game's own recipe may change what is tried, how it is judged, and which solution is given."""

    BOARDS = by_grade("8x2", "8x2", "8x2", "8x3", "8x3")
    BUDGET = Budget(effort=15_000, starts=4, patience=60)
    CANDIDATE_EFFORT = 20  # A candidate costs this, and its states.
    MOST_STATES, MOST_MOVES = 1500, 4000  # of a puzzle
    OVERSIZE_EFFORT = MOST_STATES
    HANDY_STATES = 200  # the search leans away from larger graphs, whose neighbours are slow to count too

    def completed(self, request: Request) -> Request:
        if request.length is not None:
            raise OptionError(say("generators.moves_for_two"))
        self.shape(request, Stream(0))
        if request.unique and not GAMES[request.game].REMOVES_GROUPS:
            games = [game for game, kind in GAMES.items() if kind.REMOVES_GROUPS]
            raise OptionError(say("generators.not_unique", games=games))
        return request

    def why_not(self, request: Request, found: int) -> str:
        changes = [say("generators.advice.size", usual=self.usual(request), grade=request.grade)]
        changes *= bool(request.size or request.cards)
        changes += [say("generators.advice.leave_out", what="unique")] * request.unique
        key = "generators.found_few" if found else "generators.found_none"
        return say(key, count=found, grade=request.grade, advice=advice(request, *changes))

    def usual(self, request: Request) -> str:
        """The size, in words, if the request named none."""
        return self.BOARDS[request.grade]

    def shape(self, request: Request, stream: Stream) -> tuple[Grid, int]:
        """The empty board, and how many cards go on it."""
        board = empty_board(request.size or self.usual(request))
        return board, GAMES[request.game].card_count(board, request.cards)

    def fresh(self, request: Request, board: Grid, cards: int, stream: Stream) -> Position:
        return GAMES[request.game].dealt(board, cards, dict(request.options), Stream(stream.next()))

    def changed(self, position: Any, stream: Stream) -> Any:
        """A card of the first pile goes elsewhere in it, or two cards of the board change places."""
        if position.piles and stream.below(2):
            name, pile = next((name, list(pile)) for name, pile in position.piles.items())
            if size := len(pile):
                pile.insert(stream.below(size), pile.pop(stream.below(size)))
            piles = {**position.piles, name: tuple(pile)}
            return type(position).checked(position.grid, piles, position.options)
        cells = list(position.grid.cards())
        return swapped(position, stream.pick(cells), cells, stream) if cells[1:] else position

    def nudged(self, count: Count, stream: Stream) -> Any:
        """Counting by the rules is slow, so prefer a change that leaves the solution standing."""
        moves = self.solution(count) if count.luck else ()
        for _ in range(_NUDGES if moves else 0):
            with suppress(IllegalMoveError):
                if (candidate := self.changed(count.position, stream)).replay(moves)[-1].is_solved:
                    return candidate
        return self.changed(count.position, stream)

    def is_lost(self, position: Position) -> bool:
        """True only if that is known sooner than by counting."""
        return False

    def graph(self, position: Position, room: int) -> StateGraph | None:
        """By the rules alone, so that a kernel which comes later changes no seed."""
        return graph_by_rules(position, Limits(None, MEGABYTES, room * WORK_PER_SECOND // 2))

    def count(self, position: Position, room: int = 1) -> Count | None:
        """None if the position is too large."""
        graph = self.graph(position, room)
        if (
            graph is None
            or len(graph.order) > room * self.MOST_STATES
            or graph.starts[-1] > room * self.MOST_MOVES
        ):
            return None
        return Count(position, graph, figures_of(graph), chances_of(graph))

    def misses(self, count: Count, request: Request) -> list[float]:
        """By how much a position that can be won misses each part of its grade's standard."""
        groups = log(count.groups_per_card()) if request.unique else 0.0
        return [outside(count.luck, LUCK_BANDS[request.grade]), groups]

    def shortfall(self, count: Count, request: Request) -> float:
        """0 for a puzzle, and infinite for a position that is not worth climbing from."""
        if not count.luck:
            return _LOST + int(count.graph.distances.min())
        return sum(FAULT + miss for miss in self.misses(count, request) if miss)

    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        asked = request.size, request.cards, request.unique, request.date
        stream = request.stream(VERSION, request.game, request.grade, request.seed, index, *asked)
        board, cards = self.shape(request, stream)
        count = self.search(request, board, cards, stream, limits)
        return count and self.certified(count, request, index)

    def search(
        self, request: Request, board: Grid, cards: int, stream: Stream, limits: Limits
    ) -> Count | None:
        fresh = partial(self.fresh, request, board, cards, stream)
        nudged = partial(self.nudged, stream=stream)
        found = climb(fresh, nudged, partial(self.rate, request=request), self.BUDGET, stream, limits)
        return cast(Count | None, found)

    def rate(self, position: Position, request: Request, room: int = 1) -> Rating:
        if self.is_lost(position):
            return Rating(inf, self.CANDIDATE_EFFORT)
        if (count := self.count(position, room)) is None:
            return Rating(inf, self.CANDIDATE_EFFORT + room * self.OVERSIZE_EFFORT)
        missed, states = self.shortfall(count, request), len(count.graph.order)
        if missed in (0, inf):
            return Rating(missed, self.CANDIDATE_EFFORT, count)
        return Rating(
            missed + log(max(1.0, states / self.HANDY_STATES)), self.CANDIDATE_EFFORT + states, count
        )

    def order(self, move: Any) -> Any:
        return json.dumps(move_json(move))

    def solution(self, count: Count) -> tuple[Any, ...]:
        """Of the shortest wins, the first in `order`, whichever a search would have met first."""
        graph, wins, pars = count.graph, count.figures.wins, count.figures.lengths[:, PAR]
        state, moves = 0, []
        while pars[state]:
            children = graph.children_of(state)
            onward = [n for n, child in enumerate(children) if wins[child] and pars[child] == pars[state] - 1]
            steps = [(graph.move(state, number), children[number]) for number in onward]
            move, state = min(steps, key=lambda step: self.order(step[0]))
            moves.append(move)
        return tuple(moves)

    def certified(self, count: Count, request: Request, index: int) -> Puzzle:
        position, graph, figures, chances = count
        par, earliest_loss, latest_loss = figures.lengths[0].tolist()
        openings, moves = graph.children_of(0), self.solution(count)
        refereed(position, moves, "the count", 0)
        return Puzzle.made_for(
            request,
            index,
            position=position,
            moves=moves,
            luck=count.luck,
            par=par,
            sequences=figures.sequences,
            unique=has_unique_win(graph, figures) if position.REMOVES_GROUPS else None,
            first_moves=len(openings),
            winning_first_moves=int(figures.wins[openings].sum()),
            earliest_loss=earliest_loss,
            latest_loss=latest_loss,
            players=chances._asdict(),
        )

    def check(self, claimed: Puzzle, limits: Limits, report: Verification) -> None:
        report.checked_by = "recount"
        winning_moves(claimed.position, claimed.to_json()["moves"])
        if (count := self.count(claimed.position, ROOM)) is None:
            raise RecordError(say("generators.too_large"))
        actual = self.certified(count, claimed.request, claimed.index or 0)
        if claimed.to_json()["moves"] != actual.to_json()["moves"]:
            report.problems.append(say("generators.other_solution"))
        report.problems += false_claims(claimed, replace(actual, grade=str(grade_of(count.luck))))


def outside(chance: float, limits: tuple[float, float]) -> float:
    low, high = limits[0] * MARGIN, limits[1] / MARGIN
    return log(low / chance) if chance < low else log(chance / high) if chance > high else 0.0


def swapped(position: Position, cell: int, places: list[int], stream: Stream) -> Position:
    """With the card on `cell` exchanged for what is on another of the `places`."""
    grid, other = position.grid, stream.pick([place for place in places if place != cell])
    return replace(position, grid=grid.changed({cell: grid.at[other], other: grid.at[cell]}))


# --- The solitaires with a kernel get far more effort, and model players must bear out their grades.

# The chance of the careful player. Where it may be 0, the greedy one must always lose.
_CAREFUL = by_grade((0.5, 2), (0.1, 0.8), (0, 0.4), (0, 0.2), (0, 0.1))


class CompiledRecipe(SolitaireRecipe):
    BUDGET = Budget(effort=8_000_000, starts=4, patience=300)  # This takes a few seconds.
    CANDIDATE_EFFORT = 200
    # The memory has room to spare for any graph within these. So whether a position is too large does not
    # depend on how a release lays out its tables.
    MOST_STATES, MOST_MOVES = 500_000, 8_000_000
    OVERSIZE_EFFORT, HANDY_STATES = 4 * MOST_STATES, 2000

    @abstractmethod
    def layout_faults(self, position: Position) -> int:
        """By how many cards the board misses the rules that need no search."""

    def prepare(self, request: Request) -> None:
        self.puzzle_at(Request(request.game, "medium", 0), 0, Limits(None))

    def nudged(self, count: Count, stream: Stream) -> Any:
        return self.changed(count.position, stream)

    def is_lost(self, position: Position) -> bool:
        return loaded(position).search(Limits(None, MEGABYTES)) == LOST

    def graph(self, position: Position, room: int) -> StateGraph | None:
        return visible_graph(position, Limits(None, MEGABYTES))

    def misses(self, count: Count, request: Request) -> list[float]:
        (luck, groups), careful = super().misses(count, request), _CAREFUL[request.grade]
        greedy, layout = 0.0 if careful[0] else count.chances.greedy, self.layout_faults(count.position)
        return [luck, outside(count.chances.careful, careful), greedy, groups, FAULT * layout]

    def shortfall(self, count: Count, request: Request) -> float:
        return super().shortfall(count, request) if count.luck else inf
