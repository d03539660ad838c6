import multiprocessing
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from puzzles.errors import NotationError
from solver import parallel
from solver.parallel import ordered_map


def refuse_three(number):
    if number == 3:
        raise NotationError("no card", line=7, source="deals.txt")
    return number


def die_at_three(number):
    return os._exit(9) if number == 3 else number


@pytest.fixture(params=[sys.platform, "win32"])
def any_platform(request, monkeypatch):
    """Workers are forked on Linux, and spawned elsewhere. None may be left afterwards."""
    monkeypatch.setattr(parallel, "sys", SimpleNamespace(platform=request.param))
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_an_error_in_a_worker_arrives_whole_after_the_results_before_it(any_platform):
    results = ordered_map(refuse_three, range(1000), 2)
    assert [next(results) for _ in range(3)] == [0, 1, 2]
    with pytest.raises(NotationError, match=r"^deals\.txt, line 7: no card$"):
        next(results)


def test_an_error_in_the_items_arrives_after_the_results_before_it():
    results = ordered_map(abs, map(refuse_three, range(2, 9)), 2)
    assert next(results) == 2
    with pytest.raises(NotationError):
        next(results)


def test_the_death_of_a_worker_is_an_error(any_platform):
    with pytest.raises(ChildProcessError, match="was killed"):
        list(ordered_map(die_at_three, range(1000), 2))


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("darwin", 100)])
def test_windows_gets_no_more_workers_than_it_allows(monkeypatch, platform, workers):
    asked, pool = [], parallel.ProcessPoolExecutor
    monkeypatch.setattr(parallel, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(parallel, "ProcessPoolExecutor", lambda n, *rest: asked.append(n) or pool(1, *rest))
    assert (list(ordered_map(abs, [-1], 100)), asked) == ([1], [workers])


def test_a_script_with_no_main_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text(
        "import types\nfrom solver import parallel\n"
        "parallel.sys = types.SimpleNamespace(platform='darwin')\n"
        "list(parallel.ordered_map(abs, [1], 2))"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    (error,) = (line for line in done.stderr.splitlines() if line.startswith("ChildProcessError"))
    assert '__name__ == "__main__"' in error
    assert "memory" not in done.stderr


def test_one_map_leaves_the_workers_of_another_alone():
    short, long = ordered_map(abs, range(3), 2), ordered_map(abs, range(2000), 2)
    assert (next(short), next(long)) == (0, 0)
    assert (list(short), list(long)) == ([1, 2], list(range(1, 2000)))
