"""Exact figures by plain exhaustive search with the referee: the standard that the engines are held to."""

from functools import cache
from typing import NamedTuple


class Truth(NamedTuple):
    luck: float
    sequences: int
    par: int | None
    losses: frozenset  # the numbers of the moves that can turn a won game into a lost one
    partitions: frozenset  # game 65: the ways in which wins group the cards; two are enough to know


@cache
def truth(position):
    if position.is_solved:
        return Truth(1.0, 1, 0, frozenset(), frozenset([frozenset()]))
    after = [(position.play(move), move) for move in position.legal_moves()]
    wins = [(child, truth(child)) for child, _ in after if truth(child).sequences]
    if not wins:
        return Truth(0.0, 0, None, frozenset(), frozenset())
    losses = {1} if len(wins) < len(after) else set()
    cards = position.grid.cards().keys()
    partitions = {
        groups | {frozenset(cards - child.grid.cards().keys())}
        for child, each in wins
        for groups in each.partitions
    }
    return Truth(
        sum(each.luck for _, each in wins) / len(after),
        sum(each.sequences for _, each in wins),
        1 + min(each.par for _, each in wins),
        frozenset(losses | {number + 1 for _, each in wins for number in each.losses}),
        frozenset(list(partitions)[:2]),
    )


def verdict(position):
    return "solvable" if truth(position).sequences else "unsolvable"
