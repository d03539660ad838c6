"""A game as it was played: what `play` saves, `match` records and `replay` shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from opencards.inputs import name_of, naming, read_records
from puzzles.calls import public
from puzzles.errors import InputError, RecordError
from puzzles.language import say
from puzzles.notation import as_position, parse_code
from puzzles.position import Position
from puzzles.records import CODE, MOVES, Count, Record, value_in
from puzzles.seeds import SEEDS, Stream
from solver.players.roster import HUMAN as HUMAN
from solver.players.roster import choose_move, named_players
from solver.verification.report import Verification

KIND = "game"
# A file may hold only a plain name: FILE:NAME would run code of its choosing.
_PlayerName = Annotated[str, msgspec.Meta(pattern=r"\A\w+\Z")]


@dataclass
class Game(Record):
    """A game as it was played. `players` names who sits at each seat. `seed` fixes the bots' choices.

    A player may be given as a function, which is then known by its name.
    """

    FORMAT = 1
    DERIVED = ("kind", "outcome", "winners", "scores")

    start: Annotated[Position, CODE]
    players: tuple[_PlayerName, ...]
    seed: Count = 0
    moves: Annotated[list[Any], MOVES] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.start = as_position(self.start)
        self.players = tuple(
            each if isinstance(each, str) else named_players([each])[0] for each in self.players
        )
        if len(self.players) != self.start.players:
            raise RecordError(say("playing.seats", seats=self.start.players, count=len(self.players)))
        self.positions = self.start.replay(self.moves)

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return self.positions[-1]

    @property
    def mover(self) -> str:
        """The name of the player whose move it is."""
        return self.players[self.position.turn]

    def play(self, move: Any) -> None:
        """Make a move. An illegal one raises `IllegalMoveError`."""
        self.positions.append(self.position.play(move))
        self.moves.append(move)

    def undo(self) -> None:
        """Take back the last move."""
        self.positions.pop()
        self.moves.pop()

    def computer_move(self) -> Any:
        """The move that the computer player on turn chooses. It is not yet made."""
        seed = Stream((self.seed + len(self.moves)) % SEEDS).next()
        return choose_move(self.position, self.mover, seed)

    def seat(self, index: int) -> str:
        return say("playing.seat", number=index + 1, name=self.players[index])

    def step(self, index: int) -> str:
        """One move in words, numbered."""
        before = self.positions[index]
        text = before.describe(self.moves[index])
        if before.players > 1:
            text = say("words.placed", place=[self.seat(before.turn)], cause=text)
        return say("results.numbered", number=index + 1, text=text)

    @property
    def standing(self) -> str:
        """How the game stands, or has ended."""
        position = self.position
        score = position.score_in_words(position.scores[0])
        if position.players > 1:
            each = reduce(
                lambda first, last: say("playing.to", first=first, last=last), map(str, position.scores)
            )
            score = say("playing.scores", name=position.score_name, scores=each)
        winners = list(map(self.seat, position.winners))
        outcome = "draw" if position.outcome == "over" and not winners else position.outcome
        return say(f"playing.standing.{outcome}", score=score, winners=winners)

    @property
    def kind(self) -> str:
        return KIND

    @property
    def outcome(self) -> str:
        return self.position.outcome

    @property
    def winners(self) -> list[Count]:
        """Their seats, counted from 1."""
        return [winner + 1 for winner in self.position.winners]

    @property
    def scores(self) -> list[int]:
        return list(self.position.scores)

    @classmethod
    def from_json(cls, data: object, **given: Any) -> Self:
        """A saved game. A solution or a puzzle is read as a game too, by its position and its moves."""
        if not isinstance(data, Mapping) or data.get("kind") == KIND:
            return super().from_json(data, **given)
        start = parse_code(value_in(data, "code", str))
        moves = value_in(data, "best_moves" if data.get("best_moves") else "moves", list[dict[str, Any]])
        return cls(start, (HUMAN,) * start.players, 0, list(map(start.parse_move, moves)))


@public
def read_games(path: str | Path) -> list[Game]:
    """The games of a file. A solution or a puzzle is a game too: its position and its moves.

    >>> import json, pathlib
    >>> _ = pathlib.Path("win.json").write_text(json.dumps(opencards.solve("65:3R3G3B").to_json()))
    >>> [game.standing for game in opencards.read_games("win.json")]
    ['solved']
    """
    games = []
    for line, record in read_records(path):
        with naming(path, line):
            games.append(Game.from_json(record))
    if not games:
        raise RecordError(say("playing.no_game", path=name_of(path)))
    return games


def check_game(record: Mapping[str, Any]) -> Verification:
    try:
        actual = Game.from_json(record).to_json()
    except InputError as error:
        return Verification([str(error)])
    wrong = [
        f'the moves give "{key}": {actual[key]}' for key in Game.DERIVED if record.get(key) != actual[key]
    ]
    return Verification(wrong, checked_by="replay")
