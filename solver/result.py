"""What a search found, as data, JSON and words."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from html import escape
from typing import Annotated, Any, ClassVar, Literal

from puzzles.board import CELL_NAMES, Cell, parse_cell
from puzzles.errors import checked_language
from puzzles.language import say, translated
from puzzles.position import Move, Position
from puzzles.records import (
    CELL,
    CODE,
    INLINE,
    MOVES,
    NOT_IN_JSON,
    OPTIONAL,
    Amount,
    Count,
    Key,
    Record,
    move_json,
)
from puzzles.witness import Witness
from solver.defaults import Verdict
from solver.reasoning.steps import Mark, Step

NO_WIN = say("results.no_win")
WHERE, WHY, MOVE = 1, 2, 3  # These are the levels of a hint.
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
            return self.position.explain(self.witness) if self.witness else NO_WIN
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
        if self.engine == "reference" and (cause := position.why_by_reference()):
            notes.append(say("solver.by_reference", game=position.game, cause=cause))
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
    """A move that keeps the win. There is none if the position is lost, undecided or already solved.

    With a `level` it gives away only so much: 1 is where to look, 2 is why, and 3 is the move. Levels 1 and 2
    speak of one step, whose number is `step`, out of `all_steps`.
    """

    FORMAT = 1
    DERIVED: ClassVar[tuple[str, ...]] = (
        *("code", "verdict", "reason", "witness", "move"),
        *("step_count", "text", "cells", "marks", "steps"),
    )

    result: Annotated[Result, NOT_IN_JSON]
    _: KW_ONLY
    choice: Annotated[Any, NOT_IN_JSON] = None  # This is the move, if it is not the first of the result's.
    level: int | None = None
    step: int = 1
    all_steps: Annotated[tuple[Step, ...], NOT_IN_JSON] = ()

    def left_out(self) -> Collection[str]:
        return () if self.level else ("level", "step", "step_count", "text", "cells", "marks", "steps")

    @property
    def code(self) -> str:
        return self.result.code

    @property
    def verdict(self) -> Verdict:
        """That of the position."""
        return self.result.verdict

    @property
    def reason(self) -> str | None:
        return self.result.reason

    @property
    def witness(self) -> Witness | None:
        return self.result.witness

    @property
    def move(self) -> Annotated[Any, MOVES]:
        """The move to play. It is None at levels 1 and 2."""
        if self.level:
            return self.choice if self.level == MOVE else None
        return self.result.moves[0] if self.result.moves else None

    @property
    def has_move(self) -> bool:
        """Whether there is a move to give, even if this hint keeps it back."""
        return self.choice is not None or self.move is not None

    @property
    def step_count(self) -> int:
        """How many steps lead to the move."""
        return len(self.all_steps)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps that this level gives away: none, the one asked for, or all."""
        return self.all_steps if self.level == MOVE else (self._shown,) if self.level == WHY else ()

    @property
    def text(self) -> str:
        """The hint in a sentence or two."""
        result = self.result
        if not self.level:
            ending = say("results.solved") if result.verdict == "solvable" else result.headline
            return ending if self.move is None else result.position.describe(self.move)
        if self.move is not None:
            return say("advice.move.given", move=result.position.describe(self.move))
        return self._shown.look if self.level == WHERE else self._shown.text

    @property
    def cells(self) -> Annotated[tuple[Cell, ...], CELL]:
        """The cells to point at. At level 1 they are at most four."""
        if self.move is not None or not self.level:
            return () if self.move is None else cells_named(self.move)
        return self._shown.focus if self.level == WHERE else self._shown.cells

    @property
    def marks(self) -> tuple[Mark, ...]:
        """What the step shows, at level 2, as pencil marks."""
        return self._shown.marks if self.level == WHY else ()

    @property
    def _shown(self) -> Step:
        return self.all_steps[-1 if self.level == MOVE else self.step - 1]

    def __str__(self) -> str:
        return self.as_text()

    def as_text(self, lang: str = "en") -> str:
        """In "en" or "ru". Where there are several steps, it says which one this is."""
        text = self.text
        if self.level in (WHERE, WHY) and self.step_count > 1:
            text = say("advice.step", text=text, step=self.step, count=self.step_count)
        return translated(text, checked_language(lang))


def cells_named(move: Move) -> tuple[Cell, ...]:
    """In the order in which the move's JSON names them."""

    def names(data: Any) -> Iterator[str]:
        if isinstance(data, dict | list):
            for each in data.values() if isinstance(data, dict) else data:
                yield from names(each)
        elif data in CELL_NAMES:
            yield data

    return tuple(map(parse_cell, dict.fromkeys(names(move_json(move)))))
