"""Batches and surveys beside the yardstick, two jobs beside one, and today beside old commits."""

import argparse
import contextlib
import csv
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import opencards
from benchmarks import yardstick
from benchmarks.measure import OPENCARDS, Usage, cpu_seconds, measure, print_heading, print_row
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


def dealt(name: str, count: int, folder: Path) -> tuple[Any, list[str], list[Path]]:
    """The deals as an array, as codes, and as two files: a few lines to time the start-up, and all."""
    game, *words = name.split()
    rules: dict[str, Any] = dict(word.split("=") for word in words if word != "csv")
    deals = opencards.deal_many(int(game), count, 0)
    codes = _codes(deals, int(game), **rules)
    files = [folder / "first", folder / "all"]
    for file, lines in zip(files, (codes[:_FEW], codes + codes[:_FEW]), strict=True):
        with file.open("w", newline="") as stream:
            if "csv" in words:
                csv.writer(stream).writerows([("id", "code"), *enumerate(lines)])
            else:
                print(*lines, sep="\n", file=stream)
    return deals.reshape(count, -1, 8, 8), codes, files


def beyond_start_up(commands: list[list[str]], out: Path, jobs: int = 1) -> Usage:
    start_up, whole = (measure([OPENCARDS, *command, f"--jobs={jobs}"], out) for command in commands)
    return Usage(*(b - a for a, b in zip(start_up, whole, strict=True)))._replace(megabytes=whole.megabytes)


def batch_commands(files: list[Path]) -> list[list[str]]:
    return [["solve", "--batch", str(file), "--json"] for file in files]


def batches(arguments: argparse.Namespace, folder: Path) -> None:
    print_heading("deals", "lines", "search, µs", "the rest, µs", "yardstick, µs", "ratio")
    for name in arguments.only or SETS:
        deals, codes, files = dealt(name, int(SETS[name] * arguments.scale), folder)
        out = folder / "out"
        measure([OPENCARDS, *batch_commands(files)[1]], out)  # This also fills the kernels' cache.
        verdicts = [json.loads(line)["verdict"] for line in out.read_text().splitlines()[:-_FEW]]
        rounds = []
        for _ in range(arguments.rounds):
            search = cpu_seconds(loaded(opencards.parse(codes[0])).survey_all, deals, Limits(None, 64))
            ours = beyond_start_up(batch_commands(files), out).own
            theirs = _yardstick(name, codes, verdicts) if name in WITH_YARDSTICK else float("nan")
            rounds.append(
                [1e6 * each / len(codes) for each in (search, ours - search, theirs)] + [ours / theirs]
            )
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
    """`stats --out` is a whole command. `solve_many` is timed beside `stats` in this process."""
    print_heading(
        "game", "deals", "`stats` over the yardstick", "`solve_many` over `stats`", "ten times", "MB"
    )
    for game in 65, 52:
        count = int(SETS[str(game)] * arguments.scale)
        deals, codes = opencards.deal_many(game, count, 0), dealt(str(game), count, folder)[1]
        verdicts, rounds = opencards.solve_many(deals, game)["verdict"].to_pylist(), []
        for _ in range(arguments.rounds):
            few, many = (_survey(game, each, folder) for each in (count, 10 * count))
            given = cpu_seconds(opencards.solve_many, deals, game) / cpu_seconds(
                opencards.stats, game, count, 0
            )
            theirs = _yardstick(str(game), codes, verdicts)
            rounds.append((few.own / theirs, given, many.own / few.own, many.megabytes))
        *ratios, megabytes = map(median, zip(*rounds, strict=True))
        print_row(game, f"{count:,}", *(f"{each:.2f}x" for each in ratios), round(megabytes))


def _survey(game: int, count: int, folder: Path) -> Usage:
    flags = ["stats", f"--game={game}", "--seed=0"]
    commands = [[*flags, f"--deals={each}", "--out", tempfile.mkdtemp(dir=folder)] for each in (1, count)]
    return beyond_start_up(commands, folder / "out")


def jobs(arguments: argparse.Namespace, folder: Path) -> None:
    """The gain by CPU is what two idle cores allow: one job's time over half of the two jobs' total."""
    print_heading("work", "1 job, s", "parent, s", "workers, s", "gain by CPU", "gain by the clock", "MB")
    for game, lines, deals in ("65", 30_000, 40_000), ("52", 200_000, 500_000):
        files = dealt(game, 2_000, folder)[2]
        files[1].write_text(files[1].read_text() * int(lines * arguments.scale / 2_000))
        survey = [["stats", f"--game={game}", f"--deals={n}"] for n in (_FEW, int(deals * arguments.scale))]
        for name, commands in ("batch", batch_commands(files)), ("survey", survey):
            measure([OPENCARDS, *commands[0]], folder / "out")  # This fills the kernels' cache.
            found = []
            for _ in range(arguments.rounds):
                one, two = (beyond_start_up(commands, folder / "out", jobs) for jobs in (1, 2))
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
    dealt("65", 1_000, folder)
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
