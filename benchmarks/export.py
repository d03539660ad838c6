"""Whether CaDiCaL gives our verdict on the CNF of seeded positions, and each of its models is a win."""

import argparse
import shutil

from tests.support.outside_solvers import tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000)
    positions = parser.parse_args().positions
    if not shutil.which("cadical"):
        parser.error("this needs the program cadical")
    counts = tally(positions)
    print(dict(counts))
    raise SystemExit(0 if counts.keys() <= {"solvable", "unsolvable"} else 1)


if __name__ == "__main__":
    main()
