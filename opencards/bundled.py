"""The bundled puzzles."""

from generators.puzzle import Puzzle
from puzzles.calls import public
from puzzles.collection import certificates
from puzzles.position import GameName


@public
def collection(
    game: GameName | None = None, grade: str | None = None, *, method: str = "luck"
) -> list[Puzzle]:
    """The bundled puzzles of one game and one grade, or of all: 20 of each, with nothing to compile.

    `method="logic"` gives the logic puzzles instead.

    >>> len(opencards.collection(52, "hard"))
    20
    """
    return list(map(Puzzle.from_json, certificates(game, grade, method)))
