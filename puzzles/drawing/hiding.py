"""What a picture may know. The layouts get nothing else, so none of them can give a card away."""

from dataclasses import replace

from puzzles.games.duel import Duel
from puzzles.games.game52.closed import Closed52, steps_of
from puzzles.games.game52.referee import Move52
from puzzles.games.game65.closed import Closed65
from puzzles.position import Move, Position


def as_pictured(position: Position) -> Position:
    """The view from the table, less the face-down cards that the rules let people know."""
    seen = position.view()
    if isinstance(seen, Closed52 | Closed65):
        return replace(seen, down=tuple((cell, None) for cell, _ in seen.down))
    # Once a king has fallen, only the card that is left says that it was the true one.
    if isinstance(seen, Duel) and not seen.winners:
        board = (tuple(p._replace(card=None) if p.down else p for p in stack) for stack in seen.board)
        return replace(seen, board=tuple(board))
    return seen


def pictured_part(position: Position, move: Move | None) -> Move | None:
    """Where a face-down card goes tells what it is, so a whole turn of closed game 52 stops at the lift."""
    if isinstance(position, Closed52) and position.face == "down" and isinstance(move, Move52):
        return steps_of(move)[0]
    return move
