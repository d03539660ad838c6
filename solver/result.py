"""What a search found, as data, JSON and words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Annotated, Any, ClassVar, Literal

from puzzles.errors import checked_language
from puzzles.language import say, translated
from puzzles.position import Position
from puzzles.records import CODE, INLINE, MOVES, NOT_IN_JSON, OPTIONAL, Amount, Count, Key, Record
from puzzles.witness import Witness
from solver.defaults import Verdict

ANY_ORDER = "any-order"  # This engine proves a loss whatever the unknown cards are.
NO_WIN = say("results.no_win")
LIMIT = Key(holds=Literal["time", "memory", "work", "size", "depth"])


@dataclass(frozen=True, repr=False)
class Result(Record):
    """What `solve` found about `position`.

    `verdict` is "solvable", "unsolvable" or "unknown". `moves` is a win, or empty. `witness` is a reason for
    a loss that can be seen on the board, if there is one. `limit` names what stopped the search, and `engine`
    did the work, in `nodes` steps and so many `seconds`. No win has fewer moves than `lower_bound`.
    """

    FORMAT = 1
    DERIVED: ClassVar[tuple[str, ...]] = ("reason", "shortest")

    position: Annotated[Position, CODE]
    verdict: Verdict
    moves: Annotated[tuple[Any, ...], MOVES]
    witness: Witness | None
    limit: Annotated[str | None, LIMIT]
    engine: str
    nodes: Count
    seconds: Annotated[float, Key(holds=Amount, write=partial(round, ndigits=6))]
    lower_bound: Annotated[Count | None, OPTIONAL] = None
    # Whether each of the position's `stricter_readings` is won too; None if a limit stopped the check.
    also: Annotated[Mapping[str, bool | None], INLINE] = field(default_factory=dict, kw_only=True, hash=False)

    def left_out(self) -> Collection[str]:
        return ("shortest",) if self.lower_bound is None else ()

    @property
    def wins_with_last_card(self) -> bool | None:
        """Whether a solvable open game 52 is also won if play stops with the last card of the stock."""
        return self.also.get("wins_with_last_card")

    @property
    def code(self) -> str:
        """The position on one line."""
        return self.position.code

    @property
    def shortest(self) -> bool:
        """Whether it is proved that no win has fewer moves."""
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
        # This is the play that the text goes through.
        return self.moves

    def positions(self) -> list[Position]:
        """The start, and the position after each move of the win, or of the best play."""
        return self.position.replay(self.shown_moves)

    def steps(self) -> list[str]:
        """Each of those moves in words, numbered."""
        played = zip(self.positions(), self.shown_moves, strict=False)
        return [
            say("results.numbered", number=number, text=before.describe(move))
            for number, (before, move) in enumerate(played, 1)
        ]

    def _other_readings(self) -> list[str]:
        # These are the keys of messages. A reading that is the position's own needs none.
        answers, readings = {True: "yes", False: "no", None: "unknown"}, self.position.stricter_readings()
        return [
            f"results.{key}.{answers[wins]}"
            for key, wins in self.also.items()
            if readings[key] != self.position
        ]

    @property
    def summary(self) -> str:
        # This is a line of a batch.
        line = self.headline
        for key in self._other_readings() if self.also else ():
            line = say(f"{key}_briefly", verdict=line)
        return line

    def notes(self) -> list[str]:
        # These sentences say under which rules the verdict holds, and what it takes the player to know.
        position = self.position
        notes: list[str] = list(map(say, self._other_readings()))
        if self.verdict == "unknown" or position.players > 1 or position.has_unknown_cards:
            return notes
        if position.IS_CLOSED:
            notes.append(say("results.knows_cards"))
        elif position.piles.get("stock"):
            notes.append(say("results.knows_stock"))
        return notes

    def __str__(self) -> str:
        lines = self.steps() if self.verdict == "solvable" else [self.headline, *self.steps()]
        return "\n".join([*lines, *self.notes()]) if lines else "already solved"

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
class Hint(Record):
    """A move that keeps the win. There is none if the position is lost, undecided or already solved."""

    FORMAT = 1
    DERIVED: ClassVar[tuple[str, ...]] = ("code", "verdict", "reason", "witness", "move")

    result: Annotated[Result, NOT_IN_JSON]

    @property
    def code(self) -> str:
        return self.result.code

    @property
    def reason(self) -> str | None:
        return self.result.reason

    @property
    def witness(self) -> Witness | None:
        return self.result.witness

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def move(self) -> Annotated[Any, MOVES]:
        return self.result.moves[0] if self.result.moves else None

    @property
    def has_move(self) -> bool:
        """Whether there is a move to give, even if this hint keeps it back."""
        return self.move is not None

    def __str__(self) -> str:
        return self.as_text()

    def as_text(self, lang: str = "en") -> str:
        """In "en" or "ru"."""
        result = self.result
        ending = say("results.solved") if result.verdict == "solvable" else result.headline
        return translated(
            result.position.describe(self.move) if self.move else ending, checked_language(lang)
        )
