"""What a search found, as data, JSON and words."""

from dataclasses import dataclass
from html import escape
from typing import Any

from puzzles.errors import checked_language
from puzzles.language import say, translated
from puzzles.position import Json, Position
from puzzles.witness import Witness
from solver.defaults import Verdict

FORMAT = 1
ANY_ORDER = "any-order"  # the engine that proves a loss whatever the unknown cards are
NO_WIN = say("results.no_win")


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
            return say("results.limit", limit=self.limit)
        if self.verdict == "unsolvable":
            if self.witness:
                return self.position.explain(self.witness)
            return say("results.no_win_in_any_order") if self.engine == ANY_ORDER else NO_WIN
        return None

    @property
    def headline(self) -> str:
        """The verdict on one line."""
        if self.verdict != "solvable":
            return say("results.undecided", verdict=self.verdict, reason=self.reason)
        words = say("results.solvable", count=len(self.moves))
        if self.shortest:
            return say("results.fewest", win=words)
        if self.lower_bound is not None:
            return say(
                "results.at_least",
                win=words,
                count=self.lower_bound,
                limit=say("results.limit", limit=self.limit),
            )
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
        return [
            say("results.numbered", number=number, text=before.describe(move))
            for number, (before, move) in enumerate(played, 1)
        ]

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

    @property
    def has_move(self) -> bool:
        """Whether there is a move to give, even if this hint keeps it back."""
        return self.move is not None

    def to_json(self, lang: str = "en") -> Json:
        """`lang` is that of a staged hint's text."""
        data = self.result.to_json()
        kept = {key: data[key] for key in ("format", "code", "verdict", "reason", "witness")}
        return kept | {"move": self.move and self.move.to_json()}

    def __str__(self) -> str:
        return self.as_text()

    def as_text(self, lang: str = "en") -> str:
        """In "en" or "ru"."""
        result = self.result
        ending = say("results.solved") if result.verdict == "solvable" else result.headline
        return translated(
            result.position.describe(self.move) if self.move else ending, checked_language(lang)
        )
