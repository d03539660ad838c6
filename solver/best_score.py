"""The best score of an open deal: the fewest cards left in game 65, the most cards home in game 52."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from puzzles.errors import RecordError, quoted
from puzzles.games.solitaire import OpenSolitaire
from puzzles.position import Json, Position
from puzzles.records import COUNT, FLAG, TEXT, check_fields, field_in
from puzzles.words import counted
from solver.checking import LIMIT, Verification, read_moves
from solver.engines.findings import ANY_PLAY, Findings, shortfall_of
from solver.engines.shortfall import least_shortfall, try_to_beat
from solver.limits import Limits
from solver.result import Result


@dataclass(frozen=True, repr=False, kw_only=True)
class BestScore(Result):
    """`best_moves` end the game with `best_score`. No play does better than `best_score_bound`."""

    best_score: int
    best_moves: tuple[Any, ...]
    best_score_bound: int
    best_score_engine: str
    best_score_limit: str | None

    @property
    def best_score_proved(self) -> bool:
        return self.best_score == self.best_score_bound

    @property
    def headline(self) -> str:
        if self.verdict == "solvable":
            return super().headline
        cards = counted(self.best_score, "card")
        score = f"{cards} left" if self.position.game == 65 else f"{cards} at home"
        if self.best_score_proved:
            return f"{super().headline}; the best score is {score}"
        return (
            f"{super().headline}; the best score found is {score}, and none is better than "
            f"{self.best_score_bound} (the {self.best_score_limit} limit was reached)"
        )

    @property
    def shown_moves(self) -> tuple[Any, ...]:
        return self.best_moves

    def to_json(self) -> Json:
        data = super().to_json() | {
            "best_score": self.best_score,
            "best_moves": [move.to_json() for move in self.best_moves],
            "best_score_proved": self.best_score_proved,
            "best_score_engine": self.best_score_engine,
        }
        if not self.best_score_proved:
            data |= {"best_score_bound": self.best_score_bound, "best_score_limit": self.best_score_limit}
        return data


def with_best_score(result: Result, limits: Limits) -> BestScore:
    """`result` and the best score of its position. That may settle a verdict which was unknown."""
    position = result.position
    if result.verdict == "solvable":
        found = Findings(0, 0, list(result.moves), result.engine)
    else:
        found = least_shortfall(position, Findings(ANY_PLAY, int(result.verdict == "unsolvable")), limits)
    # A limit may have stopped the search in the middle of a game.
    moves = list(found.moves or ())
    end = position.replay(moves)[-1]
    while (move := next(end.legal_moves(), None)) is not None:
        moves.append(move)
        end = end.play(move)
    if result.verdict == "unsolvable" and end.is_solved:
        raise AssertionError(f"{result.engine} calls {position.code} unsolvable, but {found.engine} wins it")
    if result.verdict == "unknown" and end.is_solved:
        result = replace(result, verdict="solvable", moves=tuple(moves), limit=None, engine=found.engine)
    elif result.verdict == "unknown" and found.floor:
        result = replace(result, verdict="unsolvable", limit=None, engine=found.engine)
    result = replace(result, nodes=result.nodes + found.nodes, seconds=limits.elapsed)
    return BestScore(
        *(getattr(result, field.name) for field in fields(Result)),
        best_score=end.scores[0],
        best_moves=tuple(moves),
        best_score_bound=shortfall_of(position, found.floor),
        best_score_engine=found.engine,
        best_score_limit=found.limit,
    )


def check_best_score(
    record: Mapping[str, Any], position: Position, limits: Limits, report: Verification
) -> None:
    """Replay the best play, and prove its bound again. The verdict has been checked already."""
    if not isinstance(position, OpenSolitaire):
        raise RecordError("a best score is for the open solitaires")
    check_fields(record, {"best_score_bound": COUNT, "best_score_engine": TEXT, "best_score_limit": LIMIT})
    score, proved = field_in(record, "best_score", COUNT), field_in(record, "best_score_proved", FLAG)
    end = position.replay(read_moves(position, record.get("best_moves"), "best_moves"))[-1]
    if end.outcome == "playing":
        raise RecordError("the best moves are legal, but stop before the game ends")
    if score != end.scores[0]:
        raise RecordError(
            f"the best score is said to be {quoted(score)}, but its moves score {end.scores[0]}"
        )
    report.checked_by = report.checked_by or "replay"
    bound = record.get("best_score_bound", score if proved else None)
    least = score if proved else shortfall_of(position, 0)
    if bound is None or not min(least, score) <= bound <= max(least, score):
        raise RecordError(f"the bound on the best score cannot be {quoted(bound)}")
    floor = shortfall_of(position, bound)
    if floor <= (record.get("verdict") == "unsolvable"):
        return
    found = try_to_beat(position, floor, record.get("best_score_engine"), limits)
    if found.best < floor:
        report.problems.append(
            f"no score is said to be better than {bound}, but {found.engine} finds a play that scores "
            f"{shortfall_of(position, found.best)}"
        )
    elif not found.is_settled:
        report.unproved.append(f"the best score was not proved again: the {found.limit} limit was reached")
