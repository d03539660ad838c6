"""`stats` on one core beside the yardstick, with ten times the deals, and beside `solve_many`."""

import argparse
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import opencards
from benchmarks import yardstick
from benchmarks.measure import OPENCARDS, measure, print_heading, print_row
from opencards.surveys.survey import open_survey

# The yardstick of game 65 plays `crossing=single` whatever the code says; its wins hold for the default too.
SETS = (
    ("65", ["--game", "65"], 20_000),
    ("65 `crossing=single`", ["--game", "65", "--crossing", "single"], 20_000),
    ("52", ["--game", "52"], 200_000),
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    folder: Path


def _children_seconds() -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def survey(flags: list[str], deals: int, scratch: Path) -> Cost:
    """The whole command: start-up, dealing, solving, the referee's sample and the Parquet files."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    command = [OPENCARDS, "stats", *flags, "--deals", str(deals), "--seed", "1", "--out", str(folder)]
    usage = measure(command, scratch / "out.txt")
    if not open_survey(folder).complete:
        raise subprocess.SubprocessError(f"the survey did not finish: {command}")
    return Cost(usage.own, usage.megabytes, folder)


def beside_yardstick(sources: Path, scratch: Path, scale: float) -> None:
    print_heading("game", "deals", "yardstick, ms a deal", "`stats`", "ratio", "ratio without start-up")
    for name, flags, count in SETS:
        deals = int(count * scale)
        survey(flags, 1, scratch)  # fills the cache of kernels
        start_up, cost = survey(flags, 1, scratch), survey(flags, deals, scratch)
        stored = open_survey(cost.folder)
        rows = stored.rows().select(["case", "seed", "verdict"]).to_pylist()
        program = yardstick.build(sources, int(flags[1]))
        codes = [stored.position(row).code for row in rows]
        before = _children_seconds()
        verdicts = yardstick.run(program, codes).verdicts
        baseline = _children_seconds() - before
        if verdicts != [row["verdict"] for row in rows]:
            raise AssertionError(f"the verdicts differ for game {name}")
        times = (f"{1000 * seconds / deals:.3f}" for seconds in (baseline, cost.seconds))
        ratios = (f"{seconds / baseline:.2f}" for seconds in (cost.seconds, cost.seconds - start_up.seconds))
        print_row(name, f"{deals:,}", *times, *ratios)


def ten_times(scratch: Path, scale: float) -> None:
    print_heading("game", "deals", "seconds after start-up", "ratio", "peak MB")
    for name, flags, count in (SETS[0], SETS[2]):
        deals = int(count * scale / 2)
        survey(flags, 1, scratch)
        start_up, few, many = (survey(flags, each, scratch) for each in (1, deals, 10 * deals))
        short, long = few.seconds - start_up.seconds, many.seconds - start_up.seconds
        print_row(
            name,
            f"{deals:,} and {10 * deals:,}",
            f"{short:.1f} and {long:.1f}",
            f"{long / short:.1f}",
            f"{few.megabytes:.0f} and {many.megabytes:.0f}",
        )


def _seconds(call: Callable[[], object]) -> float:
    started = time.process_time()
    call()
    return time.process_time() - started


def arrays(scale: float, rounds: int = 5) -> None:
    """`solve_many` checks its array and builds a table, and `stats` deals and only counts.

    Both have the referee replay the same wins, whose time is taken off each.
    """
    print_heading("game", "deals", "`stats`, s", "`solve_many`, s", "wins replayed", "their time, s", "ratio")
    for name, flags, count in SETS:
        game, deals = int(flags[1]), int(count * scale / 2)
        rules: dict[str, Any] = {
            flag[2:]: value for flag, value in zip(flags[2::2], flags[3::2], strict=True)
        }
        array = opencards.deal_many(game, deals, 1)
        table = opencards.solve_many(array, game, **rules)
        if table != opencards.stats(game, deals, 1, keep_rows=True, **rules).rows().select(
            table.column_names
        ):
            raise AssertionError(f"the rows differ for game {name}")
        replayed = array[table["replayed"].to_numpy()]
        calls = (
            partial(opencards.stats, game, deals, 1, keep_rows=False, **rules),
            partial(opencards.solve_many, array, game, **rules),
            partial(_replay, replayed, game, rules),
        )
        times = [list(map(_seconds, calls)) for _ in range(rounds)]
        seeded, given, replays = map(median, zip(*times, strict=True))
        ratio = median((given - replays) / (seeded - replays) for seeded, given, replays in times)
        print_row(
            name,
            f"{deals:,}",
            f"{seeded:.2f}",
            f"{given:.2f}",
            len(replayed),
            f"{replays:.3f}",
            f"{ratio:.2f}",
        )


def _replay(deals: Any, game: int, rules: dict[str, Any]) -> None:
    for deal in deals:
        position: Any = opencards.from_array(deal, game, **rules)
        opencards.solve(position)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--yardstick", type=Path, default=yardstick.SOURCES, help="the folder of the C++ files"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of deals")
    parser.add_argument("--arrays", action="store_true", help="only `solve_many` beside `stats`")
    arguments = parser.parse_args()
    if arguments.arrays:
        arrays(arguments.scale)
        return
    with tempfile.TemporaryDirectory() as scratch:
        beside_yardstick(arguments.yardstick, Path(scratch), arguments.scale)
        ten_times(Path(scratch), arguments.scale)


if __name__ == "__main__":
    main()
