"""A certified puzzle, and its certificate as JSON. Nothing here needs compiled code."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from generators.certified import Certified
from generators.request import VERSION, Request
from puzzles.errors import RecordError, quoted
from puzzles.notation import parse_code
from puzzles.position import Json
from puzzles.records import AMOUNT, FLAG, INTEGER, OBJECT, TEXT, Shape, field_in, list_of, or_null

FORMAT = 1

# A certificate's figures, and the types that JSON may give them.
FIGURES: dict[str, Shape] = {
    "luck": AMOUNT,
    "par": INTEGER,
    "sequences": INTEGER,
    "unique": or_null(FLAG),
    "first_moves": INTEGER,
    "winning_first_moves": INTEGER,
    "earliest_loss": INTEGER,
    "latest_loss": INTEGER,
}
PLAYERS = ("greedy", "careful", "lookahead2", "lookahead3")


@dataclass(frozen=True, repr=False)
class Puzzle(Certified):
    """`moves` is a shortest win. The figures are those of `analyse`; `players` has each model's chance."""

    luck: float
    par: int
    sequences: int
    unique: bool | None  # game 65 only
    first_moves: int
    winning_first_moves: int
    earliest_loss: int
    latest_loss: int
    players: Mapping[str, float]
    request: Request
    index: int

    def __hash__(self) -> int:
        return hash((self.request, self.index))

    @property
    def grade(self) -> str:
        return self.request.grade

    @property
    def date(self) -> str | None:
        """YYYY-MM-DD, for a daily puzzle."""
        return self.request.date

    @property
    def summary(self) -> str:
        unique = ", one solution" if self.unique else ""
        return f"Game {self.game}, {self.grade}: can be won in {self.par} moves{unique}"

    def to_json(self) -> Json:
        request = self.request
        return {
            "format": FORMAT,
            **({"date": self.date} if self.date else {}),
            "game": self.game,
            "grade": self.grade,
            "code": self.code,
            "exact": True,
            **{name: getattr(self, name) for name in FIGURES},
            "players": dict(self.players),
            "moves": [move.to_json() for move in self.moves],
            "generator": VERSION,
            "seed": request.seed,
            "index": self.index,
            "asked": {"size": request.size, "cards": request.cards, "unique": request.unique},
        }

    @classmethod
    def from_json(cls, record: Any) -> Self:
        """The puzzle that a certificate describes. Only its form is checked: `verify` checks its claims."""
        if not isinstance(record, Mapping):
            raise RecordError("a certificate is a JSON object")
        for key, known in (("format", FORMAT), ("generator", VERSION)):
            if field_in(record, key, INTEGER) != known:
                raise RecordError(f"unknown {key} {quoted(record[key])}: the newest known is {known}")
        position = parse_code(field_in(record, "code", TEXT))
        asked, players = field_in(record, "asked", OBJECT), field_in(record, "players", OBJECT)
        request = Request.checked(
            position.game,
            field_in(record, "grade", TEXT),
            field_in(record, "seed", INTEGER),
            field_in(asked, "size", or_null(TEXT)),
            field_in(asked, "cards", or_null(INTEGER)),
            field_in(asked, "unique", FLAG),
            position.options,
        )
        moves = field_in(record, "moves", list_of(OBJECT))
        return cls(
            position,
            tuple(map(position.parse_move, moves)),
            players={name: field_in(players, name, AMOUNT) for name in PLAYERS},
            request=replace(request, date=field_in(record, "date", TEXT)) if "date" in record else request,
            index=field_in(record, "index", INTEGER),
            **{name: field_in(record, name, shape) for name, shape in FIGURES.items()},
        )

    def _heading(self) -> str:
        return f"{self.date}. {self.summary}" if self.date else self.summary
