"""What was proved about a game for two, as data, JSON and words."""

from dataclasses import dataclass, field
from typing import Annotated

from puzzles.games.duels.referee import Duel, Step
from puzzles.language import say, translated
from puzzles.records import MOVES, NOT_IN_JSON, Count
from solver.result import Hint, Result


@dataclass(frozen=True, repr=False)
class DuelResult(Result):
    """Moves are counted for one side, and `moves` is best play by both.

    `position` is the one `asked` about, except that unknown decoys which the line captures are named in it.
    """

    DERIVED = (*Result.DERIVED, "code")

    asked: Annotated[Duel, NOT_IN_JSON] = field(kw_only=True)
    within: int | None = None
    looked_ahead: Count = 0  # every line of so many moves is accounted for
    wins_in: int | None = None
    loses_in: int | None = None
    gain: int | None = None  # game 48

    @property
    def code(self) -> str:
        return self.asked.code

    @property
    def shortest(self) -> bool:
        return self.wins_in is not None

    @property
    def reason(self) -> str | None:
        if self.verdict == "solvable":
            return None
        sides = {"mover": self.asked.mover, "other": 1 - self.asked.mover}
        if self.asked.outcome != "playing":
            return (
                say("duels.result.over", side=sides["other"])
                if self.asked.winners
                else say("duels.result.draw")
            )
        if self.loses_in is not None:
            return say("duels.result.loses", count=self.loses_in, **sides)
        proved = say("duels.result.no_win", count=self.looked_ahead, side=self.asked.mover)
        if self.verdict == "unsolvable":
            return proved
        if not self.looked_ahead:
            return super().reason
        if self.limit == "work" and self.within is None:
            return say("duels.result.look_further", proved=proved)
        return say("duels.result.then", proved=proved, limit=super().reason)

    @property
    def headline(self) -> str:
        side = self.asked.mover
        if self.verdict != "solvable":
            return super().headline
        if self.gain is not None:
            key = "gains" if self.gain > 0 else "gives_up" if self.gain else "holds"
            return say(f"duels.result.{key}", side=side, gain=abs(self.gain), count=self.looked_ahead)
        if not self.wins_in:
            return say("duels.result.over", side=side)
        words = say("duels.result.wins", side=side, count=self.wins_in)
        return words if self.position == self.asked else say("duels.result.either_king", win=words)

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.steps()])

    def __repr__(self) -> str:
        return f"<Result {self.headline}, of {self.code}>"


@dataclass(frozen=True)
class DuelHint(Hint):
    """The first move of a proved win, or else the computer's choice. Only a finished game has none."""

    DERIVED = (*Hint.DERIVED, "wins_in", "loses_in")

    result: Annotated[DuelResult, NOT_IN_JSON]
    choice: Annotated[Step | None, NOT_IN_JSON] = None

    @property
    def move(self) -> Annotated[Step | None, MOVES]:
        return self.choice

    @property
    def reason(self) -> str:
        """What the move rests on."""
        result = self.result
        if result.wins_in:
            return say("duels.result.wins_in", count=result.wins_in)
        if self.choice is None:
            return result.reason or result.headline
        return (
            say("duels.result.choice_lost", reason=result.reason)
            if result.loses_in
            else say("duels.result.choice")
        )

    @property
    def wins_in(self) -> int | None:
        return self.result.wins_in

    @property
    def loses_in(self) -> int | None:
        return self.result.loses_in

    def as_text(self, lang: str = "en") -> str:
        move = self.choice and self.result.asked.describe(self.choice)
        return translated(
            say("duels.result.hint", move=move, reason=self.reason) if move else self.reason, lang
        )
