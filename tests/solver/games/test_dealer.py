"""The compiled dealer gives the deals of `deal`, and gives them evenly."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chi2, chisquare

from generators.deals import deal
from opencards import deal_many, stats
from opencards.surveys.deals import planes_of
from puzzles.errors import OptionError
from solver.engines.dfs import loaded
from solver.kernels.bits import signed

SEEDS = [*range(40), 70_000_000_042, 2**63 - 1, 2**63, 2**64 - 1]


def dealt_by_kernel(example, seed, cards=0, **options):
    deals = np.zeros_like(planes_of(example))[None]
    loaded(example).deal_into(deals, signed(seed), cards, options)
    return deals[0].tolist()


@pytest.mark.parametrize(("size", "cards"), [("8x8", 64), ("8x8", 24), ("5x3", 15), ("2x7", 9), ("1x1", 0)])
def test_game_65_is_dealt_as_in_python(size, cards):
    example = deal(65, 99, size=size, cards=cards)
    for seed in SEEDS:
        assert (
            dealt_by_kernel(example, seed, cards)
            == planes_of(deal(65, seed, size=size, cards=cards)).tolist()
        )


@pytest.mark.parametrize("at_home", [4, 1, 0])
@pytest.mark.parametrize("ranks", range(1, 9))
def test_game_52_is_dealt_as_in_python(ranks, at_home):
    rules = {"size": (8, ranks), "suits": "RRYYGGBB" if ranks % 2 else "RYGBBGYR"}
    example = deal(52, 99, **rules)
    for seed in SEEDS:
        position = deal(52, seed, at_home=at_home, **rules)
        assert position.scores[0] >= at_home
        assert deal(52, seed, at_home=at_home, face="stock", **rules).grid == position.grid
        assert dealt_by_kernel(example, seed, **{"at-home": str(at_home)}) == planes_of(position).tolist()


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
    deals = (deal_many(52, 60_000, seed=1, size="8x1")[:, :, 0] - 1) % 32
    seen = Counter((tuple(board[::2]), tuple(stock[:4])) for board, stock, _ in deals.tolist())
    orders = list(permutations(range(4)))
    assert 0.001 < chisquare([seen[layout, stock] for layout in orders for stock in orders]).pvalue < 0.999


def dealt(cards, count):
    boards = deal_many(65, count, seed=1, cards=cards).reshape(count, 64).astype(int)
    return np.where(boards, (boards - 1) % 32, 32)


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
