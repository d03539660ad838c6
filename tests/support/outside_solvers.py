"""Whether other solvers give our verdict on our exports, for seeded positions across the options."""

import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from puzzles.position import Position
from solver.export.problems import decode, problem_text
from solver.solve import solve
from tests.support.positions import position52, position65
from tests.support.soundness52 import hand_written

_VERDICTS = {10: "solvable", 20: "unsolvable"}  # a SAT solver's exit status


def _position52(seed: int, end: str) -> Position:
    position = position52(seed, 2 if seed % 3 == 0 else 8 if seed % 4 else 4)
    position = replace(position, rules=position.rules._replace(end=end))
    return hand_written(position, random.Random(seed)) if seed % 5 == 0 else position


def balanced(positions: int) -> Iterator[Position]:
    """Half are of each game. Seeds are passed over as needed for every second position to be lost."""
    for index in range(positions):
        number, is_52 = divmod(index // 2, 2)
        seeds = count(number, 120 * positions)  # steps that keep the mix of options
        # Under `chain` only `end=stock` loses often enough to wait for.
        end = "stock" if number % 2 or (number % 3 == 0 and index % 2) else "hand"
        drawn = (_position52(seed, end) if is_52 else position65(seed, 20) for seed in seeds)
        wanted = "unsolvable" if index % 2 else "solvable"
        yield next(position for position in drawn if solve(position).verdict == wanted)


def by_cadical(position: Position) -> str:
    """Its verdict. `decode` fails unless a model replays as a win."""
    problem = problem_text(position, "cnf")
    done = subprocess.run(["cadical", "-q"], input=problem, capture_output=True, text=True, check=False)
    if done.returncode == 10:
        decode(position, done.stdout)
    return _VERDICTS[done.returncode]


def tally(positions: int) -> Counter[str]:
    """The verdicts on which CaDiCaL agrees. Any other is counted under the position's code."""
    counts: Counter[str] = Counter()
    for position in balanced(positions):
        verdict = by_cadical(position)
        counts[verdict if verdict == solve(position).verdict else position.code] += 1
    return counts
