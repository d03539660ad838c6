from itertools import count
from types import SimpleNamespace

import pytest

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
