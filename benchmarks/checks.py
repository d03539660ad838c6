"""The tests that hold one part of the solver to another, on far more positions. A fault gives status 1.

engines      `dfs`, `astar` and `cpsat` give the same verdict.
export       CaDiCaL gives our verdict on the CNF, and each of its models is a win.
reasoning65  No deduction on offer rules out a win that exact search finds, and the checker accepts the steps.
reasoning52  The same holds in game 52, with the stock seen and unseen.
"""

import argparse
import shutil
from collections import Counter

from tests.support import agreement, outside_solvers, soundness52, soundness65

POSITIONS = {"engines": 2_000, "export": 1_000, "reasoning65": 10_000, "reasoning52": 10_200}


def check(part: str, positions: int) -> tuple[Counter[str], list[str]]:
    """What was tried, and the faults."""
    if part == "reasoning52":
        kinds, rules, faults = soundness52.soundness(range(positions))
        return kinds + rules, faults
    if part == "reasoning65":
        counts = sum(map(soundness65.audit, map(soundness65.sample, range(positions))), Counter[str]())
        return counts, [name for name in counts if name.startswith("FAULT")]
    counts = (agreement if part == "engines" else outside_solvers).tally(positions)
    return counts, sorted(counts.keys() - {"solvable", "unsolvable"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=POSITIONS)
    parser.add_argument("--positions", type=int)
    arguments = parser.parse_args()
    if arguments.part == "export" and not shutil.which("cadical"):
        parser.error("this needs the program cadical")
    counts, faults = check(arguments.part, arguments.positions or POSITIONS[arguments.part])
    print(*(f"{count:>9,}  {name}" for name, count in sorted(counts.items())), *faults, sep="\n")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
