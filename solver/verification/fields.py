"""Reading the position and the moves that any record holds."""

from collections.abc import Mapping
from typing import Any

from puzzles.errors import NotationError, RecordError, quoted
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.position import Position
from puzzles.records import move_json, value_in


def position_in(record: Mapping[str, Any], newest_format: int) -> Position:
    if "format" in record and value_in(record, "format", int) not in range(1, newest_format + 1):
        raise RecordError(say("claims.format", text=quoted(record["format"]), newest=newest_format))
    return parse_code(value_in(record, "code", str))


def read_moves(position: Position, written: Any, key: str = "moves") -> list[Any]:
    """The moves that JSON lists, legal or not."""
    if not isinstance(written, list):
        raise RecordError(say("claims.no_list", key=key))
    moves = []
    for number, data in enumerate(written, 1):
        try:
            if not isinstance(data, Mapping):
                raise NotationError(say("claims.move_shape"))
            moves.append(position.parse_move(data))
            _check_move_types(data, move_json(moves[-1]))
        except NotationError as error:
            raise NotationError(say("claims.in_move", number=number, cause=error.message)) from None
    return moves


def _check_move_types(stated: Mapping[str, Any], read: Mapping[str, Any]) -> None:
    """A referee may take 0, false or "" for null."""
    for key, value in stated.items():
        if value is not None and type(value) is not type(read.get(key, [])):
            raise NotationError(say("claims.bad_value", key=key, text=quoted(value)))


def winning_moves(position: Position, written: Any) -> list[Any]:
    """The moves that JSON lists, or an `InputError` unless they win."""
    moves = read_moves(position, written)
    if not position.replay(moves)[-1].is_solved:
        raise RecordError(say("claims.no_win"))
    return moves
