"""A game's lesson: its examples, as the referee plays them."""

from opencards.web.games.examples import EXAMPLES, Example
from opencards.web.tables.state import picture_of, step_of
from puzzles.errors import IllegalMoveError, OptionError
from puzzles.notation import parse_code
from puzzles.position import Json


def lesson_of(game: int) -> list[Json]:
    if game not in EXAMPLES:
        raise OptionError(f"game {game} has no lesson: choose from {', '.join(map(str, EXAMPLES))}")
    return [{"name": name, **_played(example)} for name, example in EXAMPLES[game].items()]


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
