"""Full deals beside the yardstick: the search alone, the whole batch command, two jobs, and start-up."""

import argparse
import json
import os
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import yardstick
from benchmarks.measure import OPENCARDS, measure, milliseconds, print_heading, print_row
from generators.deals import deal
from puzzles.position import Position
from solver.engines.dfs import loaded, prepare
from solver.limits import Limits

# The yardstick of game 65 plays `crossing=single` whatever the code says; its wins hold for the default too.
SETS: tuple[tuple[str, int, int, dict[str, str]], ...] = (
    ("65", 65, 10_000, {}),
    ("65 `crossing=single`", 65, 10_000, {"crossing": "single"}),
    ("52", 52, 100_000, {}),
)
ROUNDS = 5  # one timing on a shared machine can be off by a fifth, so each figure is a median
SLICES = 10


def search_ratio(positions: list[Position], program: Path) -> float:
    """The two take turns, a slice of the deals at a time, so that both meet the same load."""
    limits, ours, theirs = Limits(None, 64), 0.0, 0.0
    for part in (positions[start::SLICES] for start in range(SLICES)):
        theirs += yardstick.run(program, [position.code for position in part]).seconds
        started = time.perf_counter()
        for position in part:
            loaded(position).search(limits)
        ours += time.perf_counter() - started
    return ours / theirs


def batch(codes: list[str], jobs: int, folder: Path) -> tuple[float, float, list[str]]:
    """Seconds beyond those of a batch of one line, peak megabytes, and the verdicts."""
    source, out = folder / "codes.txt", folder / "out.jsonl"
    usages = []
    for lines in (codes[:1], codes):
        source.write_text("\n".join(lines))
        usages.append(
            measure([OPENCARDS, "solve", "--batch", str(source), "--json", "--jobs", str(jobs)], out)
        )
    verdicts = [json.loads(line)["verdict"] for line in out.read_text().splitlines()]
    return usages[1].seconds - usages[0].seconds, usages[1].megabytes, verdicts


class Round(NamedTuple):
    yardstick_seconds: float
    search_ratio: float
    batch_ratio: float
    gain_of_two_jobs: float
    one_job_megabytes: float
    two_jobs_megabytes: float
    unknown: float


def one_round(positions: list[Position], program: Path, folder: Path) -> Round:
    codes = [position.code for position in positions]
    search = search_ratio(positions, program)
    baseline = yardstick.run(program, codes)
    one, one_megabytes, verdicts = batch(codes, 1, folder)
    two, two_megabytes, again = batch(codes, 2, folder)
    if not verdicts == again == baseline.verdicts:
        raise AssertionError(f"the verdicts differ for game {positions[0].game}")
    ratios = search, one / baseline.seconds, one / two
    return Round(baseline.seconds, *ratios, one_megabytes, two_megabytes, verdicts.count("unknown"))


def compare(sources: Path, folder: Path, scale: float) -> None:
    print_heading(
        "game", "deals", "unknown", "yardstick, ms a deal", "search", "batch", "2 jobs", "MB, 1 job and 2"
    )
    for name, game, count, options in SETS:
        positions = [deal(game, seed, size=None, cards=None, **options) for seed in range(int(count * scale))]
        rounds = [one_round(positions, yardstick.build(sources, game), folder) for _ in range(ROUNDS)]
        mid = Round(*map(statistics.median, zip(*rounds, strict=True)))
        ratios = (mid.search_ratio, mid.batch_ratio, mid.gain_of_two_jobs)
        print_row(
            name,
            f"{len(positions):,}",
            mid.unknown,
            milliseconds(mid.yardstick_seconds / len(positions)),
            *(f"{ratio:.2f}x" for ratio in ratios),
            f"{mid.one_job_megabytes:.0f}, {mid.two_jobs_megabytes:.0f}",
        )


def start_up(folder: Path) -> None:
    env, out = os.environ | {"OPENCARDS_CACHE_DIR": str(folder / "cache")}, folder / "out.txt"
    solve = [OPENCARDS, "solve", "--seed", "1"]
    print_heading("command", "seconds")
    print_row("first `solve`, compiling", f"{measure(solve, out, env).seconds:.1f}")
    for name, command in (("`solve`", solve), ("`--help`", [OPENCARDS, "--help"])):
        print_row(name, f"{sorted(measure(command, out, env).seconds for _ in range(5))[2]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--yardstick", type=Path, default=yardstick.SOURCES, help="the folder of the C++ files"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    arguments = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        compare(arguments.yardstick, Path(folder), arguments.scale)
        start_up(Path(folder))


if __name__ == "__main__":
    main()
