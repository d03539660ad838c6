"""The back end of any open solitaire. With no abilities added, the reference engine does all the work."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from puzzles.errors import IllegalMoveError
from puzzles.position import Position
from solver.abilities import MoveOrder, Verifying
from solver.backend import Backend, Player, Question
from solver.limits import Limits
from solver.result import Hint, Result
from solver.solve import solve_within, with_stricter_readings
from solver.verification.report import Verification


class SolitaireBackend(Backend, MoveOrder, Verifying):
    ANSWERS = ("engine", "shortest", "best_score")

    def solve(self, position: Position, question: Question, limits: Limits) -> Result:
        result = solve_within(position, limits, question.engine, question.shortest)
        result = with_stricter_readings(result, limits, question.engine)
        if not question.best_score:
            return result
        from solver.analysis.best_score import with_best_score

        best = with_best_score(result, limits)
        # The search for the score may have found a win that the first search missed.
        return best if best.also else with_stricter_readings(best, limits)

    def hint(self, position: Position, limits: Limits) -> Hint:
        return Hint(self.solve(position, Question(), limits))

    def check(self, record: Mapping[str, Any], position: Any, limits: Limits, report: Verification) -> None:
        from solver.verification.solitaires import check_claims

        check_claims(record, position, limits, report)

    def players(self) -> Mapping[str, Player]:
        from solver.players.roster import solving_player

        return {"bot": solving_player}

    def waits(self, start: Any, moves: Sequence[Any]) -> Iterator[tuple[int, int]]:
        """Hold back each move in turn, and see which of the others can then not be played."""
        shortfalls = [position.shortfall for position in start.replay(moves)]
        for withheld in range(len(moves)):
            position, waiting = start, [index for index in range(len(moves)) if index != withheld]
            for index in list(waiting):
                try:
                    after = position.play(moves[index])
                except IllegalMoveError:
                    continue
                # With overlay, a shift made too soon is legal but covers a card that another move needs.
                if position.shortfall - after.shortfall == shortfalls[index] - shortfalls[index + 1]:
                    position = after
                    waiting.remove(index)
            yield from ((withheld + 1, index + 1) for index in waiting)
