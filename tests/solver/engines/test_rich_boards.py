"""Sorted decks have astronomically many clusters, which nothing may try to list."""

import pytest

import opencards
from tests.support.positions import MIXES_65, rich_boards


@pytest.mark.slow
@pytest.mark.parametrize("options", MIXES_65, ids=str)
def test_solve_hint_and_verify(options):
    for position in rich_boards(options):
        result = opencards.solve(position)
        assert result.verdict == "solvable"
        assert opencards.verify(result).valid
        assert position.outcome == "playing"
        move = opencards.hint(position, time_limit=1 + 4 * result.seconds).move  # Par is given up at half.
        assert opencards.solve(position.play(move)).verdict == "solvable"


def test_analyse_says_what_it_could_not_count():
    analysis = opencards.analyse(rich_boards({})[0], time_limit=1)
    assert (analysis.exact, analysis.first_moves, analysis.luck_interval) == (False, None, (0, 1))
    assert "first_moves" in analysis.note
