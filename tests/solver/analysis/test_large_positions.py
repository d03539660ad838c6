"""The methods for positions whose states are too many to list, tried on some that can be listed."""

from dataclasses import replace
from functools import cache

import pytest

import opencards
from solver.analysis.estimates import estimate
from solver.analysis.figures import figures_of
from solver.analysis.state_graph import state_graph, winnable_graph
from solver.analysis.study import exact_analysis, is_only_win
from solver.limits import Limits
from tests.support.positions import position52, position65


def no_limits():
    return Limits(None, 64)


def analysis_by(list_states, position):
    graph = list_states(position, no_limits())
    return exact_analysis(position, graph, figures_of(graph))


@cache
def counted():
    return [analysis_by(state_graph, position65(seed, most_cards=17)) for seed in range(240)]


def test_the_winnable_states_give_the_same_figures_from_fewer():
    states = []
    for exact in counted():
        found = analysis_by(winnable_graph, exact.position)
        assert replace(found, luck=exact.luck, openings=exact.openings, states=exact.states) == exact
        assert found.luck == pytest.approx(exact.luck)
        after = {each.move: each.luck for each in found.openings}
        assert after == pytest.approx({each.move: each.luck for each in exact.openings})
        states.append(exact.states - found.states)
    assert sum(states) > 0


def test_the_winnable_states_keep_to_the_limits():
    position = opencards.deal(65, 1, size="6x5", cards=25)
    assert winnable_graph(position, Limits(None, 1)) is None
    assert winnable_graph(position, Limits(None, 10)) is None
    assert winnable_graph(position, Limits(None, 100, work=1000)) is None


def test_unique_by_search():
    solvable = [each for each in counted() if each.sequences]
    for exact in solvable:
        win = opencards.solve(exact.position).moves
        assert is_only_win(exact.position, win, no_limits()) == exact.unique, exact.position
    assert {each.unique for each in solvable} == {True, False}


@pytest.mark.parametrize("figure", ["luck", "sequences"])
def test_narrow_sweeps_are_unbiased_and_cover(figure):
    others = (opencards.analyse(position52(seed, 3)) for seed in range(30))
    ratios = []
    for exact in [*counted()[:120], *others]:
        if found := exact.sequences and estimate(exact.position, figure, no_limits(), layer_work=3000):
            truth = getattr(exact, figure)
            assert found.interval[0] <= truth <= found.interval[1], exact.position
            ratios.append(found.value / truth)
    assert len(ratios) > 40
    assert sum(ratios) / len(ratios) == pytest.approx(1, abs=0.02)


@pytest.mark.slow
def test_36_cards_have_par_and_unique_though_luck_is_sampled():
    analysis = opencards.analyse(opencards.deal(65, 1, size="6x6"), time_limit=None, memory_limit=2)
    assert (analysis.exact, analysis.par, analysis.unique) == (False, 7, False)
    assert 1e-3 < analysis.luck < 1e-2
    assert 1e13 < analysis.to_json()["sequences_estimate"] < 3e14
    assert "winning sequences  about" in str(analysis)


def test_random_parts_of_large_clusters_keep_the_count_unbiased():
    position = opencards.parse("65:1R2R3R4R/5R6R7R8R/10R20R30R1G,overlay=yes")  # Its moves fill two pages.
    low, high = estimate(position, "sequences", no_limits()).interval
    assert low <= opencards.analyse(position).sequences <= high < 1.5 * low
