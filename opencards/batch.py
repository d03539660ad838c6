"""Answering a file of codes, a line at a time and in order."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from opencards.inputs import Entry, code_blocks
from puzzles.errors import InputError
from puzzles.games.registry import OptionValues
from puzzles.notation import parse_line
from puzzles.position import Position
from solver.parallel import ordered_map

BAD_LINE = "not read"
_CHUNK_SECONDS = 0.05  # long enough to hide the cost of sending a chunk, short enough to keep output coming


class Task(NamedTuple):
    """Its functions go to other processes, so they must be picklable."""

    answer: Callable[[int, Position], tuple[str, str]]  # to a line's outcome and its output
    complain: Callable[[int, str], str]  # to a bad line's output
    options: OptionValues


class Chunk(NamedTuple):
    text: str
    outcomes: Counter[str]
    seconds: float


def run_batch(path: str | Path, task: Task, jobs: int) -> Generator[Chunk, None, None]:
    size = 1

    def chunks() -> Iterator[list[Entry]]:
        for lines in code_blocks(path):
            while lines:
                chunk, lines = lines[:size], lines[size:]
                yield chunk

    with closing(ordered_map(partial(_answer_chunk, task), chunks(), jobs)) as results:
        for result in results:
            yield result
            rate = result.outcomes.total() / max(result.seconds, 1e-6)
            size = max(1, min(2 * size, int(rate * _CHUNK_SECONDS)))


def _answer_chunk(task: Task, lines: list[Entry]) -> Chunk:
    started = time.monotonic()
    outputs, outcomes = [], []
    for number, line in lines:
        try:
            if isinstance(line, InputError):
                raise line
            outcome, output = task.answer(number, parse_line(line, task.options))
        except InputError as error:
            outcome, output = BAD_LINE, task.complain(number, error.cause)
        outcomes.append(outcome)
        outputs.append(output)
    return Chunk("\n".join(outputs), Counter(outcomes), time.monotonic() - started)
