"""The bundled puzzles."""

from generators.puzzle import Puzzle
from puzzles.calls import public
from puzzles.collection import certificates
from puzzles.position import GameName


@public
def collection(
    game: GameName | None = None, grade: str | None = None, *, method: str | None = None
) -> list[Puzzle]:
    """The bundled puzzles of one game and one grade, or of all: 20 of each, with nothing to compile.

    They are logic puzzles, and `method="luck"` gives those that are graded by luck instead.

    >>> len(opencards.collection(52, "hard"))
    20
    """
    return list(map(Puzzle.from_json, certificates(game, grade, "logic" if method is None else method)))
