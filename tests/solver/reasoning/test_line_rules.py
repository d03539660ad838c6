"""Game 65's reasoner and checker, held to the referee under random rules of what a line is."""

import random
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import pytest

from generators.deals import empty_board
from puzzles.cards import BOTH_DECKS
from puzzles.games.game65.deductions import Checker65
from puzzles.games.game65.referee import Position65
from solver.games.game65.reasoning import Reasoner65
from solver.reasoning import in_order_of_play, reason
from tests.support.positions import MIXES_65

KINDS = [
    lambda cards: len({card.suit for card in cards}) == 1,
    lambda cards: len({card.value % 2 for card in cards}) == 1,
    lambda cards: all(a.value < b.value for a, b in pairwise(cards)),  # It has a direction.
    lambda cards: sum(card.value for card in cards) % 5 == 0,  # Part of such a line is seldom one.
    lambda cards: cards[0].suit == cards[-1].suit,
    lambda cards: len({card.suit for card in cards}) == len(cards),
]


def position_under_a_random_rule(seed):
    """Two in three are variants in Python, and the rest have random options."""
    chance = random.Random(seed)
    kinds, lengths = chance.sample(KINDS, chance.randint(1, 2)), chance.choice([[3], [4], [3, 5], [3, 4, 5]])

    @dataclass(frozen=True, repr=False)
    class Variant(Position65):
        def is_line(self, cards):
            return len(cards) in lengths and any(kind(cards) for kind in kinds)

    board = empty_board(chance.choice(["4x3", "5x2", "3x4", "4x2"]))
    cells = chance.sample(board.cells(), chance.choice([6, 7, 8, 8]))
    cards = dict(zip(cells, chance.sample(BOTH_DECKS, len(cells)), strict=True))
    if seed % 3:
        return Variant.checked(board.changed(cards), {}, MIXES_65[seed % 8])
    options = {
        "shortest_line": chance.choice("34"),
        "lines": chance.choice(["suit+run", "value+run", "run", "suit+value+run"]),
        "wrap": chance.choice(["yes", "no"]),
    }
    few = [card for card in BOTH_DECKS if card.value in (7, 8, 1, 2) and card.suit in "RY"]
    cards = dict(zip(cells, chance.sample(few, len(cells)), strict=True))
    return Position65.checked(board.changed(cards), {}, MIXES_65[seed % 8] | options)


@cache
def groupings(position):
    """How each win groups the cards, by the referee alone."""
    if position.is_solved:
        return {frozenset()}
    cards = position.grid.cards().keys()
    return {
        rest | {move.group & frozenset(cards)}
        for move in position.legal_moves()
        for rest in groupings(position.play(move))
    }


@pytest.mark.parametrize("first_seed", range(0, 160, 40))
def test_reasoning_agrees_with_the_referee(first_seed):
    seen = Counter()
    for position in map(position_under_a_random_rule, range(first_seed, first_seed + 40)):
        reasoner, checker, wins = Reasoner65(position), Checker65(position), groupings(position)
        chain = reason(reasoner)
        ways = [frozenset(reasoner.ways.cells_of(group)) for group in reasoner.ways.groups]
        assert set(ways) == checker.start(), position
        assert not any(chain.known >> ways.index(group) & 1 for win in wins for group in win), position
        assert chain.conclusion == ["lost", "solved", "several"][min(len(wins), 2)], position
        found = checker.check([step.to_json() for step in chain.steps])
        assert (found.problem, found.conclusion) == (None, chain.conclusion if chain.complete else None)
        assert not wins or position.replay(chain.moves)[-1].is_solved
        if len(wins) == 1:
            turns = in_order_of_play(Reasoner65(position))
            assert position.replay(turn.move for turn in turns)[-1].is_solved
        seen[chain.conclusion] += 1
    groupings.cache_clear()
    assert seen.keys() == {"lost", "solved", "several"}
