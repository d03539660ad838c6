"""`review`: from a saved game, or from moves as they are typed or printed."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from opencards.play.game_record import HUMAN, Game
from opencards.play.typed_moves import MOVE_WORDS, moves_in, words_in
from opencards.positions import checked_move
from puzzles.calls import public
from puzzles.errors import NotationError, OptionError, on_line, quoted
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.notation.cells import plain
from puzzles.notation.ordinary import has_ordinary_cards
from puzzles.position import Position
from solver.advice.closed_review import review_closed
from solver.advice.review import Review, review_moves
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits

_NUMBER = re.compile(r"^\s*([1-9]\d{0,3})[.)]")
_CELL = re.compile(r"\b[a-h][1-8]\b", re.IGNORECASE)


@public
def review(
    game: Game | Position | str,
    moves: Iterable[Any] | str | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
) -> Review:
    """Where a solitaire went wrong: a `Game`, or a position with its `moves`, which may be typed, one a line.

    With hidden cards, it judges each move by what the player could know, to tell bad luck from bad play.

    >>> found = opencards.review("65:1R2R3R4R/...5R/...6R", "a3 b3 c3 d3")
    >>> found.first_losing_move, found.best_score
    (1, 2)
    """
    limits = Limits(time_limit, memory_limit)
    if isinstance(game, Game):
        if moves is not None:
            raise OptionError(say("advice.review.own_moves"))
        start, played = game.start, game.moves
    else:
        start = as_position(game)
        played = read_typed(start, moves.splitlines() if isinstance(moves, str) else moves or ())
    if start.players > 1:
        raise OptionError(say("advice.solitaires_only"))
    return (review_closed if start.IS_CLOSED else review_moves)(start, played, limits)


def read_typed(start: Position, lines: Iterable[Any]) -> list[Any]:
    """Moves as they are typed in `play`, where an empty line makes the only move, or as we print them.

    In the whole output of `solve` or `play`, the moves are the numbered lines. An undo repeats a number.
    """
    lines = [plain(line) if isinstance(line, str) else line for line in lines]
    is_printout = any(str(line).startswith("game:") for line in lines)
    has_numbers = any(_NUMBER.match(str(line)) for line in lines)
    ordinary = any(has_ordinary_cards(word) for line in lines for word in str(line).split() if word.isupper())
    game = Game(start, (HUMAN,) * start.players)
    for line_number, line in enumerate(lines, 1):
        number = _NUMBER.match(str(line))
        if not number and (is_printout or (has_numbers and _is_heading(str(line)))):
            continue
        while number and is_printout and len(game.moves) >= int(number[1]):
            game.undo()
        with on_line(line_number):
            if (move := _move_in(line, game.position, ordinary)) is not None:
                game.play(move)
    return game.moves


def _is_heading(line: str) -> bool:
    """Whether a line among numbered moves is no move, as "Solvable in 3 moves." is none."""
    return not _CELL.search(line) and line.strip().lower() not in MOVE_WORDS


def _move_in(line: Any, position: Position, ordinary: bool) -> Any:
    if not isinstance(line, str):
        return checked_move(position, line)
    text = _NUMBER.sub("", line).partition("#")[0]
    if not words_in(text):
        only = [] if line.strip() else list(islice(position.whole_turns(), 2))
        return only[0] if len(only) == 1 else None
    meant = moves_in(position, text, ordinary=ordinary)
    if len(meant) > 1:
        raise NotationError(
            say("advice.review.unclear", text=quoted(line.strip()), moves=list(map(str, meant[:3])))
        )
    return meant[0]
