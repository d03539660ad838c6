"""The compiled dealer gives the deals of `deal`, and gives them evenly."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chi2, chisquare

from generators.deals import deal
from opencards import deal_many, stats
from puzzles.cards import FACE_OF
from puzzles.errors import OptionError
from solver.engines.dfs import loaded
from solver.games.game52.search import deal_cards as deal52
from solver.games.game65.search import deal_cards as deal65
from solver.kernels.bits import signed

SEEDS = [*range(40), 70_000_000_042, 2**63 - 1, 2**63, 2**64 - 1]
FIRST = 10**10  # a survey's seeds are consecutive, so those are the ones to test


def faces(cards):
    return [FACE_OF[card] for card in cards]


@pytest.mark.parametrize(("size", "cards"), [("8x8", 64), ("8x8", 24), ("5x3", 15), ("2x7", 9), ("1x1", 0)])
def test_game_65_is_dealt_as_in_python(size, cards):
    memory = loaded(deal(65, 99, size=size, cards=cards)).memory
    for seed in SEEDS:
        deal65(memory, signed(seed), cards)
        assert memory["deal"]["face"].tolist() == faces(deal(65, seed, size=size, cards=cards).grid.at)


@pytest.mark.parametrize("at_home", [4, 1, 0])
@pytest.mark.parametrize("ranks", range(1, 9))
def test_game_52_is_dealt_as_in_python(ranks, at_home):
    rules = {"size": (8, ranks), "suits": "RRYYGGBB" if ranks % 2 else "RYGBBGYR"}
    workspace = loaded(deal(52, 99, **rules))
    workspace.shape_deals({"at-home": str(at_home)})
    memory = workspace.memory
    for seed in SEEDS:
        deal52(memory, signed(seed))
        position = deal(52, seed, at_home=at_home, **rules)
        assert position.scores[0] >= at_home
        assert deal(52, seed, at_home=at_home, face="stock", **rules).grid == position.grid
        assert memory["deal"]["face"].tolist() == faces(position.grid.at)
        assert memory["deal"]["stock"][: 4 * ranks].tolist() == faces(position.stock)


def test_cards_that_start_at_home_are_any_cards_and_the_rest_are_shuffled_evenly():
    """A layout with k cards at home comes of k choices of one card, so it is k times as likely."""
    layouts = deal_many(52, 24_000, seed=1, size="8x1", at_home=1)[:, 0, 0, ::2] - 33
    seen, owners = Counter(map(tuple, layouts.tolist())), deal(52, 0, size="8x1").homes.owner[::2]
    at_home = {order: int(np.equal(order, owners).sum()) for order in permutations(range(4))}
    assert set(seen) == {order for order, count in at_home.items() if count}
    assert 0.001 < chisquare(list(seen.values()), [1000 * at_home[order] for order in seen]).pvalue < 0.999


def test_a_survey_sweeps_the_cards_at_home():
    survey = stats(52, 300, size="8x3", end="stock", sweep={"at-home": [4, 0, 12]})
    assert [each.case.rules.get("at-home") for each in survey.cases] == ["4", None, "12"]
    assert survey.cases[1].solvable == stats(52, 300, size="8x3", end="stock").solvable
    assert survey.cases[1].solvable < survey.cases[0].solvable < survey.cases[2].solvable == 300


@pytest.mark.parametrize(
    ("game", "settings", "words"),
    [
        (52, {"size": "8x1", "at_home": 5}, "has 4 cards"),
        (52, {"at_home": -1}, "0 to 32"),
        (65, {"at_home": 1}, "52"),
    ],
)
def test_cards_at_home_that_cannot_be_dealt_are_refused(game, settings, words):
    with pytest.raises(OptionError, match=words):
        deal(game, 0, **settings)


@pytest.mark.slow
def test_every_layout_comes_equally_often_with_every_stock():
    workspace = loaded(deal(52, 0, size="8x1"))
    workspace.shape_deals({})
    memory = workspace.memory
    seen = Counter()
    for seed in range(FIRST, FIRST + 60_000):
        deal52(memory, seed)
        seen[tuple(memory["deal"]["face"][:8:2].tolist()), tuple(memory["deal"]["stock"][:4].tolist())] += 1
    orders = list(permutations(range(4)))
    assert 0.001 < chisquare([seen[layout, stock] for layout in orders for stock in orders]).pvalue < 0.999


def dealt(cards, count):
    memory = loaded(deal(65, 0, cards=cards)).memory
    boards = np.empty((count, 64), int)
    for number in range(count):
        deal65(memory, FIRST + number, cards)
        boards[number] = memory["deal"]["face"]
    return boards


@pytest.mark.slow
def test_every_card_comes_equally_often_on_every_cell():
    counts = np.array([np.bincount(cell, minlength=32) for cell in dealt(64, 64_000).T])
    # The cells of one deal are not independent, which scales the statistic by 64 / 63.
    statistic = chisquare(counts.ravel()).statistic * 63 / 64
    assert 0.001 < chi2.sf(statistic, 63 * 31) < 0.999


@pytest.mark.slow
def test_a_deal_says_nothing_about_the_next():
    boards = dealt(64, 64_000)
    for cell in (0, 63):
        assert 0.001 < chisquare(np.bincount(32 * boards[:-1, cell] + boards[1:, cell])).pvalue < 0.999


def test_every_pair_of_cells_is_filled_equally_often():
    cells = np.nonzero(dealt(2, 60_000) < 32)[1].reshape(-1, 2)
    counts = np.unique(cells, axis=0, return_counts=True)[1]
    assert len(counts) == 64 * 63 // 2
    assert 0.001 < chisquare(counts).pvalue < 0.999
