"""What the owner of a server may set. It is apart from the server so that `--help` need not import that."""

import math
from dataclasses import dataclass
from pathlib import Path

from puzzles.errors import OptionError

TITLE = "Open Cards"
BODY_BYTES = 64 * 1024
SOLVE_MEGABYTES = 256.0
HINT_SECONDS = 3.0  # at a table, where a longer search would add little


@dataclass(frozen=True)
class Settings:
    title: str = TITLE
    time_limit: float = 10.0  # seconds for one solve, its wait included
    jobs: int = 2  # threads of each queue
    queue: int = 32  # requests that may wait in each queue
    tables: int = 200  # games kept
    data: Path | None = None  # the folder for them; without one they are in memory only

    def __post_init__(self) -> None:
        check_title(self.title)
        if not 0 < self.time_limit < math.inf:
            raise OptionError(f"the time limit must be a number of seconds above 0, not {self.time_limit}")


def check_title(title: str) -> None:
    if not title.strip() or len(title) > 80 or not title.isprintable():
        raise OptionError("the title must be 1 to 80 printable characters")
