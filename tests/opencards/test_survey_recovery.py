"""A survey gives the same rows however it is spread out, stopped or stored."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from opencards.surveys import survey as running
from opencards.surveys.survey import open_survey, stats
from puzzles.errors import OptionError, RecordError
from tests.contract.sandbox import RULES, games_restored

SAMPLE = Path(__file__).parents[1] / "data" / "survey-1"
SETTINGS = {"game": 52, "deals": 200_000, "seed": 11, "compare": "chain=yes"}
COMMAND = [sys.executable, "-m", "opencards", "stats", *(f"--{k}={v}" for k, v in SETTINGS.items())]

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return stats(**SETTINGS, out=tmp_path_factory.mktemp("undisturbed"))


def parts(folder):
    return sorted(folder.glob("deals/*.parquet"))


def hear_ctrl_c():
    """A shell's background jobs ignore it, and so do their children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.slow
@posix_only
def test_a_survey_that_is_killed_resumes_to_the_same_rows(undisturbed, tmp_path):
    stored = 0
    for jobs, stop, status in ((1, signal.SIGKILL, -9), (2, signal.SIGKILL, -9), (1, signal.SIGINT, 130)):
        before = len(parts(tmp_path))
        with subprocess.Popen(
            [*COMMAND, f"--out={tmp_path}", f"--jobs={jobs}"], preexec_fn=hear_ctrl_c
        ) as process:
            try:
                wait_until(lambda before=before: len(parts(tmp_path)) > before)
                with pytest.raises(OptionError, match="another survey is writing"):
                    stats(**SETTINGS, out=tmp_path)
            finally:
                process.send_signal(stop)
        assert process.returncode == status
        partial = open_survey(tmp_path)
        assert stored < partial.deals < undisturbed.deals and not partial.complete
        stored = partial.deals
    (draft := tmp_path / "deals" / f".{stored:010}.parquet.0a1b2c3d.part").write_bytes(b"PAR1")
    kept = {path: path.stat().st_mtime_ns for path in parts(tmp_path)}
    resumed = stats(**SETTINGS, out=tmp_path, jobs=2)
    assert resumed == undisturbed
    assert pq.read_table(tmp_path / "deals") == undisturbed.rows()
    assert kept == {path: path.stat().st_mtime_ns for path in kept} and not draft.exists()


@pytest.mark.slow
@posix_only
def test_a_cluster_that_loses_a_worker_gives_the_same_rows(undisturbed, tmp_path):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs={"dashboard": False}
    )
    address, out = cluster.scheduler_address, tmp_path / "out"
    start = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host=127.0.0.1", "--nthreads=1"]
    flags = [
        "--no-nanny",
        "--no-dashboard",
        "--dashboard-address=127.0.0.1:0",
        f"--local-directory={tmp_path}",
    ]
    workers = [subprocess.Popen([*start, *flags, f"--name={name}"]) for name in ("doomed", "spared")]

    def is_busy(name):
        return any(each.name == name and each.processing for each in list(cluster.scheduler.workers.values()))

    try:
        wait_until(lambda: len(cluster.scheduler.workers) == 2)
        with ThreadPoolExecutor(1) as thread:
            survey = thread.submit(stats, **SETTINGS, out=out, scheduler=address)
            wait_until(lambda: survey.done() or (parts(out) and is_busy("doomed")))
            workers[0].kill()
            assert open_survey(out).deals < undisturbed.deals
            assert survey.result(120) == undisturbed
        assert len(cluster.scheduler.workers) == 1
        assert survey.result().rows() == undisturbed.rows()
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
        cluster.close()


def test_a_worker_without_opencards_is_named_and_lives_on(tmp_path):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs={"dashboard": False}
    )
    script = (
        "import sys; sys.modules['opencards'] = None; from distributed.cli.dask_worker import main; main()"
    )
    flags = ["--host=127.0.0.1", "--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    address = cluster.scheduler_address
    worker = subprocess.Popen(
        [sys.executable, "-c", script, address, *flags, f"--local-directory={tmp_path}"]
    )
    with ThreadPoolExecutor(1) as thread:
        try:
            survey = thread.submit(stats, 52, 2, size="8x1", scheduler=address)
            with pytest.raises(OptionError, match="a worker lacks opencards"):
                survey.result(60)
            assert worker.poll() is None
        finally:
            worker.kill()
            worker.wait()
            cluster.close()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OptionError, match=r'pip install "\.\[cluster\]"'):
        stats(deals=1, scheduler="127.0.0.1:1")


@pytest.mark.parametrize("source", ["precision", "codes"])
def test_a_survey_resumes_from_any_chunk(source, monkeypatch, tmp_path):
    codes = tmp_path / "codes.txt"
    codes.write_text("65:1R1G1B\n65:1R2G5B\n65:3R3G./..3B\n" * 20)
    settings = {"codes": codes} if source == "codes" else {"game": 52, "size": "8x2", "precision": 0.12}
    whole, solve_chunk, solved = stats(**settings, out=tmp_path / "whole"), running.solve_chunk, []

    def three_at_a_time(chunk):
        solved.append(chunk)
        if len(solved) % 4 == 0:
            raise KeyboardInterrupt
        return solve_chunk(chunk)

    monkeypatch.setattr(running, "solve_chunk", three_at_a_time)
    while True:
        try:
            pieces = stats(**settings, out=tmp_path / "pieces")
            break
        except KeyboardInterrupt:
            assert not open_survey(tmp_path / "pieces").complete
    assert len(solved) > 8
    assert pieces == whole and pieces.rows() == whole.rows()


@pytest.mark.parametrize(
    "change",
    [{"seed": 2}, {"deals": 21}, {"size": "4x5"}, {"overlay": "yes"}, {"figures": True}, {"effort": 1}],
)
def test_resuming_with_other_settings_is_refused(change, tmp_path):
    settings = {"deals": 20, "seed": 1, "size": "4x4", "out": tmp_path}
    first = stats(**settings)
    with pytest.raises(OptionError, match="the survey here has"):
        stats(**settings | change)
    assert stats(**settings, cards=16, crossing="all") == first


def test_the_kept_sample_of_format_1_opens_and_resumes(tmp_path):
    sample = open_survey(SAMPLE)
    assert sample.complete and sample.deals == 30
    assert [(each.solvable, each.counted) for each in sample.cases] == [(12, 12), (5, 5)]
    shutil.copytree(SAMPLE, tmp_path / "copy")
    parts(tmp_path / "copy")[-1].unlink()
    resumed = stats(
        65, 30, 1, size="4x4", cards=12, compare="removal=forced", figures=True, out=tmp_path / "copy"
    )
    # A later search may take other paths, but the deals and the truth about them cannot change.
    lasting = ["deal", "case", "seed", "verdict", "par", "grade"]
    assert resumed.rows().select(lasting) == sample.rows().select(lasting)


def test_the_kept_sample_of_format_2_opens_and_resumes(tmp_path):
    def top(position) -> str:
        return str(position.stock[0])

    sample = open_survey(SAMPLE.with_name("survey-2"))
    assert sample.complete and [each.solver.total for each in sample.players] == [184, 184]
    shutil.copytree(sample.folder, tmp_path / "copy")
    parts(tmp_path / "copy")[-1].unlink()
    settings = {"size": "8x2", "face": "up", "compare": "face=stock", "out": tmp_path / "copy"}
    resumed = stats(52, 12, 1, players=["random"], columns=["code", "astray", top], **settings)
    lasting = ["code", "verdict", "astray", "top", "best_score", "score_random"]
    assert resumed.rows().select(lasting) == sample.rows().select(lasting)
    shutil.copy(sample.folder / "survey.json", tmp_path / "copy")
    with pytest.raises(OptionError, match="deal 0 gets another top"):
        stats(52, 12, 1, players=["random"], columns=["code", "astray", {"top": lambda _: "?"}], **settings)
    with pytest.raises(OptionError, match=r"the survey here has columns \[code"):
        stats(52, 12, 1, players=["random"], **settings)


OWN_CODE = """
import functools, opencards

WEIGHTS = {"low": 1}

@functools.cache
def helper(card):
    return card.value * WEIGHTS["low"]

def make(extra):
    return lambda position, more=0: helper(position.grid.at[0]) + extra + more

column = make(2)

def player(view):
    return list(view.legal_moves())[0]

@opencards.register
class Mine(opencards.Position65):
    game = "mine"
    LONGEST = 8

    def is_line(self, cards):
        return len(cards) <= self.LONGEST and super().is_line(cards)
"""


def survey_with(source, folder):
    """As a notebook would run it: the code has no file."""
    names = {"__name__": "notebook"}
    with games_restored():
        exec(source, names)
        own = {"columns": {"mine": names["column"]}, "players": [names["player"]]}
        return stats("mine", 40, size="4x3", face="up", out=folder, **own).rows()


@pytest.mark.parametrize(
    "edit",
    [
        ('"low": 1', '"low": 2'),
        ("value *", "value +"),
        ("make(2)", "make(3)"),
        ("more=0", "more=1"),
        ("())[0]", "())[-1]"),
        ("LONGEST = 8", "LONGEST = 2"),
        (" and super()", " or super()"),
    ],
)
def test_resuming_with_changed_code_is_refused(edit, tmp_path):
    rows = survey_with(OWN_CODE, tmp_path)
    with pytest.raises(OptionError, match="have changed"):
        survey_with(OWN_CODE.replace(*edit), tmp_path)
    assert survey_with(OWN_CODE, tmp_path) == rows


def test_code_that_gives_the_same_rows_resumes_and_is_checked_once(monkeypatch, tmp_path):
    rows, edited = survey_with(OWN_CODE, tmp_path), OWN_CODE.replace("extra + more", "more + extra")
    assert survey_with(edited, tmp_path) == rows
    monkeypatch.setattr(running, "solve_chunk", None)
    assert survey_with(f"# A comment.\nunused = 1\n{edited}", tmp_path) == rows


@pytest.mark.slow
def test_a_users_game_resumes_unchecked_in_another_process_and_compiles_nothing(tmp_path):
    flags = [
        "--rules",
        RULES[-1],
        "--game",
        "pairs",
        "--size",
        "2x2",
        "--deals",
        "5",
        "--out",
        tmp_path / "out",
    ]
    for seed in "12":
        env = os.environ | {"OPENCARDS_CACHE_DIR": str(tmp_path / "cache"), "PYTHONHASHSEED": seed}
        done = subprocess.run([*COMMAND[:4], *flags], env=env, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
    assert not list(tmp_path.glob("cache/*"))


def edit_record(folder, **changes):
    path = folder / "survey.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def swap_in_other_rows(folder):
    stats(65, 1, 2, out=folder.parent / "other")
    shutil.copy(parts(folder.parent / "other")[0], parts(folder)[0])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: edit_record(folder, format=99), "unknown format 99"),
        (lambda folder: edit_record(folder, settings=[]), '"settings" cannot be'),
        (lambda folder: edit_record(folder, target=7), "target should be"),
        (lambda folder: (folder / "survey.json").write_text("{"), "record is damaged"),
        (lambda folder: parts(folder)[0].unlink(), "should start at deal 0"),
        (lambda folder: parts(folder)[1].write_bytes(b"PAR1"), "file is damaged"),
        (
            lambda folder: shutil.copy(parts(folder)[1], folder / "deals" / "9.parquet"),
            "should start at deal 30",
        ),
        (swap_in_other_rows, "not made with the settings"),
    ],
)
def test_a_damaged_survey_is_refused(damage, message, tmp_path):
    damage(folder := Path(shutil.copytree(SAMPLE, tmp_path / "copy")))
    with pytest.raises(RecordError, match=message):
        open_survey(folder)
