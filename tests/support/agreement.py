"""Whether the three engines agree, on seeded positions across the options."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from puzzles.position import Position
from solver.defaults import Engine
from solver.solve import solve
from tests.support.positions import position52, position65

_ENGINES: tuple[Engine, ...] = ("dfs", "astar", "cpsat")


def balanced(positions: int) -> Iterator[Position]:
    """A third are of game 52. Seeds are passed over as needed for every second position to be lost."""
    for index in range(positions):
        pair = index // 2
        seeds = count(pair, 8 * 3 * positions)  # steps that keep the mix of options
        drawn = (position65(seed, 14) if pair % 3 else position52(seed // 3, 5) for seed in seeds)
        wanted = "unsolvable" if index % 2 else "solvable"
        yield next(position for position in drawn if solve(position).verdict == wanted)


def tally(positions: int) -> Counter[str]:
    """The verdicts that all three gave. Anything else is counted under the position's code."""
    counts: Counter[str] = Counter()
    for position in balanced(positions):
        verdicts = {solve(position, engine=engine).verdict for engine in _ENGINES}
        counts[verdicts.pop() if len(verdicts) == 1 else position.code] += 1
    return counts
