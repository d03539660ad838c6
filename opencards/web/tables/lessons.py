"""A game's lesson: its examples, as the referee plays them."""

from opencards.web.games.host import Example
from opencards.web.games.lookup import HOSTS
from opencards.web.tables.setup import kind_numbered
from opencards.web.tables.state import picture_of, step_of
from puzzles.errors import IllegalMoveError
from puzzles.notation import parse_code
from puzzles.position import Json


def lesson_of(game: int) -> list[Json]:
    examples = HOSTS.of(kind_numbered(game)).EXAMPLES
    return [{"name": name, **_played(example)} for name, example in examples.items()]


def _played(example: Example) -> Json:
    """`after` is null if the move is refused."""
    before = parse_code(example.code)
    move = before.parse_move(example.move)
    size = dict(zip(("files", "ranks"), example.size, strict=True)) if example.size else {}
    try:
        after = before.play(move)
    except IllegalMoveError:
        after = None
    pictures = {"before": picture_of(before) | size, "after": after and picture_of(after) | size}
    return {"step": step_of(before, move, after), **pictures}
