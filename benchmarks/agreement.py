"""Whether the three engines agree, on seeded positions across the options."""

import argparse

from tests.support.agreement import tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    counts = tally(parser.parse_args().positions)
    print(dict(counts))
    raise SystemExit(0 if counts.keys() <= {"solvable", "unsolvable"} else 1)


if __name__ == "__main__":
    main()
