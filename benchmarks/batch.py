"""Batches and surveys beside the yardstick, two jobs beside one, and today beside old commits."""

import argparse
import contextlib
import csv
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import opencards
from benchmarks import yardstick
from benchmarks.measure import OPENCARDS, Usage, measure, print_heading, print_row, timed
from opencards.__main__ import main as run_command
from solver.engines.dfs import loaded
from solver.limits import Limits

ROOT = Path(__file__).parents[1]
RELEASE = "3bba739"
_FEW = 20
# The yardstick of game 65 plays `crossing=single` whatever the code says; its wins hold for the default too.
WITH_YARDSTICK = {
    "65": 10_000,
    "65 crossing=single": 10_000,
    "65 lines=suit+value crossing=single": 2_000,
    "52": 100_000,
    "65 csv": 10_000,
    "52 csv": 100_000,
}
SETS = WITH_YARDSTICK | {"65 overlay=yes": 10_000, "65 removal=forced": 3_000}
SETS |= {"52 chain=yes": 20_000, "52 end=stock": 3_000}


def _codes(deals: Any, game: int, **rules: Any) -> list[str]:
    positions: Any = opencards.from_array(deals, game, **rules)
    return [position.code for position in positions]


def dealt(name: str, count: int, file: Path) -> tuple[Any, list[str]]:
    """The deals as an array and as codes, which are also written to the file."""
    game, *words = name.split()
    deals = opencards.deal_many(int(game), count, 0)
    codes = _codes(deals, int(game), **dict(word.split("=") for word in words if word != "csv"))
    with file.open("w", newline="") as stream:
        if "csv" in words:
            csv.writer(stream).writerows([("id", "code"), *enumerate(codes)])
        else:
            print(*codes, sep="\n", file=stream)
    return deals.reshape(count, -1, 8, 8), codes


def run_here(out: Path, *arguments: object) -> float:
    """A command's seconds of CPU. It runs in this process, as a start-up varies too much to be subtracted."""
    with (
        out.open("w") as stream,
        contextlib.redirect_stdout(stream),
        contextlib.redirect_stderr(io.StringIO()),
        patch("sys.argv", ["opencards", *map(str, arguments)]),
    ):
        started = time.process_time()
        try:
            run_command()
        except SystemExit as end:
            assert not end.code, arguments
        return time.process_time() - started


def batches(arguments: argparse.Namespace, folder: Path) -> None:
    print_heading("deals", "lines", "search, µs", "the rest, µs", "yardstick, µs", "ratio")
    file, out = folder / "codes", folder / "out"
    batch = partial(run_here, out, "solve", "--batch", file, "--json")
    for name in arguments.only or SETS:
        deals, codes = dealt(name, int(SETS[name] * arguments.scale), file)
        batch()  # This also loads the kernels.
        verdicts, rounds = [json.loads(line)["verdict"] for line in out.read_text().splitlines()], []
        for _ in range(arguments.rounds):
            _, search = timed(loaded(opencards.parse(codes[0])).survey_all, deals, Limits(None, 64))
            ours = batch()
            theirs = _yardstick(name, codes, verdicts) if name in WITH_YARDSTICK else float("nan")
            times = [1e6 * each / len(codes) for each in (search, ours - search, theirs)]
            rounds.append([*times, ours / theirs])
        *times, ratio = map(median, zip(*rounds, strict=True))
        cells = [*(f"{each:,.0f}" for each in times), f"{ratio:.2f}x"]
        print_row(name, f"{len(codes):,}", *("" if "nan" in cell else cell for cell in cells))


def _yardstick(name: str, codes: list[str], verdicts: list[str]) -> float:
    program = yardstick.build(int(name[:2]), runs="lines=" not in name)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    found = yardstick.run(program, codes).verdicts
    if any(theirs not in (ours, "unknown") for theirs, ours in zip(found, verdicts, strict=True)):
        raise AssertionError(f"the verdicts differ for {name}")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def surveys(arguments: argparse.Namespace, folder: Path) -> None:
    print_heading("game", "deals", "`stats --out` over the yardstick", "`solve_many` over `stats`")
    for game in 65, 52:
        count = int(SETS[str(game)] * arguments.scale)
        deals, codes = opencards.deal_many(game, count, 0), dealt(str(game), count, folder / "codes")[1]
        verdicts, rounds = opencards.solve_many(deals, game)["verdict"].to_pylist(), []
        command = "stats", f"--game={game}", f"--deals={count}", "--seed=0", "--jobs=1", "--out"
        for _ in range(arguments.rounds):
            stored = run_here(folder / "out", *command, tempfile.mkdtemp(dir=folder))
            _, given = timed(opencards.solve_many, deals, game)
            _, seeded = timed(opencards.stats, game, count, 0)
            rounds.append((stored / _yardstick(str(game), codes, verdicts), given / seeded))
        print_row(game, f"{count:,}", *(f"{median(each):.2f}x" for each in zip(*rounds, strict=True)))


def jobs(arguments: argparse.Namespace, folder: Path) -> None:
    """The gain by CPU is what two idle cores allow: one job's time over half of the two jobs' total."""

    def beyond_start_up(commands: list[list[str]], jobs: int) -> Usage:
        few, many = (measure([OPENCARDS, *each, f"--jobs={jobs}"], folder / "out") for each in commands)
        return Usage(*(b - a for a, b in zip(few, many, strict=True)))._replace(megabytes=many.megabytes)

    print_heading("work", "1 job, s", "parent, s", "workers, s", "gain by CPU", "gain by the clock", "MB")
    for game, lines, deals in ("65", 30_000, 40_000), ("52", 200_000, 500_000):
        dealt(game, _FEW, few := folder / "few")
        dealt(game, 2_000, many := folder / "many")
        many.write_text(many.read_text() * int(lines * arguments.scale / 2_000))
        batch = [["solve", "--batch", str(file), "--json"] for file in (few, many)]
        survey = [["stats", f"--game={game}", f"--deals={n}"] for n in (_FEW, int(deals * arguments.scale))]
        for name, commands in ("batch", batch), ("survey", survey):
            measure([OPENCARDS, *commands[0]], folder / "out")  # This fills the kernels' cache.
            found = []
            for _ in range(arguments.rounds):
                one, two = (beyond_start_up(commands, jobs) for jobs in (1, 2))
                gains = 2 * one.own / (two.own + two.workers), one.seconds / two.seconds
                found.append((one.own, two.own, two.workers, *gains, two.megabytes))
            *figures, megabytes = map(median, zip(*found, strict=True))
            print_row(f"{name} of {game}", *(f"{each:.2f}" for each in figures), round(megabytes))


def checkout(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, folder / commit], check=True)
    subprocess.run(["git", "checkout", "-q", commit], cwd=folder / commit, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / commit], check=True)
    return folder / commit


def compiling(arguments: argparse.Namespace, folder: Path) -> None:
    lines = "solve --game 65 --seed 1", "solve --game 52 --seed 1"
    _beside_release(lines, arguments.rounds, folder, is_first_run=True)


def commands(arguments: argparse.Namespace, folder: Path) -> None:
    lines = [
        "--help",
        "deal --game 65 --seed 1",
        "solve --game 65 --seed 1",
        "solve --game 52 --seed 1",
        "hint --game 65 --seed 1",
        "analyse --game 65 --size 5x5 --cards 21 --seed 1",
        "stats --game 52 --deals 20000 --seed 1 --jobs 1",
        "solve --batch all --json",
    ]
    dealt("65", 1_000, folder / "all")
    with contextlib.chdir(folder):
        _beside_release(lines, arguments.rounds, folder, is_first_run=False)


def _beside_release(lines: Sequence[str], rounds: int, folder: Path, is_first_run: bool) -> None:
    """Whole commands, with their start-up."""

    def seconds(line: str, root: Path) -> float:
        cache = {"OPENCARDS_CACHE_DIR": tempfile.mkdtemp(dir=folder)} if is_first_run else {}
        command = [sys.executable, "-P", "-m", "opencards", *line.split()]
        return measure(command, folder / "out", os.environ | cache | {"PYTHONPATH": str(root)}).own

    print_heading("command", "s", f"at {RELEASE}, s", "ratio")
    roots = checkout("HEAD", folder), checkout(RELEASE, folder)
    for line in lines:
        pairs = [[seconds(line, root) for root in roots] for _ in range(rounds + (not is_first_run))]
        _print_medians(f"`{line}`", pairs[-rounds:])


def _print_medians(name: object, pairs: list[list[float]]) -> None:
    columns = *zip(*pairs, strict=True), [now / then for now, then in pairs]
    print_row(name, *(f"{median(column):.2f}" for column in columns))


_TIME_ANALYSE = """
import sys, time, opencards
positions = list(map(opencards.parse, sys.stdin.read().split()))
for repeats in 1, 5:
    started = time.process_time()
    list(map(opencards.analyse, positions * repeats))
print(1000 * (time.process_time() - started) / repeats / len(positions))
"""


def analyse(arguments: argparse.Namespace, folder: Path) -> None:
    deals = opencards.deal_many(52, int(20_000 * arguments.scale), 0)
    verdicts = opencards.solve_many(deals, 52)["verdict"].to_numpy()
    codes = _codes(deals[verdicts == "solvable"], 52)
    run = partial(
        subprocess.check_output, [sys.executable, "-c", _TIME_ANALYSE], input=" ".join(codes).encode()
    )
    roots = ROOT, checkout("b8458cc", folder)
    print_heading("solvable deals of 52", "mean ms", "at b8458cc, ms", "ratio")
    _print_medians(len(codes), [[float(run(cwd=root)) for root in roots] for _ in range(arguments.rounds)])


def main() -> None:
    parts = {part.__name__: part for part in (batches, surveys, jobs, compiling, commands, analyse)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="batches")
    parser.add_argument("--only", nargs="+", choices=SETS, metavar="DEALS", help="some rows of `batches`")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of so many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[arguments.part](arguments, Path(folder))


if __name__ == "__main__":
    main()
