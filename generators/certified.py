"""What the puzzles of every game share: how they are shown."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from puzzles.drawing.text import as_text
from puzzles.position import Position


@dataclass(frozen=True, repr=False)
class Certified(ABC):
    position: Position
    moves: tuple[Any, ...]

    @property
    def code(self) -> str:
        return self.position.code

    @property
    def game(self) -> int:
        return self.position.game

    @property
    @abstractmethod
    def grade(self) -> str: ...

    @property
    @abstractmethod
    def summary(self) -> str:
        """What a player may know beforehand."""

    @property
    def steps(self) -> list[str]:
        """The solution in words, a move at a time."""
        positions = self._start_of_solution().replay(self.moves)
        return [before.describe(move) for before, move in zip(positions, self.moves, strict=False)]

    def _start_of_solution(self) -> Position:
        return self.position

    def _heading(self) -> str:
        return self.summary

    def as_text(self, *, solution: bool = False, colour: bool = False) -> str:
        """A position file: all but the board is in comments."""
        lines = [f"# {self._heading()}", f"# {self.code}", as_text(self.position, colour=colour)]
        if solution:
            lines += ["# Solution", *(f"# {n}. {step}" for n, step in enumerate(self.steps, 1))]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Puzzle {self.grade} {self.code}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
