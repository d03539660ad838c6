"""The shortest win as a partition of the cards into groups, against exact counts."""

from functools import cache

import numpy as np
import pytest

import opencards
from solver.backend import backend_of
from solver.engines import shortest
from solver.engines.shortest import Partitions
from solver.kernels.partition import Prices, Pruning
from solver.limits import Limits
from tests.support.positions import MIXES_65, position65, rich_boards

NO_LIMITS = Limits(None, 64)


@cache
def counted():
    """Positions, with their par from the graph of their states."""
    positions = [position65(seed, most_cards=15) for seed in range(240)]
    return [(each, opencards.analyse(each).par) for each in positions]


@cache
def nodes_with(pruning):
    nodes = 0
    for position, par in counted():
        search = Partitions(position, NO_LIMITS, pruning)
        search.price, search.worth, search.least = 0 * search.price, 0, 0  # These would prune too.
        too_short = search.win_within(21 if par is None else par - 1, NO_LIMITS)
        assert too_short.verdict == "unsolvable", position
        nodes += too_short.nodes
        if par is not None:
            win = search.win_within(par, NO_LIMITS).moves
            assert (len(win), position.replay(win)[-1].is_solved) == (par, True), position
    return nodes


@pytest.mark.parametrize("rule", Pruning, ids=str)
def test_each_rule_saves_work_and_changes_no_par(rule):
    assert nodes_with(rule) < nodes_with(Pruning(0))
    assert nodes_with(Pruning.ALL) < nodes_with(rule)


def test_prices_leave_out_only_cheap_moves():
    chance, left_out = np.random.default_rng(1), 0
    for position in (position65(seed, most_cards=22) for seed in range(200)):
        cards, if_legal, floor = chance.normal(0.15, 0.25, 64), chance.random(), chance.uniform(0.5, 1.5)

        def priced(prices, position=position, cards=cards, if_legal=if_legal):
            rows = backend_of(position).every_move(position, NO_LIMITS, prices).rows[:-1]
            price = (rows[:, :1] >> np.arange(64) & 1) @ cards + if_legal * (rows[:, 1] == 0)
            return dict(zip(map(tuple, rows), price, strict=True))

        every, dear, dearest = map(priced, [None, *(Prices(cards, if_legal, floor, step) for step in (0, 9))])
        assert {row for row in every if every[row] > floor} <= dear.keys() <= every.keys(), position
        assert max([floor, *dearest.values()]) == pytest.approx(max([floor, *every.values()])), position
        left_out += len(every) - len(dear)
    assert left_out > 1000


@pytest.mark.parametrize("lists_by_price", [False, True])
def test_bounds_and_passes_change_no_par(monkeypatch, lists_by_price):
    monkeypatch.setattr(shortest, "_FEW_CARDS", 0)
    if lists_by_price:
        monkeypatch.setattr(shortest, "QUICK_WORK", 0)
    for position, par in counted():
        if par:
            result = opencards.solve(position, shortest=True)
            assert (len(result.moves), result.shortest, result.engine) == (par, True, "partition"), position
            assert shortest.shorter_win(position, NO_LIMITS, par + 1).verdict == "solvable", position
            assert shortest.shorter_win(position, NO_LIMITS, par).verdict == "unsolvable", position


def test_a_star_takes_over_where_the_moves_cannot_be_listed(monkeypatch):
    monkeypatch.setattr(shortest, "_FEW_CARDS", 0)
    monkeypatch.setattr(backend_of(opencards.deal(65, 0)), "every_move", lambda *_: None)
    for position, par in counted()[:60]:
        if par:
            result = opencards.solve(position, shortest=True)
            assert (len(result.moves), result.shortest) == (par, True), position


@pytest.mark.parametrize(
    ("seed", "options", "par"),
    [(0, {"crossing": "single"}, 16), (4, {}, 11), (15, {}, 8), (2, {"removal": "forced"}, 15)],
)
def test_a_full_deal_is_proved_and_verified(seed, options, par):
    result = opencards.solve(opencards.deal(65, seed, **options), shortest=True)
    assert (len(result.moves), result.shortest) == (par, True)
    assert opencards.verify(result).valid
    longer = opencards.solve(result.position).to_json() | {"shortest": False, "lower_bound": par + 1}
    assert f"but one has {par}" in opencards.verify(longer).problems[0]


@pytest.mark.slow
@pytest.mark.parametrize("options", MIXES_65[::2], ids=str)
def test_moves_beyond_listing_still_give_a_win_and_a_bound(options):
    result = opencards.solve(rich_boards(options)[0], shortest=True, time_limit=0.5, memory_limit=64)
    assert result.lower_bound <= len(result.moves)
    assert result.shortest or result.limit
