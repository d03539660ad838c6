"""The recipe for logic puzzles: keep small changes that bring a position no further from its grade.

Counting by the kernel is far quicker than reasoning, so it sifts the candidates first. Only figures that do
not depend on the kernel's pruning are read from it.
"""

import json
from abc import abstractmethod
from dataclasses import replace
from functools import partial
from math import inf, log
from typing import ClassVar

from generators.logic import Logic, ladder_of
from generators.logic.grading import GRADING, LONGEST_TRIAL, TRIAL, Ladder, Work
from generators.puzzle import Puzzle
from generators.recipes import by_grade, false_claims, no_time_limit
from generators.recipes.solitaire import CompiledRecipe, Count
from generators.request import VERSION, Request
from generators.search import Budget, Rating, climb
from puzzles.errors import PositionError, RecordError
from puzzles.grades import GRADES
from puzzles.language import say
from puzzles.position import Position
from solver.abilities import Pairing, Reasoning
from solver.analysis.figures import chances_of, count_pairings, figures_of, has_unique_win
from solver.analysis.state_graph import state_graph
from solver.analysis.study import analyse
from solver.kernels.deal import Technique
from solver.limits import Limits
from solver.verification.fields import winning_moves
from solver.verification.report import Verification

_UNREASONED = 10  # what a position misses by, at least, if it is not worth reasoning about
_STUCK = 3  # the same if reasoning does not solve it
_WIDEST = by_grade(4, 4, 5, 6, 8)  # some step that weighs no more choices than this is always open


class LogicRecipe(CompiledRecipe):
    PRUNING: ClassVar[Technique]  # of the graph by which candidates are sifted
    BUDGET = Budget(effort=24_000, starts=4, patience=600)

    @abstractmethod
    def ambiguity(self, count: Count) -> float:
        """0 if the position may well have one solution, and else more the more it has."""

    @abstractmethod
    def dullness(self, count: Count) -> int:
        """By how many cards or moves the position falls short of being worth solving."""

    @abstractmethod
    def traps_missed(self, count: Count, grade: str) -> float:
        """At the usual size, the ways to go wrong should rise with the grade. 0 if they do."""

    def prepare(self, request: Request) -> None:
        self.puzzle_at(Request(request.game, "easy", 0, method="logic"), 0, no_time_limit())

    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        asked = request.size, request.cards, request.date, json.dumps(request.series)
        stream = request.stream(
            "logic", VERSION, GRADING, request.game, request.grade, request.seed, index, *asked
        )
        board, cards = self.shape(request, stream)

        def rate(position: Position, bar: float) -> Rating:
            if self.is_lost(position):
                return Rating(inf, 1)
            if missed := self._missed(position, request, bar):
                return Rating(missed, 16, position)
            return Rating(0, 16, count) if (count := self.count(position)) else Rating(inf, 16)

        fresh, changed = (
            partial(self.fresh, request, board, cards, stream),
            partial(self.changed, stream=stream),
        )
        count = climb(fresh, changed, rate, self.BUDGET, stream, limits)
        return count and self.certified(count, request, index)

    def _missed(self, position: Position, request: Request, enough: float) -> float:
        """How far the position is from a puzzle, or any figure from `enough` up if it is as far as that."""
        if (graph := state_graph(position, Limits(None, 200), self.PRUNING)) is None:
            return inf
        count = Count(position, graph, figures_of(graph), chances_of(graph))
        missed = self.dullness(count) / 2
        if not (request.size or request.cards or request.options):
            missed += self.traps_missed(count, request.grade)
        if several := self.ambiguity(count):
            return _UNREASONED + 8 * several + missed
        if missed >= enough:
            return missed
        ladder = ladder_of(position)
        work = ladder.climb(position, ladder.CEILINGS[request.grade])
        missed += _off_grade(ladder, work, request.grade)
        return missed or (work.trials > 1 and ladder.has_short_cut(work.proof)) / 16

    def certified(self, count: Count, request: Request, index: int) -> Puzzle:
        """With the grade that the position earns, or a `PositionError` that says why it earns none."""
        position = count.position
        if not count.luck or position.is_solved:
            raise PositionError(say("logic.not.solved" if count.luck else "logic.not.lost"))
        pairing = Pairing.of(position)
        pairings = count_pairings(count.graph, count.figures, pairing, no_time_limit()) if pairing else None
        if not (pairings == 1 if pairing else has_unique_win(count.graph, count.figures)):
            raise PositionError(say("logic.not.several"))
        puzzle, ladder = super().certified(count, request, index), ladder_of(position)
        work = ladder.climb(position)
        if work.undecided:
            raise PositionError(say("logic.not.stuck", steps=LONGEST_TRIAL))
        if (grade := ladder.grade(work)) is None:
            most = ladder.CEILINGS["master"]
            took = {"trials": work.trials, "effort": work.effort}
            raise PositionError(say("logic.not.beyond", **took, most_trials=most.trials, most=most.effort))
        return replace(puzzle, grade=grade, logic=Logic.of(work), pairings=pairings)

    def given(self, position: Position, request: Request, index: int = 0) -> Puzzle:
        """The same for a position that no search has counted."""
        if count := self.count(position):
            return self.certified(count, request, index)
        found = analyse(position, time_limit=2)  # it prunes more, and may find a better reason
        if found.verdict == "unsolvable":
            raise PositionError(say("logic.not.lost"))
        several = found.unique is False or (found.pairings or 0) > 1
        raise PositionError(say("logic.not.several" if several else "logic.not.large"))

    def check(self, claimed: Puzzle, limits: Limits, report: Verification) -> None:
        report.checked_by = "recount"
        position, record = claimed.position, claimed.to_json()
        winning_moves(position, record["moves"])
        actual = self.given(position, claimed.request, claimed.index or 0)
        found = (
            Reasoning.required(position).checker(position).check(record["logic"]["steps"], record["moves"])
        )
        if found.conclusion != "solved":
            raise RecordError(found.problem or say("logic.unfinished"))
        if claimed.moves != actual.moves:
            report.problems.append(say("generators.other_solution"))
        report.problems += false_claims(claimed, actual)


def _off_grade(ladder: Ladder, work: Work, grade: str) -> float:
    """Ours take their grade's hardest kind of step, and more effort than the grade below allows."""
    most, rank = ladder.CEILINGS[grade], list(GRADES).index(grade)
    too_wide = max(0, work.widest - _WIDEST[grade]) / 4
    if work.undecided:  # positions that need trials lie between those that need none and those that are stuck
        return (0.0 if most.level == TRIAL else _STUCK) + log(1 + work.undecided) / 8 + too_wide
    below = ladder.CEILINGS[list(GRADES)[rank - 1]] if rank else most._replace(effort=most.effort // 2 - 1)
    fewest_trials = below.trials + 1 if most.level == TRIAL else 0
    effort = max(1, work.effort)
    return (
        (most.level - work.level) / 4
        + max(0, fewest_trials - work.trials) / 4
        + max(0, log((below.effort + 1) / effort), log(effort / most.effort))
        + too_wide
    )
