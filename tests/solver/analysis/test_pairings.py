"""The number of pairings of game 52."""

import json
from pathlib import Path

import pytest

from opencards import analyse, deal
from solver.analysis.figures import count_pairings, figures_of
from solver.analysis.state_graph import state_graph
from solver.limits import Limits

CASES = [
    json.loads(line) for line in (Path(__file__).parents[2] / "data/blind.jsonl").read_text().splitlines()
]


def by_the_referee(position):
    if position.is_solved:
        return {frozenset()}
    found = set()
    for move in position.legal_moves():
        landings = [move.target, *(lift.target for lift in move.lifts)]
        made = {(cell, lift.source) for cell, lift in zip(landings, move.lifts, strict=False)}
        found |= {rest | made for rest in by_the_referee(position.play(move))}
    return found


def test_known_answers():
    assert [analyse(case["code"]).to_json()["pairings"] for case in CASES] == [c["pairings"] for c in CASES]


@pytest.mark.parametrize("options", [{}, {"chain": "yes"}, {"end": "stock"}])
def test_the_referee_agrees(options):
    positions = [deal(52, seed, size="8x1", **options) for seed in range(40)]
    counts = [analyse(position).pairings for position in positions]
    assert counts == [len(by_the_referee(position)) for position in positions]
    assert any(counts)


def test_a_game_that_pairs_nothing_has_no_count():
    assert analyse("65:1R2R3R").pairings is None


def test_a_count_that_runs_out_of_work_is_unknown():
    position = deal(52, 0, size="8x1", chain="yes")
    graph = state_graph(position, Limits(None, 100))
    assert count_pairings(graph, figures_of(graph), Limits(None, 100, 0)) is None
