"""What was proved about a game for two, as data, JSON and words."""

from dataclasses import dataclass, field

from puzzles.games.duel import SIDES, Duel, Step
from puzzles.position import Json
from puzzles.words import counted
from solver.result import Hint, Result


def gain_in_words(gain: int, moves: int) -> str:
    change = f"gains {gain}" if gain > 0 else f"gives up no more than {-gain}" if gain else "loses no ground"
    return f"{change} in {counted(moves, 'move')}"


@dataclass(frozen=True, repr=False)
class DuelResult(Result):
    """Moves are counted for one side, and `moves` is best play by both.

    `position` is the one `asked` about, except that unknown decoys which the line captures are named in it.
    """

    asked: Duel = field(kw_only=True)
    within: int | None = None
    looked_ahead: int = 0  # every line of so many moves is accounted for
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
        mover, other = SIDES[self.asked.mover], SIDES[1 - self.asked.mover]
        if self.asked.outcome != "playing":
            return f"the game is over: {f'{other} has won' if self.asked.winners else 'it is a draw'}"
        if self.loses_in is not None:
            return f"{other} wins in {counted(self.loses_in, 'move')}, whatever {mover} does"
        proved = f"{mover} cannot force a win within {counted(self.looked_ahead, 'move')}"
        if self.verdict == "unsolvable":
            return proved
        if not self.looked_ahead:
            return f"the {self.limit} limit was reached"
        if self.limit == "work" and self.within is None:
            return f"{proved}; set 'within' to look further"
        return f"{proved}; then the {self.limit} limit was reached"

    @property
    def headline(self) -> str:
        mover = SIDES[self.asked.mover]
        if self.verdict != "solvable":
            return f"{self.verdict}: {self.reason}"
        if self.gain is not None:
            return f"with best play {mover} {gain_in_words(self.gain, self.looked_ahead)}"
        if not self.wins_in:
            return f"the game is over: {mover} has won"
        words = f"{mover} wins in {counted(self.wins_in, 'move')}"
        if self.position != self.asked:
            words += ", whichever card is the king; this line meets the decoy first"
        return words

    def to_json(self) -> Json:
        keys = ("wins_in", "loses_in", "gain", "within", "looked_ahead")
        return super().to_json() | {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.steps()])

    def __repr__(self) -> str:
        return f"<Result {self.headline}, of {self.code}>"


@dataclass(frozen=True)
class DuelHint(Hint):
    """The first move of a proved win, or else the computer's choice. Only a finished game has none."""

    result: DuelResult
    choice: Step | None = None

    @property
    def move(self) -> Step | None:
        return self.choice

    @property
    def reason(self) -> str:
        """What the move rests on."""
        result = self.result
        if result.wins_in:
            return f"wins in {counted(result.wins_in, 'move')}"
        if self.choice is None:
            return result.reason or result.headline
        return f"the computer's choice; {result.reason}" if result.loses_in else "the computer's choice"

    def to_json(self) -> Json:
        proved = {"wins_in": self.result.wins_in, "loses_in": self.result.loses_in}
        return super().to_json() | {"reason": self.reason} | proved

    def __str__(self) -> str:
        return f"{self.result.asked.describe(self.choice)} ({self.reason})" if self.choice else self.reason
