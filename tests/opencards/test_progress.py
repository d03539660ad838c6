from itertools import count
from types import SimpleNamespace

import pytest

from generators.recipes import recipe_of
from opencards import progress


@pytest.mark.parametrize(
    ("total", "first", "last"),
    [(None, "1 puzzle in 00:06", "2 puzzles in 00:12"), (4, "1 puzzle of 4 |", "00:12, 00:12 left")],
)
def test_a_log_gets_plain_lines(monkeypatch, capsys, total, first, last):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=count(0, 6).__next__))
    with progress.progress("puzzle", total) as advance:
        advance(1)
        advance(1)
    text = capsys.readouterr().err
    assert text.startswith(first)
    assert text.endswith(f"{last}\n")


def test_each_search_for_a_puzzle_is_told_and_made_once(cli, monkeypatch):
    recipe, searched = recipe_of(65, "logic"), []
    search = recipe.puzzle_at

    def third_time_lucky(request, index, limits):
        searched.append(index)
        return search(request, index, limits) if index == 2 else None

    monkeypatch.setattr(type(recipe), "puzzle_at", staticmethod(third_time_lucky))
    monkeypatch.setattr("opencards.progress._LOG_SECONDS", 0)
    run = cli("generate", "--grade=easy", "--size=4x4", "--seed=8128", "--format=text", "--lang=ru")
    assert searched == [0, 1, 2]
    assert "search 3 of at most 3" in run.stderr
    assert run.stdout.startswith("# Задача 1\n")
