"""Names and default limits. They are apart from the engines so that `--help` need not import those."""

from collections.abc import Callable
from typing import Literal, get_args

Engine = Literal["auto", "dfs", "astar", "cpsat", "reference"]
Verdict = Literal["solvable", "unsolvable", "unknown"]

ENGINES = get_args(Engine)
TIME_LIMIT = 60.0  # seconds for one position
MEMORY_LIMIT = 1024.0  # megabytes for one engine's tables
LONGEST_GAME = 1000  # moves after which a computer gives up a solitaire, as a user's may go round in a circle

BEFORE_COMPILING: list[Callable[[], None]] = []  # Each is called once, if a kernel is not in the cache.
