"""The best score of an open deal: the fewest cards left in game 65, the most cards home in game 52."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from puzzles.language import say
from puzzles.records import MOVES, Count
from solver.defaults import LONGEST_GAME
from solver.engines.findings import ANY_PLAY, Findings, refereed
from solver.engines.portfolio import ask
from solver.limits import Limits
from solver.result import LIMIT, Result


@dataclass(frozen=True, repr=False, kw_only=True)
class BestScore(Result):
    """`best_moves` end the game with `best_score`. No play does better than `best_score_bound`."""

    DERIVED = (*Result.DERIVED, "best_score_proved")

    best_score: int
    best_moves: Annotated[tuple[Any, ...], MOVES]
    best_score_bound: Count
    best_score_engine: str
    best_score_limit: Annotated[str | None, LIMIT]

    @property
    def best_score_proved(self) -> bool:
        """Whether no play does better than `best_score`."""
        return self.best_score == self.best_score_bound

    @property
    def headline(self) -> str:
        if self.verdict == "solvable":
            return super().headline
        score = self.position.score_in_words(self.best_score)
        if self.best_score_proved:
            return say("results.best", verdict=super().headline, score=score)
        limit = say("results.limit", limit=self.best_score_limit)
        return say(
            "results.best_found",
            verdict=super().headline,
            score=score,
            bound=self.best_score_bound,
            limit=limit,
        )

    @property
    def shown_moves(self) -> tuple[Any, ...]:
        return self.best_moves

    def left_out(self) -> Collection[str]:
        return (*super().left_out(), *("best_score_bound", "best_score_limit") * self.best_score_proved)


def with_best_score(result: Result, limits: Limits) -> BestScore:
    """`result` and the best score of its position. That may settle a verdict which was unknown."""
    position = result.position
    if result.verdict == "solvable":
        found = Findings(0, 0, list(result.moves), result.engine)
    else:
        found = ask("auto", position, limits, Findings(ANY_PLAY, int(result.verdict == "unsolvable")))
    # A limit may have stopped the search in the middle of a game.
    moves = list(found.moves or ())
    end = refereed(position, moves, found.engine, None if found.moves is None else found.best)
    seen = set(position.replay(moves)[:-1])
    while end.outcome == "playing" and end not in seen and len(seen) < LONGEST_GAME:
        seen.add(end)
        moves.append(next(iter(end.legal_moves())))
        end = end.play(moves[-1])
    if result.verdict == "unsolvable" and end.is_solved:
        raise AssertionError(f"{result.engine} calls {position.code} unsolvable, but {found.engine} wins it")
    if result.verdict == "unknown" and end.is_solved:
        result = replace(
            result, verdict="solvable", moves=position.plainest(moves), limit=None, engine=found.engine
        )
    elif result.verdict == "unknown" and found.floor:
        result = replace(result, verdict="unsolvable", limit=None, engine=found.engine)
    result = replace(result, nodes=result.nodes + found.nodes, seconds=limits.elapsed)
    return BestScore(
        **{field.name: getattr(result, field.name) for field in fields(Result)},
        best_score=end.scores[0],
        best_moves=position.plainest(moves),
        best_score_bound=position.score_at(found.floor),
        best_score_engine=found.engine,
        best_score_limit=found.limit,
    )
