"""The one move to make, in any game, even if it is lost."""

from itertools import islice

from puzzles.position import Move, Position
from solver.advice.hidden import advise, advised_move
from solver.limits import Limits
from solver.players.roster import choose_move
from solver.solve import hint, solve

_SECONDS = 5


def best_move(seen: Position) -> Move:
    """One of the position's whole turns."""
    if len(first := list(islice(seen.whole_turns(), 2))) == 1:
        return first[0]
    if seen.is_open_solitaire:
        play = solve(seen, best_score=True, time_limit=_SECONDS).shown_moves
        return play[0] if play else choose_move(seen, "greedy")
    if not seen.IS_CLOSED:
        return hint(seen, time_limit=_SECONDS).move or choose_move(seen)
    limits = Limits()
    return _whole_turn(seen, advised_move(seen, limits), limits)


def advised_turn(seen: Position, limits: Limits | None = None) -> tuple[Move, list[str]]:
    """A whole turn of a closed game, or None if a card must be named first; and the outlook in sentences."""
    limits = limits or Limits()
    advice = advise(seen, limits)
    return _whole_turn(seen, advice.move, limits), advice.outlook


def _whole_turn(seen: Position, move: Move, limits: Limits) -> Move:
    """The best of the turns that begin with this move."""
    return None if move is None else seen.whole_turn(move, lambda position: advised_move(position, limits))
