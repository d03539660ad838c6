"""What a puzzle of each grade must be, as a shortfall that is 0 exactly when it is all of that.

Each part is a property of the position, and never of the way in which a kernel searched it.
"""

from collections import Counter
from collections.abc import Sequence
from math import log
from typing import Any, NamedTuple

from generators.counting import Count
from generators.solution import model_solution
from puzzles.cards import Card
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.referee import Move65, shifted
from puzzles.grades import GRADES
from puzzles.lines import lines_among, longest_lines
from puzzles.position import Position


class Standard(NamedTuple):
    luck: tuple[float, float]
    careful: tuple[float, float]
    greedy_fails: bool


STANDARDS = {
    "easy": Standard((GRADES["easy"], 0.75), (0.5, 2.0), False),
    "medium": Standard((GRADES["medium"], GRADES["easy"]), (0.1, 0.8), False),
    "hard": Standard((GRADES["hard"], GRADES["medium"]), (0.0, 0.4), True),
    "expert": Standard((GRADES["expert"], GRADES["hard"]), (0.0, 0.2), True),
    "master": Standard((0.0, GRADES["expert"]), (0.0, 0.1), True),
}

# Figures keep this factor away from their limits. It is not a round number, because chances often are,
# and one that fell on a limit would be judged by the last bit of a sum.
MARGIN = 1.1037
_FAULT = 0.25  # the least that a missed figure costs; more than any lack of variety in the solution
_DULL = 0.05


def shortfall(count: Count, grade: str, unique: bool) -> float:
    """For a position that can be won."""
    standard, chances = STANDARDS[grade], count.chances
    misses = [
        _outside(count.luck, standard.luck),
        _outside(chances.careful, standard.careful),
        chances.greedy if standard.greedy_fails else 0.0,
        log(count.groups_per_card()) if unique else 0.0,
        _FAULT * layout_faults(count.position),
    ]
    if any(misses):
        return sum(_FAULT + miss for miss in misses if miss)
    if isinstance(count.position, Position52):
        return 0.0
    return _DULL * _solution_faults(count.position, model_solution(count))


def _outside(chance: float, limits: tuple[float, float]) -> float:
    low, high = limits[0] * MARGIN, limits[1] / MARGIN
    return log(low / chance) if chance < low else log(chance / high) if chance > high else 0.0


def layout_faults(position: Position) -> int:
    """By how many cards the board misses the rules that need no search."""
    cards = position.grid.cards()
    if isinstance(position, Position52):
        return max(0, len(cards) - len(position.astray()) - len(cards) // 4)
    standing = {cell for line in lines_among(cards) for cell in line}
    suits = Counter(card.suit for card in cards.values())
    return (
        max(0, len(standing) - len(cards) // 3)
        + max(0, max(suits.values()) - len(cards) // 2)
        + max(0, min(4, len(cards) // 2) - len(suits))
    )


def _solution_faults(position: Position, moves: Sequence[Any]) -> int:
    """A solution is mostly shifts, and shows all three kinds of line if there are cards enough."""
    takes = sum(move.source is None for move in moves)
    cards, kinds = position.grid.cards(), set()
    for move in moves:
        kinds |= _kinds_of_line(cards, move)
    return min(2, max(0, takes - len(moves) // 3)) + max(0, min(3, len(cards) // 3) - len(kinds))


def _kinds_of_line(cards: dict[int, Card], move: Move65) -> set[str]:
    if move.source is not None and move.target is not None:
        cards = shifted(cards, move.source, move.target)
    kinds = set()
    for line in longest_lines(lines_among({cell: cards[cell] for cell in move.take})):
        values, suits = {cards[cell].value for cell in line}, {cards[cell].suit for cell in line}
        kinds.add("set" if len(values) == 1 else "suit" if len(suits) == 1 else "run")
    return kinds
