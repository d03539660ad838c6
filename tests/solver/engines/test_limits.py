"""A limit gives `unknown` or an estimate, and never a wrong answer."""

import math

import pytest

import opencards
from solver.analysis.estimates import sample
from solver.limits import Limits
from solver.solve import solve_within
from tests.support.positions import BEYOND_THE_KERNELS

HARD = BEYOND_THE_KERNELS


@pytest.mark.parametrize("engine", ["auto", "dfs", "astar", "cpsat"])
def test_time_limit(engine):
    result = opencards.solve(HARD, engine=engine, time_limit=0.02)
    assert (result.verdict, result.reason) == ("unknown", "the time limit was reached")


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "dfs", "astar", "cpsat"])
def test_a_work_limit_stops_at_the_same_place_every_time(engine):
    first, second = (solve_within(HARD, Limits(None, 256, work=10**7), engine) for _ in range(2))
    assert (first.verdict, first.limit, first.nodes) == ("unknown", "work", second.nodes)


def test_memory_limit():
    assert opencards.solve(HARD, engine="astar", memory_limit=1).limit == "memory"


@pytest.mark.slow
def test_a_stopped_search_for_the_shortest_gives_a_win_and_a_bound():
    result = opencards.solve(opencards.deal(65, 1), shortest=True, memory_limit=1)
    assert result.verdict == "solvable"
    assert not result.shortest
    assert (
        1
        < result.lower_bound
        <= len(opencards.solve(result.position, shortest=True).moves)
        < len(result.moves)
    )


@pytest.mark.slow
def test_a_board_beyond_astar_is_still_cut_down_to_par():
    deals = [opencards.deal(65, seed, size="7x6", cards=23) for seed in range(12)]
    pars = [opencards.analyse(position).par for position in deals]
    results = [opencards.solve(position, shortest=True) for position in deals]
    assert [len(result.moves) if result.shortest else None for result in results] == pars
    assert any(pars)


@pytest.mark.parametrize("limits", [{"time_limit": 0}, {"time_limit": math.nan}, {"memory_limit": -1}])
def test_impossible_limits(limits):
    with pytest.raises(opencards.OptionError):
        opencards.solve(HARD, **limits)


def test_a_position_too_large_to_count_gets_an_interval_round_its_luck():
    position = opencards.deal(65, 4, size="5x5", cards=21)
    exact, estimate = opencards.analyse(position), opencards.analyse(position, memory_limit=1)
    assert exact.exact
    assert not estimate.exact
    assert estimate.luck_interval[0] <= exact.luck <= estimate.luck_interval[1]
    assert (estimate.first_moves, estimate.winning_first_moves) == (
        exact.first_moves,
        exact.winning_first_moves,
    )
    assert estimate.sequences_interval[0] <= exact.sequences <= estimate.sequences_interval[1]
    assert (estimate.par, estimate.unique, estimate.sequences) == (exact.par, exact.unique, None)
    assert estimate.note.endswith("not counted: sequences")


@pytest.mark.parametrize("playouts", [20, 20_000])
def test_playouts_are_fair_when_the_moves_overflow_a_page(playouts):
    position = opencards.parse("65:2R4R2B3G/.3Y2Y./.1B4G1R/2G2Y..")
    found = sample(position, Limits(None, 64), playouts)
    assert found.first_moves == 41
    assert found.interval[0] <= 0.025807337720046317 <= found.interval[1]


def test_a_lost_position_is_exact_however_large():
    analysis = opencards.analyse(opencards.deal(65, 16, size="8x4", crossing="single"), memory_limit=100)
    assert (analysis.exact, analysis.luck, analysis.sequences, analysis.par) == (True, 0, 0, None)


def test_counts_do_not_overflow():
    import numpy as np

    from solver.analysis.figures import figures_of
    from solver.analysis.state_graph import StateGraph

    # A chain of 30 steps, each of which can be made in 1,000 ways.
    starts = np.append(np.arange(31) * 1000, 30_000)
    children = np.repeat(np.arange(1, 31, dtype=np.int32), 1000)
    distances = np.arange(30, -1, -1, dtype=np.uint8)
    graph = StateGraph(None, None, distances, starts, children, np.argsort(distances))
    assert figures_of(graph).sequences == 1000**30
