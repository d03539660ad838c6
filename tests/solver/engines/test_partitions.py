"""The shortest win as a partition of the cards into groups, against exact counts."""

from collections import Counter
from functools import cache

import pytest

import opencards
from solver.backend import backend_of
from solver.engines import shortest
from solver.engines.shortest import Partitions
from solver.kernels.partition import Pruning
from solver.limits import Limits
from tests.support.positions import MIXES_65, position65, rich_boards

NO_LIMITS = Limits(None, 64)


@cache
def counted():
    """Each position's search, and its par from the graph of its states."""
    positions = [position65(seed, most_cards=15) for seed in range(240)]
    return [
        (each, Partitions.of(each, backend_of(each).every_move, NO_LIMITS), opencards.analyse(each).par)
        for each in positions
    ]


@cache
def nodes_with(pruning):
    nodes = 0
    for position, search, par in counted():
        search.deal["techniques"] = int(pruning)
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


def test_every_move_lies_within_a_likely_one():
    smaller = 0
    for position in (position65(seed, most_cards=22) for seed in range(200)):
        backend = backend_of(position)
        if likely := backend.likely_moves(position, NO_LIMITS):
            largest = likely.rows[:, 0]
            for group in set(backend.every_move(position, NO_LIMITS).rows[:, 0]) - set(largest):
                assert (largest & group == group).any(), position
                smaller += 1
    assert smaller > 1000


def test_the_largest_groups_give_a_true_bound():
    gaps = Counter()
    for position, _, par in counted():
        if par and (likely := Partitions.of(position, backend_of(position).likely_moves, NO_LIMITS)):
            gaps[par - likely.fewest_moves_inside()] += 1
    assert min(gaps) == 0
    assert gaps[0] > gaps[1] > 0


@pytest.mark.parametrize("can_list", [True, False])
def test_that_bound_changes_no_par(monkeypatch, can_list):
    monkeypatch.setattr(shortest, "_FEW_CARDS", 0)
    monkeypatch.setattr(shortest, "_MANY_MOVES", 0)
    if not can_list:
        monkeypatch.setattr(backend_of(opencards.deal(65, 0)), "every_move", lambda *_: None)
    for position, _, par in counted()[:120]:
        if par:
            result = opencards.solve(position, shortest=True)
            assert (len(result.moves), result.shortest) == (par, True), position
            assert shortest.shorter_win(position, NO_LIMITS, par + 1).verdict == "solvable", position


@pytest.mark.slow
def test_a_deal_with_too_many_moves_to_list_gets_a_near_bound_that_verifies():
    result = opencards.solve(opencards.deal(65, 15), shortest=True, time_limit=1, memory_limit=64)
    assert result.lower_bound == 7
    assert opencards.verify(result, memory_limit=64).valid


@pytest.mark.parametrize(
    ("seed", "options", "par"),
    [(0, {"crossing": "single"}, 16), (4, {}, 11), (2, {"removal": "forced"}, 15)],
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
