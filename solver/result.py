"""What a search found, as data, JSON and words."""

from dataclasses import dataclass
from html import escape
from typing import Any

from puzzles.position import Json, Position
from puzzles.witness import Witness
from puzzles.words import counted
from solver.defaults import Verdict

FORMAT = 1
NO_WIN = "every way to play was ruled out"


@dataclass(frozen=True, repr=False)
class Result:
    """`moves` is empty unless the position is solvable. `shortest` is true only if that is proved."""

    position: Position
    verdict: Verdict
    moves: tuple[Any, ...]
    witness: Witness | None
    limit: str | None
    engine: str
    nodes: int
    seconds: float
    lower_bound: int | None = None

    @property
    def code(self) -> str:
        return self.position.code

    @property
    def shortest(self) -> bool:
        return self.verdict == "solvable" and self.lower_bound == len(self.moves)

    @property
    def reason(self) -> str | None:
        """Why the position is lost or undecided."""
        if self.verdict == "unknown":
            return f"the {self.limit} limit was reached"
        if self.verdict == "unsolvable":
            return self.position.explain(self.witness) if self.witness else NO_WIN
        return None

    @property
    def headline(self) -> str:
        """The verdict on one line."""
        if self.verdict != "solvable":
            return f"{self.verdict}: {self.reason}"
        words = f"solvable in {counted(len(self.moves), 'move')}"
        if self.shortest:
            return f"{words}, the fewest possible"
        if self.lower_bound is not None:
            return f"{words}; the fewest is at least {self.lower_bound} (the {self.limit} limit was reached)"
        return words

    @property
    def shown_moves(self) -> tuple[Any, ...]:
        """The play that the text goes through."""
        return self.moves

    def positions(self) -> list[Position]:
        """The start, and the position after each of those moves."""
        return self.position.replay(self.shown_moves)

    def steps(self) -> list[str]:
        """Each of those moves in words, numbered."""
        played = zip(self.positions(), self.shown_moves, strict=False)
        return [f"{number}. {before.describe(move)}" for number, (before, move) in enumerate(played, 1)]

    def to_json(self) -> Json:
        data = {
            "format": FORMAT,
            "code": self.code,
            "verdict": self.verdict,
            "moves": [move.to_json() for move in self.moves],
            "reason": self.reason,
            "witness": self.witness and self.witness.to_json(),
            "limit": self.limit,
            "engine": self.engine,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
        }
        if self.lower_bound is not None:
            data |= {"shortest": self.shortest, "lower_bound": self.lower_bound}
        return data

    def __str__(self) -> str:
        if self.verdict == "solvable":
            return "\n".join(self.steps()) or "already solved"
        return "\n".join([self.headline, *self.steps()])

    def _repr_html_(self) -> str:
        """For a notebook: a picture of each move, or of the cards that show the loss."""
        from puzzles.drawing.svg import as_svg

        played = zip(self.positions(), self.shown_moves, self.steps(), strict=False)
        shown = [(as_svg(before, move=move), step) for before, move, step in played]
        marked = self.witness.cells if self.witness else ()
        return "".join(
            f'<figure style="display:inline-block">{svg}<figcaption>{escape(words)}</figcaption></figure>'
            for svg, words in shown or [(as_svg(self.position, marked=marked), str(self))]
        )

    def __repr__(self) -> str:
        return f"<Result {self.verdict}, {len(self.moves)} moves, of {self.code}>"


@dataclass(frozen=True)
class Hint:
    """A move that keeps the win. There is none if the position is lost, undecided or already solved."""

    result: Result

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def move(self) -> Any | None:
        return self.result.moves[0] if self.result.moves else None

    def to_json(self) -> Json:
        data = self.result.to_json()
        kept = {key: data[key] for key in ("format", "code", "verdict", "reason", "witness")}
        return kept | {"move": self.move and self.move.to_json()}

    def __str__(self) -> str:
        return self.result.position.describe(self.move) if self.move else str(self.result)
