"""Numbers that describe a position of game 52 without any search."""

from puzzles.games.game52.referee import Position52
from solver.games.game52.reasoning.facts import Pairs


def astray(position: Position52) -> int:
    return len(position.astray())


def fewest_ways(position: Position52) -> int | None:
    """Of the astray card that has fewest: the empty light cells beside it that can still lift."""
    pairs = Pairs(position)
    return min((len(pairs.partners(cell, 0)) for cell in pairs.cards), default=None)
