"""`--batch`: answering a file of codes, a line at a time and in order."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import click

from opencards.commands.arguments import Source
from opencards.commands.output import BAD_INPUT, DONE, UNKNOWN, language, tell, to_json
from opencards.progress import clear_progress, progress
from puzzles.errors import InputError, NotationError, OptionError
from puzzles.faces import cards_shown, faces_in_use, is_ordinary
from puzzles.games.registry import BY_THE_BOOK, EVERY_KIND, OptionValues
from puzzles.language import say, translated
from puzzles.notation import parse_line
from puzzles.options import option_name
from puzzles.position import Position
from puzzles.words import counted

if TYPE_CHECKING:
    from opencards.inputs import Entry

BAD_LINE = "not read"
_CHUNK_SECONDS = 0.1  # long enough to hide the cost of sending a chunk, short enough to keep output coming

Answer = tuple[str, str]  # a line's outcome and its output
Together = Callable[[list["Entry"]], list[Answer | None]]  # answers those that it can of a chunk's lines


class Task(NamedTuple):
    """Its functions go to other processes, so they must be picklable."""

    answer: Callable[[int, Position], Answer]
    complain: Callable[[int, str], str]  # to a bad line's output
    options: OptionValues
    together: Together | None
    ordinary: bool


class Answered(NamedTuple):
    """The output for a chunk of lines."""

    text: str
    outcomes: Counter[str]
    seconds: float


def position_unless_batch(
    source: Source, batch: str | None, jobs: int | None, **for_one: object
) -> Position | None:
    """`for_one` has the values of the flags that a batch cannot take."""
    if batch is None:
        if jobs is not None:
            raise click.UsageError("--jobs needs --batch")
        return source.position()
    if source.is_given:
        raise click.UsageError("--batch reads its positions from the file, so give no other")
    for name in filter(for_one.get, for_one):
        raise click.UsageError(f"--{option_name(name)} is for one position, not for --batch")
    for name, value in source.rules.items():
        if name != BY_THE_BOOK:
            _check_some_game_takes(option_name(name), value)
    return None


def _check_some_game_takes(name: str, value: str) -> None:
    """A misspelt value is refused once, and not on every line."""
    refusals = []
    for option in (option for kind in EVERY_KIND for option in kind.OPTIONS if option.name == name):
        try:
            option.read(value)
            return
        except OptionError as error:
            refusals.append(error)
    raise (
        refusals[0] if refusals else click.UsageError(f"--{name} makes a deal, so it cannot go with --batch")
    )


def print_batch(
    path: str,
    answer: Callable[[int, Position], Answer],
    source: Source,
    jobs: int | None,
    as_json: bool,
    together: Together | None = None,
) -> int:
    complain = _json_complaint if as_json else partial(_text_complaint, language())
    task = Task(answer, complain, source.rules, together, is_ordinary())
    outcomes: Counter[str] = Counter()
    started = time.monotonic()
    with progress("position") as advance, closing(_run_batch(path, task, jobs or 1)) as chunks:
        for chunk in chunks:
            clear_progress()
            print(chunk.text if as_json else cards_shown(chunk.text), flush=True)
            outcomes += chunk.outcomes
            advance(chunk.outcomes.total())
    if not outcomes:
        from opencards.inputs import name_of

        raise NotationError(say("inputs.no_code", name=name_of(path)))
    tally = "".join(f", {count:,} {outcome}" for outcome, count in sorted(outcomes.items()))
    tell(f"{counted(outcomes.total(), 'line')} in {time.monotonic() - started:.1f} s{tally}")
    return BAD_INPUT if outcomes[BAD_LINE] else UNKNOWN if outcomes["unknown"] else DONE


def _run_batch(path: str, task: Task, jobs: int) -> Generator[Answered, None, None]:
    from opencards.inputs import code_blocks
    from solver.parallel import ordered_map

    size = 1

    def chunks() -> Iterator[list["Entry"]]:
        for lines in code_blocks(path):
            while lines:
                chunk, lines = lines[:size], lines[size:]
                yield chunk

    with closing(ordered_map(partial(_answer_chunk, task), chunks(), jobs)) as results:
        for result in results:
            yield result
            rate = result.outcomes.total() / max(result.seconds, 1e-6)
            size = max(1, min(2 * size, int(rate * _CHUNK_SECONDS)))


def _answer_chunk(task: Task, lines: list["Entry"]) -> Answered:
    started = time.monotonic()
    known = task.together(lines) if task.together else [None] * len(lines)
    answers = [answer or _answer_line(task, *line) for answer, line in zip(known, lines, strict=True)]
    outcomes, outputs = zip(*answers, strict=True)
    return Answered("\n".join(outputs), Counter(outcomes), time.monotonic() - started)


def _answer_line(task: Task, number: int, line: str | InputError) -> Answer:
    try:
        if isinstance(line, InputError):
            raise line
        with faces_in_use(ordinary=task.ordinary):
            return task.answer(number, parse_line(line, task.options))
    except InputError as error:
        return BAD_LINE, task.complain(number, error.cause)


def _json_complaint(line: int, cause: str) -> str:
    return to_json({"line": line, "error": cause})


def _text_complaint(lang: str, line: int, cause: str) -> str:
    return f"line {line}: error: {translated(cause, lang)}"
