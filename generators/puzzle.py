"""A certified puzzle, and its certificate as JSON. Nothing here needs compiled code."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from generators.request import VERSION, Request
from puzzles.drawing.text import as_text
from puzzles.errors import RecordError, quoted
from puzzles.notation import parse_code
from puzzles.position import Json, Position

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
class Puzzle:
    """The figures are those of `analyse`. `players` has each player model's chance of winning."""

    position: Position
    moves: tuple[Any, ...]  # a shortest win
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
    def code(self) -> str:
        return self.position.code

    @property
    def game(self) -> int:
        return self.position.game

    @property
    def grade(self) -> str:
        return self.request.grade

    @property
    def date(self) -> str | None:
        """YYYY-MM-DD, for a daily puzzle."""
        return self.request.date

    @property
    def steps(self) -> list[str]:
        """The solution in words, a move at a time."""
        positions = self.position.replay(self.moves)
        return [before.describe(move) for before, move in zip(positions, self.moves, strict=False)]

    @property
    def summary(self) -> str:
        """What a player may know beforehand."""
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
            if _field(record, key, int) != known:
                raise RecordError(f"unknown {key} {quoted(record[key])}: the newest known is {known}")
        position = parse_code(_field(record, "code", str))
        asked, players = _field(record, "asked", dict), _field(record, "players", dict)
        request = Request.checked(
            position.game,
            _field(record, "grade", str),
            _field(record, "seed", int),
            _field(asked, "size", str, type(None)),
            _field(asked, "cards", int, type(None)),
            _field(asked, "unique", bool),
            position.options,
        )
        moves = _field(record, "moves", list)
        if not all(isinstance(move, Mapping) for move in moves):
            raise RecordError("a move is a JSON object")
        return cls(
            position,
            tuple(map(position.parse_move, moves)),
            players={name: _field(players, name, float, int) for name in PLAYERS},
            request=replace(request, date=_field(record, "date", str)) if "date" in record else request,
            index=_field(record, "index", int),
            **{name: _field(record, name, *types) for name, types in FIGURES.items()},
        )

    def as_text(self, *, solution: bool = False, colour: bool = False) -> str:
        """A position file: all but the board is in comments."""
        heading = f"{self.date}. {self.summary}" if self.date else self.summary
        lines = [f"# {heading}", f"# {self.code}", as_text(self.position, colour=colour)]
        if solution:
            lines += ["# Solution", *(f"# {n}. {step}" for n, step in enumerate(self.steps, 1))]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Puzzle {self.grade} {self.code}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def _field(record: Mapping[str, Any], key: str, *types: type) -> Any:
    if key not in record:
        raise RecordError(f'the certificate has no "{key}"')
    if type(record[key]) not in types:
        raise RecordError(f'"{key}" cannot be {quoted(record[key])}')
    return record[key]
