"""A game as it was played: what `play` saves, `match` records and `replay` shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

from opencards.inputs import name_of, naming, read_records
from puzzles.calls import public
from puzzles.errors import InputError, RecordError
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Json, Position
from puzzles.records import COUNT, INTEGER, TEXT, Shape, check_fields, field_in, list_of, move_json
from puzzles.seeds import SEEDS, Stream
from solver.players.roster import HUMAN as HUMAN
from solver.players.roster import choose_move, named_players
from solver.verification.fields import position_in, read_moves
from solver.verification.report import Verification

FORMAT = 1
KIND = "game"

_NAME = Shape(say("playing.a_name"), lambda value: TEXT.fits(value) and bool(re.fullmatch(r"\w+", value)))
_SEED = Shape(COUNT.words, lambda value: COUNT.fits(value) and value < SEEDS)
_RESULT_FIELDS = {"outcome": TEXT, "winners": list_of(COUNT), "scores": list_of(INTEGER)}


@dataclass
class Game:
    """A game as it was played. `players` names who sits at each seat. `seed` fixes the bots' choices.

    A player may be given as a function, which is then known by its name.
    """

    start: Position
    players: tuple[str, ...]
    seed: int = 0
    moves: list[Any] = field(default_factory=list)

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
        return self.positions[-1]

    @property
    def mover(self) -> str:
        return self.players[self.position.turn]

    def play(self, move: Any) -> None:
        self.positions.append(self.position.play(move))
        self.moves.append(move)

    def undo(self) -> None:
        self.positions.pop()
        self.moves.pop()

    def computer_move(self) -> Any:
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

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "kind": KIND,
            "code": self.start.code,
            "players": list(self.players),
            "seed": self.seed,
            "moves": [move_json(move) for move in self.moves],
            **self._result(),
        }

    def _result(self) -> Json:
        position = self.position
        winners = [winner + 1 for winner in position.winners]
        return {"outcome": position.outcome, "winners": winners, "scores": list(position.scores)}

    @classmethod
    def from_json(cls, record: Any) -> "Game":
        if not isinstance(record, Mapping):
            raise RecordError(say("playing.no_record"))
        start = position_in(record, FORMAT)
        if record.get("kind") != KIND:  # a solution or a puzzle
            moves = read_moves(start, record.get("best_moves") or record.get("moves"))
            return cls(start, (HUMAN,) * start.players, 0, moves)
        check_fields(record, _RESULT_FIELDS)
        players, seed = field_in(record, "players", list_of(_NAME)), field_in(record, "seed", _SEED)
        return cls(start, tuple(players), seed, read_moves(start, record.get("moves")))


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
        actual = Game.from_json(record)._result()
    except InputError as error:
        return Verification([str(error)])
    wrong = [f'the moves give "{key}": {value}' for key, value in actual.items() if record.get(key) != value]
    return Verification(wrong, checked_by="replay")
