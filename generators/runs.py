"""What a run of puzzles is in every game: a count of them, no two alike, and an end if none comes."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from puzzles.errors import OptionError, quoted

P = TypeVar("P")


def check_run(count: int, jobs: int) -> None:
    for name, number, least in (("count", count, 0), ("jobs", jobs, 1)):
        if type(number) is not int or number < least:
            raise OptionError(f"{name} must be a whole number from {least} up, not {quoted(number)}")


def new_puzzles(
    tries: Iterable[P | None],
    count: int,
    *,
    key: Callable[[P], Hashable],
    patience: Callable[[int], int],
    why_not: Callable[[int], str],
    made: Sequence[P] = (),
) -> Iterator[P]:
    """The tries with a new `key`, until there are `count` with those already `made`, which must be fewer.

    From the number found so far, `patience` gives the tries in a row that may fail, and `why_not` the error.
    """
    seen, found, misses = set(map(key, made)), len(made), 0
    for puzzle in tries:
        if puzzle and (mark := key(puzzle)) not in seen:
            seen.add(mark)
            found, misses = found + 1, 0
            yield puzzle
            if found == count:
                return
        elif (misses := misses + 1) == patience(found):
            raise OptionError(why_not(found))
