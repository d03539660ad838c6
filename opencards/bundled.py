"""The bundled puzzles."""

from generators.puzzle import Puzzle
from puzzles.collection import certificates


def collection(game: int | None = None, grade: str | None = None) -> list[Puzzle]:
    """The bundled puzzles of one game and one grade, or of all: 20 of each, with nothing to compile."""
    return list(map(Puzzle.from_json, certificates(game, grade)))
