"""A certified puzzle, and its certificate as JSON. Nothing here needs compiled code."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from generators.certified import Certified, typed_key
from generators.request import VERSION, Request
from puzzles.errors import RecordError, quoted
from puzzles.notation import parse_code
from puzzles.position import Json

FORMAT = 1

# A certificate's figures, and the types that JSON may give them.
FIGURES: dict[str, tuple[type, ...]] = {
    "luck": (float,),
    "par": (int,),
    "sequences": (int,),
    "unique": (bool, type(None)),
    "first_moves": (int,),
    "winning_first_moves": (int,),
    "earliest_loss": (int,),
    "latest_loss": (int,),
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
            if typed_key(record, key, int) != known:
                raise RecordError(f"unknown {key} {quoted(record[key])}: the newest known is {known}")
        position = parse_code(typed_key(record, "code", str))
        asked, players = typed_key(record, "asked", dict), typed_key(record, "players", dict)
        request = Request.checked(
            position.game,
            typed_key(record, "grade", str),
            typed_key(record, "seed", int),
            typed_key(asked, "size", str, type(None)),
            typed_key(asked, "cards", int, type(None)),
            typed_key(asked, "unique", bool),
            position.options,
        )
        moves = typed_key(record, "moves", list)
        if not all(isinstance(move, Mapping) for move in moves):
            raise RecordError("a move is a JSON object")
        return cls(
            position,
            tuple(map(position.parse_move, moves)),
            players={name: typed_key(players, name, float, int) for name in PLAYERS},
            request=replace(request, date=typed_key(record, "date", str)) if "date" in record else request,
            index=typed_key(record, "index", int),
            **{name: typed_key(record, name, *types) for name, types in FIGURES.items()},
        )

    def _heading(self) -> str:
        return f"{self.date}. {self.summary}" if self.date else self.summary
