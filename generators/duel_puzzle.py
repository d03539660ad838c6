"""A certified puzzle of a game for two, and its certificate as JSON."""

from dataclasses import dataclass

from generators.duel_request import VERSION, DuelRequest
from puzzles.drawing.text import as_text
from puzzles.duels.duel import SIDES, Duel, Step
from puzzles.position import Json
from puzzles.words import counted
from solver.duels.decoys import hardest_case

FORMAT = 1


@dataclass(frozen=True, repr=False)
class DuelPuzzle:
    """Exactly one first move wins in `length` moves or, in game 48, gains `gain` in so many."""

    position: Duel
    moves: tuple[Step, ...]  # best play by both sides
    gain: int | None
    first_moves: int
    request: DuelRequest
    index: int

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
    def length(self) -> int:
        """In moves of one side."""
        return self.request.length

    @property
    def wins_in(self) -> int | None:
        return self.length if self.gain is None else None

    @property
    def steps(self) -> list[str]:
        """The solution in words, a turn at a time."""
        positions = hardest_case(self.position, self.moves).replay(self.moves)
        return [before.describe(move) for before, move in zip(positions, self.moves, strict=False)]

    @property
    def summary(self) -> str:
        """What a player may know beforehand."""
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

    def as_text(self, *, solution: bool = False, colour: bool = False) -> str:
        """A position file: all but the board is in comments."""
        lines = [f"# {self.summary}", f"# {self.code}", as_text(self.position, colour=colour)]
        if solution:
            lines += ["# Solution", *(f"# {n}. {step}" for n, step in enumerate(self.steps, 1))]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Puzzle {self.grade} {self.code}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
