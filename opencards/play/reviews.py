"""`review`: from a saved game, or from moves as they are typed in `play`."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from opencards.play.game_record import Game
from opencards.play.typed_moves import moves_meant, words_in
from puzzles.calls import public
from puzzles.errors import InputError, NotationError, OptionError, quoted
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from solver.advice.review import Review, review_moves
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits


@public
def review(
    game: Game | Position | str,
    moves: Iterable[Any] | str | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
) -> Review:
    """Where a solitaire went wrong: a `Game`, or a position with its `moves`, which may be typed, one a line.

    >>> found = opencards.review("65:1R2R3R4R/...5R/...6R", "a3 b3 c3 d3")
    >>> found.first_losing_move, found.best_score
    (1, 2)
    """
    limits = Limits(time_limit, memory_limit)
    if isinstance(game, Game):
        if moves is not None:
            raise OptionError(say("advice.review.own_moves"))
        return review_moves(game.start, game.moves, limits)
    start = as_position(game)
    return review_moves(
        start, read_typed(start, moves.splitlines() if isinstance(moves, str) else moves or ()), limits
    )


def read_typed(position: Position, lines: Iterable[Any]) -> list[Any]:
    """A line may be numbered, or hold a comment. As in `play`, an empty one makes the only move."""
    moves = []
    for number, line in enumerate(lines, 1):
        try:
            if (move := _move_in(line, position)) is not None:
                position = position.play(move)
                moves.append(move)
        except InputError as error:
            error.line = number
            raise
    return moves


def _move_in(line: Any, position: Position) -> Any:
    if not isinstance(line, str):
        if not hasattr(line, "to_json"):
            raise OptionError(say("playing.no_move", text=quoted(line)))
        return position.parse_move(line.to_json())
    words = words_in(re.sub(r"^\s*\d+[.)]|#.*", "", line))
    if not words:
        only = [] if line.strip() else list(islice(position.legal_moves(), 2))
        return only[0] if len(only) == 1 else None
    meant = moves_meant(position, words)
    if len(meant) > 1:
        raise NotationError(
            say("advice.review.unclear", text=quoted(line.strip()), moves=list(map(str, meant[:3])))
        )
    return meant[0]
