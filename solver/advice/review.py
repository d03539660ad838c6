"""The review of a solitaire that was played: the first move that lost, why, and what would have won."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from puzzles.errors import checked_language
from puzzles.language import Message, as_message, say, translated
from puzzles.position import Position
from puzzles.records import CODE, MOVES, NOT_IN_JSON, Record
from solver.advice.explanation import Explanation, in_one_text, numbered, why_lost
from solver.analysis.best_score import BestScore, with_best_score
from solver.backend import Question, backend_of
from solver.defaults import Verdict
from solver.limits import Limits
from solver.reasoning import Step
from solver.reasoning.steps import sentences
from solver.result import Result

LostBy = Literal["deal", "luck", "play"]


class Mistake(NamedTuple):
    """A `move`, from 1, that was worse than a `better` one by what the player could know."""

    move: int
    kind: str  # "threw_away", "lower_chance" or "lower_score"
    text: str
    better: Annotated[Any, MOVES]


@dataclass(frozen=True, repr=False)
class Review(Record):
    """What `review` found about `moves`, played from `position`. `verdict` is that of where they lead.

    `first_losing_move` counts from 1. It is None if the deal was lost at the start, or is not lost yet.
    `better` is a move in its place that keeps the win, and `explanation` says why the other one lost.

    With hidden cards, each move is judged by what the player could know, and `mistakes` lists those at fault.
    A game that is lost for certain is `lost_by` the "deal", by "luck" or by "play".
    """

    FORMAT = 1
    DERIVED = ("kind", "reason", "lost_position", "steps", "best_score", "best_score_proved")

    position: Annotated[Position, CODE]
    moves: Annotated[tuple[Any, ...], NOT_IN_JSON]
    verdict: Verdict  # It is "unknown" also if a limit hid the losing move.
    first_losing_move: int | None = None
    better: Annotated[Any, MOVES] = None
    explanation: Annotated[Explanation | None, NOT_IN_JSON] = None
    best: Annotated[BestScore | None, NOT_IN_JSON] = None  # This is the best play from the lost position.
    lost_by: LostBy | None = None
    mistakes: tuple[Mistake, ...] = ()
    moves_judged: int = 0  # The time limit may leave the later ones out.
    story: Annotated[str, NOT_IN_JSON] = ""  # How a game with hidden cards was lost, or that it was not.

    def left_out(self) -> Collection[str]:
        return () if self.story else ("lost_by", "mistakes", "moves_judged")

    @property
    def reached_limit(self) -> bool:
        """Whether a limit kept the review from its answer."""
        return self.moves_judged < len(self.moves) if self.story else self.verdict == "unknown"

    @property
    def kind(self) -> str:
        return "review"

    @property
    def code(self) -> str:
        return self.position.code

    @property
    def lost_position(self) -> str | None:
        """The code of the first position that was lost."""
        return self.explanation.code if self.explanation else None

    @property
    def best_score_proved(self) -> bool:
        """Whether no play from there does better than `best_score`."""
        return self.best.best_score_proved if self.best else self.verdict == "solvable"

    @property
    def best_score(self) -> int | None:
        """The best that was left once the game was lost."""
        if self.best:
            return self.best.best_score
        return self.position.perfect_score if self.verdict == "solvable" else None

    @property
    def steps(self) -> tuple[Step, ...]:
        """They speak of the board after the losing move."""
        return self.explanation.steps if self.explanation else ()

    @property
    def reason(self) -> Message:
        """Why the game was lost there, or what else the review found."""
        return sentences(*in_one_text(self.steps), self._conclusion())

    def _conclusion(self) -> Message:
        if self.story:
            return as_message(self.story)
        if self.explanation is None:
            won = self.position.replay(self.moves)[-1].is_solved
            return say("advice.review.won" if won else f"advice.review.{self.verdict}")
        if self.explanation.search:
            return say("advice.search.unsolvable", reason=self.explanation.search.reason)
        return self.explanation.conclusion

    def remarks(self) -> list[Message]:
        """The conclusion and, with hidden cards, each mistake."""
        lines = [self._conclusion(), *(as_message(mistake.text) for mistake in self.mistakes)]
        if self.story and self.reached_limit:
            lines.append(say("advice.review.cut_short", count=self.moves_judged))
        elif self.story and self.moves and not self.mistakes:
            lines.append(say("advice.review.no_mistake"))
        return lines

    def as_text(self, lang: str = "en") -> str:
        """In "en" or "ru"."""
        opening, ending = [], self.remarks()
        if self.first_losing_move and not self.story:
            *earlier, move = self.moves[: self.first_losing_move]
            before = self.position.replay(earlier)[-1]
            opening = [say("advice.review.move", number=self.first_losing_move, move=before.describe(move))]
            ending.append(say("advice.review.better", move=before.describe(self.better)))
        elif self.explanation:
            opening = [say("advice.review.lost_deal")]
        if self.best:
            key = "best" if self.best.best_score_proved else "best_found"
            ending.append(
                say(f"advice.review.{key}", score=self.position.score_in_words(self.best.best_score))
            )
        lines = [*opening, *numbered(self.steps, checked_language(lang)), *ending]
        return "\n".join(translated(line, lang) for line in lines)

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Review {self.verdict}, first losing move {self.first_losing_move}, of {self.code}>"


def review_moves(start: Position, moves: Sequence[Any], limits: Limits) -> Review:
    """Each question to the solver gets a share of the time that is left."""
    played, positions = tuple(moves), start.replay(moves)

    @cache
    def solved(index: int) -> Result:
        return backend_of(start).solve(positions[index], Question(), limits.share(0.25))

    if solved(len(played)).verdict != "unsolvable":
        return Review(start, played, solved(len(played)).verdict)
    # A game that is lost stays lost.
    first = bisect_left(range(len(played)), True, key=lambda index: solved(index).verdict == "unsolvable")
    if first and solved(first - 1).verdict != "solvable":
        return Review(start, played, "unknown")
    better = solved(first - 1).moves[0] if first else None
    explanation = why_lost(solved(first), limits.share(0.3))
    best = with_best_score(solved(first), limits)
    return Review(start, played, "unsolvable", first or None, better, explanation, best)
