"""The one move to make, in any game, even if it is lost."""

from itertools import islice

from puzzles.position import Move, Position
from solver.advice.hidden import advise
from solver.players.roster import choose_move
from solver.solve import hint

_SECONDS = 5


def best_move(seen: Position) -> Move:
    """One of the position's whole turns. The adviser chooses each of its steps in turn."""
    if len(first := list(islice(seen.whole_turns(), 2))) == 1:
        return first[0]
    if not seen.IS_CLOSED:
        return hint(seen, time_limit=_SECONDS).move or choose_move(seen)
    move = advise(seen).move
    if seen.steps_of(first[0]) == [first[0]]:
        return move
    made, position = [move], seen
    turns = [turn for turn in seen.whole_turns() if seen.steps_of(turn)[:1] == made]
    while len(turns) > 1:
        position = position.play(made[-1])
        made.append(advise(position).move)
        turns = [turn for turn in turns if seen.steps_of(turn)[: len(made)] == made]
    return turns[0]
