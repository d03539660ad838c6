"""A certified puzzle of a game for two, and its certificate as JSON."""

from dataclasses import dataclass

from generators.certified import Certified
from generators.duel_request import VERSION, DuelRequest
from puzzles.games.duel import SIDES, Duel, Step
from puzzles.position import Json
from puzzles.words import counted
from solver.games.duels.decoys import hardest_case

FORMAT = 1


@dataclass(frozen=True, repr=False)
class DuelPuzzle(Certified):
    """Exactly one first move wins in `length` moves or, in game 48, gains `gain` in so many."""

    position: Duel
    moves: tuple[Step, ...]  # best play by both sides
    gain: int | None
    first_moves: int
    request: DuelRequest
    index: int

    @property
    def grade(self) -> str:
        return self.request.grade

    @property
    def length(self) -> int:
        """In moves of one side."""
        return self.request.length

    @property
    def wins_in(self) -> int | None:
        return self.length if self.gain is None else None

    def _start_of_solution(self) -> Duel:
        return hardest_case(self.position, self.moves)

    @property
    def summary(self) -> str:
        aim = "win" if self.gain is None else f"gain {self.gain}"
        side = SIDES[self.position.mover]
        return f"Game {self.game}, {self.grade}: {side} to move and {aim} in {counted(self.length, 'move')}"

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "game": self.game,
            "grade": self.grade,
            "code": self.code,
            "length": self.length,
            "wins_in": self.wins_in,
            "gain": self.gain,
            "first_moves": self.first_moves,
            "winning_first_moves": 1,
            "moves": [move.to_json() for move in self.moves],
            "generator": VERSION,
            "seed": self.request.seed,
            "index": self.index,
            "start": self.request.start,
        }
