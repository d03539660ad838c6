import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import closing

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


@pytest.fixture(params=[True, False] if sys.platform == "linux" else [False])
def either_pool(request, monkeypatch):
    """Workers are forked where that is safe. None may be left afterwards."""
    monkeypatch.setattr(parallel, "_can_fork", lambda: request.param)
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_an_error_in_a_worker_arrives_whole_after_the_results_before_it(either_pool):
    results = ordered_map(refuse_three, range(1000), 2)
    assert [next(results) for _ in range(3)] == [0, 1, 2]
    with pytest.raises(NotationError, match=r"^deals\.txt, line 7: no card$"):
        next(results)


def test_an_error_in_the_items_arrives_after_the_results_before_it():
    results = ordered_map(abs, map(refuse_three, range(2, 9)), 2)
    assert next(results) == 2
    with pytest.raises(NotationError):
        next(results)


def test_the_death_of_a_worker_is_an_error(either_pool):
    with pytest.raises(ChildProcessError, match="was killed"):
        list(ordered_map(die_at_three, range(1000), 2))


SCRIPT = """
import os, sys, threading, opencards
from solver.parallel import ordered_map

@opencards.register
class Mine(opencards.Position65):
    game = "mine"

def is_forked(_):
    return "wave" in sys.modules

import wave
{prelude}
print(*ordered_map(is_forked, [0], 2), next(ordered_map(opencards.parse, ["mine:1R2R3R"], 2)).code)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "prelude", ["", "import pyarrow", "threading.Thread(target=threading.Event().wait, daemon=True).start()"]
)
def test_a_script_s_own_game_reaches_workers_and_none_is_forked_beside_a_thread(tmp_path, prelude):
    (tmp_path / "script.py").write_text(SCRIPT.format(prelude=prelude))
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{sys.platform == 'linux' and not prelude} mine:1R2R3R\n", "")


@pytest.mark.slow
@pytest.mark.parametrize("prelude", ["", "import pyarrow"])
def test_workers_end_when_their_parent_is_killed(prelude):
    script = f"""{prelude}
import os, time, psutil
from solver.parallel import ordered_map
for _ in ordered_map(time.sleep, [0, 600, 600], 2):
    psutil.Process().kill()"""
    # The pipes close only when every worker has ended.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).returncode


def test_items_are_not_taken_far_ahead_of_the_reader(either_pool):
    items = iter(range(10_000))
    with closing(ordered_map(abs, items, 2)) as results:
        next(results)
        time.sleep(0.2)
        assert next(items) < 100


def test_one_map_leaves_the_workers_of_another_alone():
    short, long = ordered_map(abs, range(3), 2), ordered_map(abs, range(2000), 2)
    assert (next(short), next(long)) == (0, 0)
    assert (list(short), list(long)) == ([1, 2], list(range(1, 2000)))
