"""Simulated players who never reason ahead. Their efforts are a test of the grades of logic puzzles.

The generator works out the efforts of some such players exactly, in code of its own. It knows nothing of
those in `UNSEEN`.
"""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from statistics import correlation, mean

from puzzles.position import Position
from solver.analysis.state_graph import StateGraph, state_graph
from solver.games.game65.deductions import Ways, members
from solver.kernels.deal import Technique
from solver.limits import Limits

Player = Callable[[Position, random.Random], int]

_STRANDED, _MATCHING = Technique.STRANDED, Technique.STRANDED | Technique.MATCHING


def effort(player: Player, position: Position, games: int = 5) -> float:
    return mean(player(position, random.Random(seed)) for seed in range(games))


def spearman(one: Sequence[float], other: Sequence[float]) -> float:
    return correlation(_ranked(one), _ranked(other))


def _ranked(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


@lru_cache(maxsize=1)
def _graph(position: Position, sight: Technique) -> StateGraph:
    graph = state_graph(position, Limits(None, 400), sight)
    assert graph is not None
    return graph


def backing_up(position: Position, chance: random.Random, sight: Technique) -> int:
    """It tries moves at random, backs up at the losses that `sight` shows, and remembers its dead ends."""
    graph, seen, untried, played = _graph(position, sight), set(), [0], 0
    while graph.distances[state := untried.pop()]:
        played += 1
        if state not in seen:
            seen.add(state)
            children = graph.children_of(state)
            untried += chance.sample(children, len(children))
    return played


def starting_again(position: Position, chance: random.Random) -> int:
    """After each loss it starts from the beginning, and keeps out of the dead ends that it has found."""
    graph, dead, state, played = _graph(position, _MATCHING), set(), 0, 0
    while graph.distances[state]:
        if onward := [child for child in graph.children_of(state) if child not in dead]:
            state, played = chance.choice(onward), played + 1
        else:
            dead.add(state)
            state = 0
    return played


@lru_cache(maxsize=1)
def _ways(position: Position) -> Ways:
    return Ways(position, lambda work: None)


def card_by_card(position: Position, chance: random.Random, scarcest: bool) -> int:
    """Game 65: it takes up the card with the fewest ways out, or any card, and tries each of its ways."""
    ways, visited = _ways(position), 0

    def wins(left: int, live: int, chosen: int) -> bool:
        nonlocal visited
        visited += 1
        if not left:
            return ways.in_order(chosen) is not None
        choices = [ways.holding[card] & live for card in members(left)]
        chance.shuffle(choices)
        mine = list(members(min(choices, key=int.bit_count if scarcest else bool)))
        return any(
            wins(left ^ ways.groups[way], live & ~ways.touching(ways.groups[way]), chosen | 1 << way)
            for way in chance.sample(mine, len(mine))
        )

    wins(ways.cards, ways.all, 0)
    return visited


CONSULTED: dict[int, dict[str, Player]] = {
    65: {
        "scarcest card first": partial(card_by_card, scarcest=True),
        "backs up at a stranded card": partial(backing_up, sight=_STRANDED),
    },
    52: {"backs up when lifters run short": partial(backing_up, sight=_MATCHING)},
}
UNSEEN: dict[int, dict[str, Player]] = {
    65: {"any card first": partial(card_by_card, scarcest=False)},
    52: {
        "starts again after a loss": starting_again,
        "backs up at a stranded card": partial(backing_up, sight=_STRANDED),
    },
}
