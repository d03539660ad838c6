"""The recipe for any open solitaire: deal, and keep small changes that bring it no further from its grade.

Effort is counted in candidates and their states. Both are the same in every release and on every machine,
which neither seconds nor a kernel's own counters are.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf, log
from typing import Any, NamedTuple

import numpy as np

from generators.deals import empty_board
from generators.puzzle import Puzzle
from generators.recipes import Recipe, advice, by_grade, false_claims
from generators.request import VERSION, Request
from puzzles.board import Grid
from puzzles.errors import IllegalMoveError, OptionError, RecordError
from puzzles.games.registry import GAMES
from puzzles.grades import GRADES, grade_of
from puzzles.language import say
from puzzles.position import Position
from puzzles.records import move_json
from puzzles.seeds import Stream
from solver.analysis.figures import PAR, Chances, Figures, chances_of, figures_of, has_unique_win
from solver.analysis.state_graph import StateGraph, graph_by_rules
from solver.engines.findings import refereed
from solver.limits import WORK_PER_SECOND, LimitReachedError, Limits
from solver.verification.fields import winning_moves
from solver.verification.report import Verification

_LUCK = by_grade(*zip(GRADES.values(), (0.75, *GRADES.values()), strict=False))
# Figures keep this factor away from their limits. It is not a round number, because chances often are,
# and one that fell on a limit would be judged by the last bit of a sum.
MARGIN = 1.1037
FAULT = 0.25  # the least that a missed figure costs
_LOST = 100  # more than any position that can be won falls short
_TIE = 1e-9  # far above any rounding error, so that equal shortfalls compare alike everywhere
_NUDGES = 12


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
    EFFORT, CANDIDATE_EFFORT = 15_000, 20  # a candidate costs this, and its states
    MOST_STATES, MOST_MOVES = 1500, 4000  # of a puzzle
    OVERSIZE_EFFORT = MOST_STATES
    HANDY_STATES = 200  # the search leans away from larger graphs, whose neighbours are slow to count too
    STARTS, PATIENCE = 4, 60  # the best start is climbed from, until so many changes bring no new best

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
        """Counting by the rules is dear, so prefer a change that leaves the solution standing."""
        moves = self.solution(count) if count.luck else ()
        for _ in range(_NUDGES if moves else 0):
            with suppress(IllegalMoveError):
                if (candidate := self.changed(count.position, stream)).replay(moves)[-1].is_solved:
                    return candidate
        return self.changed(count.position, stream)

    def is_lost(self, position: Position) -> bool:
        """True only if that is known sooner than by counting."""
        return False

    def graph(self, position: Position) -> StateGraph | None:
        """By the rules alone, so that a kernel which comes later changes no seed."""
        return graph_by_rules(position, Limits(None, 200, WORK_PER_SECOND // 2))

    def count(self, position: Position) -> Count | None:
        """None if the position is too large."""
        graph = self.graph(position)
        if graph is None or len(graph.order) > self.MOST_STATES or graph.starts[-1] > self.MOST_MOVES:
            return None
        return Count(position, graph, figures_of(graph), chances_of(graph))

    def misses(self, count: Count, request: Request) -> list[float]:
        """By how much a position that can be won misses each part of its grade's standard."""
        groups = log(count.groups_per_card()) if request.unique else 0.0
        return [outside(count.luck, _LUCK[request.grade]), groups]

    def shortfall(self, count: Count, request: Request) -> float:
        """0 for a puzzle, and infinite for a position that is not worth climbing from."""
        if not count.luck:
            return _LOST + int(count.graph.distances.min())
        return sum(FAULT + miss for miss in self.misses(count, request) if miss)

    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        asked = request.size, request.cards, request.unique, request.date
        stream = request.stream(VERSION, request.game, request.grade, request.seed, index, *asked)
        board, cards = self.shape(request, stream)
        current: Count | None = None
        held = best = inf
        effort = starts = stale = 0
        while effort < self.EFFORT:
            if not limits.remaining:
                raise LimitReachedError("time")
            if stale > self.PATIENCE:
                current, held, best, starts, stale = None, inf, inf, 0, 0
            if current is None or starts < self.STARTS:
                candidate, slack = self.fresh(request, board, cards, stream), 0.0
            else:
                candidate = self.nudged(current, stream)
                # Now and then a step for the worse is kept, to get out of a dip.
                slack, stale = 0.0 if stream.below(4) else stream.below(100) / 256, stale + 1
            effort += self.CANDIDATE_EFFORT
            if self.is_lost(candidate):
                continue
            if (count := self.count(candidate)) is None:
                effort += self.OVERSIZE_EFFORT
            elif not (missed := self.shortfall(count, request)):
                return self.certified(count, request, index)
            elif missed < inf:
                effort, starts = effort + len(count.graph.order), starts + 1
                missed += log(max(1.0, len(count.graph.order) / self.HANDY_STATES))
                if missed < held + slack + _TIE:
                    current, held = count, missed
                if missed < best - _TIE:
                    best, stale = missed, 0
        return None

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
        return Puzzle(
            position,
            moves,
            luck=count.luck,
            par=par,
            sequences=figures.sequences,
            unique=has_unique_win(graph, figures) if position.REMOVES_GROUPS else None,
            first_moves=len(openings),
            winning_first_moves=int(figures.wins[openings].sum()),
            earliest_loss=earliest_loss,
            latest_loss=latest_loss,
            players=chances._asdict(),
            request=request,
            index=index,
        )

    def check(self, record: Mapping[str, Any], claimed: Puzzle, limits: Limits, report: Verification) -> None:
        report.checked_by = "recount"
        winning_moves(claimed.position, record["moves"])
        if (count := self.count(claimed.position)) is None:
            raise RecordError(say("generators.too_large"))
        actual = self.certified(count, claimed.request, claimed.index)
        if record["moves"] != [move_json(move) for move in actual.moves]:
            report.problems.append(say("generators.other_solution"))
        report.problems += false_claims(record, actual, grade=grade_of(count.luck))


def outside(chance: float, limits: tuple[float, float]) -> float:
    low, high = limits[0] * MARGIN, limits[1] / MARGIN
    return log(low / chance) if chance < low else log(chance / high) if chance > high else 0.0


def swapped(position: Position, cell: int, places: list[int], stream: Stream) -> Position:
    """With the card on `cell` exchanged for what is on another of the `places`."""
    grid, other = position.grid, stream.pick([place for place in places if place != cell])
    return replace(position, grid=grid.changed({cell: grid.at[other], other: grid.at[cell]}))
