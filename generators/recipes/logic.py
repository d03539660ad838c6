"""The recipes for logic puzzles, and for a full deal that is to be cleared in its par.

A candidate for a logic puzzle must pass a row of tests, of which the cheapest come first.
"""

import datetime
import json
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import log
from typing import Any, ClassVar, NamedTuple

from generators.deals import deal
from generators.grading import Scale
from generators.puzzle import SHORT_TRIAL, TRIAL, Puzzle, reasoned
from generators.recipes import Recipe, false_claims
from generators.recipes.solitaire import MEGABYTES, CompiledRecipe, Count
from generators.request import LOGIC_VERSION, Request
from generators.search import Rating, climb
from puzzles.errors import OptionError, PositionError, RecordError, quoted, suggestion
from puzzles.language import say
from puzzles.position import GameName, Json, Position
from puzzles.seeds import Stream
from solver.abilities import Pairing, Reasoning
from solver.analysis.figures import chances_of, count_pairings, figures_of, has_unique_win
from solver.analysis.state_graph import state_graph
from solver.analysis.study import analyse
from solver.engines.portfolio import quickest_engine
from solver.limits import WORK_PER_SECOND, Limits
from solver.reasoning import Chain, Link, reason
from solver.solve import solve_within
from solver.verification.fields import winning_moves
from solver.verification.report import Verification
from solver.verification.results import check_result

_TESTS, _FAILED_TEST = 8, 100  # To pass one more test is worth more than any gain within a test.
_WORK_PER_STEP = 3000  # Reasoning that takes longer than this for each step allowed would be too long anyway.
_LEEWAY = 1.5  # A puzzle for an unusual request may have so many times the usual steps.


class Standard(NamedTuple):
    """What a generated puzzle of a grade keeps to, besides the efforts of the players."""

    level: int  # No step is harder than this.
    most_steps: int  # The steps inside trials count too.
    rotation: tuple[str, str]  # Neighbouring puzzles take their technique from these two lists in turn.

    @property
    def techniques(self) -> list[str]:
        return " ".join(self.rotation).split()


class Goal(NamedTuple):
    """What one search is to find."""

    request: Request
    number: int  # It picks the board and the technique, and rises by one from a day or page to the next.
    techniques: Sequence[str]
    is_strict: bool  # Every player must agree with the grade, and the puzzle must have its planned look.

    def most_steps(self, steps: int) -> int:
        """The most steps, where a usual puzzle may have so many."""
        return steps if self.is_strict else int(steps * _LEEWAY * (1 + self.request.full))


class LogicRecipe(CompiledRecipe):
    """A *draft* is a game's own record of a candidate, with a `position`. It is None if building failed."""

    GAME: ClassVar[GameName]  # The standards were tuned for this game, under its default rules.
    SCALE: ClassVar[Scale]
    STANDARDS: ClassVar[Mapping[str, Standard]]
    MOST_CARDS_FOR_CHANCES: ClassVar[int]  # With more, the players of luck have too many positions to count.

    @abstractmethod
    def first_draft(self, goal: Goal, stream: Stream) -> Any: ...

    @abstractmethod
    def next_draft(self, draft: Any, stream: Stream) -> Any: ...

    @abstractmethod
    def flaws(self, draft: Any, goal: Goal) -> Iterator[float]:
        """By how much it misses each test that comes before the players, such as that of one solution."""

    @abstractmethod
    def efforts(self, position: Position) -> Iterator[tuple[str, float]]:
        """The effort of each player of the scale, the cheapest first."""

    def overlong_turns(self, chain: Chain, goal: Goal) -> float:
        """By how much its reasoning is too long for some one turn. This is the last test."""
        return 0

    # --- Requests.

    def grade_for(self, length: int | None, technique: str | None) -> str:
        return self._grades_with(technique)[0] if technique is not None else super().grade_for(length, None)

    def _grades_with(self, technique: str) -> list[str]:
        if grades := [
            grade for grade, standard in self.STANDARDS.items() if technique in standard.techniques
        ]:
            return grades
        known = list(dict.fromkeys(name for each in self.STANDARDS.values() for name in each.techniques))
        advice = suggestion(technique, known)
        raise OptionError(
            say("logic.unknown_technique", game=self.GAME, name=quoted(technique), advice=advice)
        )

    def completed(self, request: Request) -> Request:
        if request.full and (request.size or request.cards is not None or request.grade != "master"):
            raise OptionError(say("logic.full_board"))
        name = request.technique
        if name is not None and request.grade not in (grades := self._grades_with(name)):
            raise OptionError(say("logic.technique_grades", name=name, grades=grades, grade=request.grade))
        return super().completed(request)

    def is_usual(self, request: Request) -> bool:
        unusual = request.size, request.cards, request.options, request.technique, request.full
        return request.game == self.GAME and not any(unusual)

    def prepare(self, request: Request) -> None:
        self.puzzle_at(Request(self.GAME, "easy", 0, method="logic"), 0, Limits(None))

    # --- The search.

    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        named = request.game, request.grade, request.seed, index, request.size, request.cards
        more = request.technique, request.full, request.date, json.dumps(request.series)
        stream = request.stream("logic", LOGIC_VERSION, *named, *more)
        changed = partial(self.next_draft, stream=stream)
        for goal in self._goals(request, index):
            fresh, rate = partial(self.first_draft, goal, stream), partial(self._rate, goal)
            if draft := climb(fresh, changed, rate, self.BUDGET, stream, limits):
                return self.graded(draft.position, request, index)
        return None

    def _goals(self, request: Request, index: int) -> Iterator[Goal]:
        """The goals to try in turn. The last one of an unusual request asks for little but its grade."""
        first = datetime.date.fromisoformat(request.date).toordinal() if request.date else request.seed or 0
        number, asked = first + index, [request.technique] if request.technique else []
        techniques = asked or self.STANDARDS[request.grade].rotation[number % 2].split()
        if self.is_usual(request):
            # A retry goes two numbers on, because the next one belongs to the next day or page.
            yield from (Goal(request, number + 2 * again, techniques, True) for again in range(3))
            return
        if not (request.size or request.cards or request.full):
            yield Goal(request, number, techniques, True)
        yield Goal(request, number, asked or self.SCALE.techniques, False)

    def _rate(self, goal: Goal, draft: Any) -> Rating:
        """A draft is rated by the first test that it fails. Later tests count for more effort."""
        for passed, missed in enumerate(self._tests(draft, goal)):
            if missed:
                return Rating(_FAILED_TEST * (_TESTS - passed) + missed, 1 + passed**2 // 2, draft)
        return Rating(0, 0, draft)

    def _tests(self, draft: Any, goal: Goal) -> Iterator[float]:
        """By how much the draft misses each test. No test is run after one that it fails."""
        yield from self.flaws(draft, goal)
        position, grade = draft.position, goal.request.grade
        players, off_band = {}, 0.0
        for name, effort in self.efforts(position):
            least, most = self.SCALE.bands[name][grade]
            missed = log(max(1, least / effort, effort / most))
            players[name], off_band = effort, off_band + missed
            yield missed * goal.is_strict
        reasoner = Reasoning.required(position).reasoner(position)
        most_steps, level = goal.most_steps(self.STANDARDS[grade].most_steps), self.level_for(goal)
        chain = reason(reasoner, level=level, trial_steps=SHORT_TRIAL, work=_WORK_PER_STEP * most_steps)
        if chain.conclusion != "solved":
            yield 0.3 + len(chain.settled.free) / 100 + off_band / 8
        logic = self.SCALE.logic(_outline(chain.links), players)
        yield (
            (self.SCALE.grade(logic) != grade) * (2 + off_band) / 8
            + (logic.technique not in goal.techniques) / 8
            + log(max(1, chain.length / most_steps))
        )
        yield self.overlong_turns(chain, goal)

    def level_for(self, goal: Goal) -> int:
        """That of the hardest steps which the puzzle may need."""
        return TRIAL if goal.request.technique == "trial" else self.STANDARDS[goal.request.grade].level

    # --- Certificates.

    def graded(self, position: Position, request: Request, index: int) -> Puzzle:
        """With the grade that the position earns, or a `PositionError` that says why it earns none."""
        with_chances = len(position.grid.cards()) <= self.MOST_CARDS_FOR_CHANCES
        puzzle, chain = self._counted(position, request, index, with_chances), reasoned(position)
        if chain.conclusion != "solved":
            raise PositionError(say("logic.not.stuck"))
        logic = self.SCALE.logic([step.to_json(None) for step in chain.steps], dict(self.efforts(position)))
        return replace(puzzle, grade=self.SCALE.grade(logic), logic=logic)

    def _counted(self, position: Position, request: Request, index: int, with_chances: bool) -> Puzzle:
        """The puzzle with its exact figures, or a `PositionError` unless it has just one solution."""
        count = self.count(position) if with_chances else None
        has_chances = count is not None  # Stronger pruning, as below, would falsify the players' chances.
        if count is None and (graph := state_graph(position, Limits(None, MEGABYTES))):
            count = Count(position, graph, figures_of(graph), chances_of(graph))
        if count is None:
            found = analyse(position, time_limit=2)  # It counts in more ways, and may find a better reason.
            several = found.unique is False or (found.pairings or 0) > 1
            why = "lost" if found.verdict == "unsolvable" else "several" if several else "large"
            raise PositionError(say(f"logic.not.{why}"))
        if not count.luck or position.is_solved:
            raise PositionError(say("logic.not.solved" if count.luck else "logic.not.lost"))
        pairing = Pairing.of(position)
        pairings = count_pairings(count.graph, count.figures, Limits(None)) if pairing else None
        if not (pairings == 1 if pairing else has_unique_win(count.graph, count.figures)):
            raise PositionError(say("logic.not.several"))
        puzzle = self.certified(count, request, index)
        return replace(
            puzzle,
            pairings=pairings,
            players=puzzle.players if has_chances else None,
            generator=LOGIC_VERSION,
            certified=("win", "par", "one_solution", "steps", "grade") if request.full else None,
        )

    def check(self, claimed: Puzzle, limits: Limits, report: Verification) -> None:
        """Neither the search nor the reasoner is asked, so that both may change."""
        report.checked_by = "recount"
        position, moves, stated = claimed.position, claimed.to_json()["moves"], claimed.logic
        assert stated is not None
        winning_moves(position, moves)
        found = Reasoning.required(position).checker(position).check(stated.steps, moves)
        if found.conclusion != "solved":
            raise RecordError(found.problem or say("logic.unfinished"))
        actual = self._counted(position, claimed.request, claimed.index or 0, claimed.players is not None)
        if len(moves) != actual.par:
            report.problems.append(say("logic.not_shortest"))
        if stated.grading == 1:
            counted = self.SCALE.logic(stated.steps, {})
            logic = replace(stated, level=counted.level, trials=counted.trials, technique=None, players=None)
            actual = replace(actual, logic=logic, generator=1)
            report.unchecked.append(say("logic.unchecked.grade_and_origin"))
        else:
            logic = self.SCALE.logic(stated.steps, dict(self.efforts(position)))
            actual = replace(actual, logic=logic, grade=self.SCALE.grade(logic))
            report.unchecked += [say("logic.unchecked.origin")] * (claimed.seed is not None)
        report.problems += false_claims(claimed, actual)


def _outline(links: Sequence[Link]) -> list[Json]:
    """As much of the steps' JSON as a grade is counted from. It takes far less time than the whole."""
    return [
        {"rule": link.deduction.rule, "level": link.deduction.level, "steps": _outline(link.inside)}
        for link in links
    ]


class ParRecipe(Recipe):
    """A full deal of a game in which nearly every deal can be won. The challenge is to win in par."""

    MISSES_AT_FIRST = MISSES_LATER = 40  # An index is one deal, which serves only if its par is soon proved.

    def completed(self, request: Request) -> Request:
        return request

    def why_not(self, request: Request, found: int) -> str:
        return say("logic.no_par", count=found, deals=self.MISSES_LATER)

    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        stream = request.stream("par", LOGIC_VERSION, request.game, request.seed, index)
        options: dict[str, Any] = dict(request.options)
        position = deal(request.game, stream.next(), **options)
        limits = Limits(limits.seconds, MEGABYTES, WORK_PER_SECOND)
        result = solve_within(position, limits, quickest_engine(position), shortest=True)
        return self._puzzle(position, result.moves, request, index) if result.shortest else None

    def _puzzle(self, position: Position, moves: tuple[Any, ...], request: Request, index: int) -> Puzzle:
        claims = {"exact": False, "par": len(moves), "certified": ("win", "par"), "generator": LOGIC_VERSION}
        return Puzzle.made_for(request, index, position=position, moves=moves, grade="master", **claims)

    def check(self, claimed: Puzzle, limits: Limits, report: Verification) -> None:
        record = claimed.to_json()
        result = {"code": record["code"], "moves": record["moves"], "verdict": "solvable", "shortest": True}
        proved = check_result(result, limits)
        report.checked_by = proved.checked_by
        report.problems, report.unproved = proved.problems, proved.unproved
        report.unchecked.append(say("logic.unchecked.origin"))
        actual = self._puzzle(
            claimed.position, claimed.moves, replace(claimed.request, full=True), claimed.index or 0
        )
        report.problems += false_claims(claimed, actual)
