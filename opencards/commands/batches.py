"""Running `--batch` for a command."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing

import click

from opencards.commands.arguments import Source
from opencards.commands.output import BAD_INPUT, DONE, UNKNOWN, tell, to_json
from opencards.progress import clear_progress, progress
from puzzles.errors import OptionError
from puzzles.games.registry import EVERY_KIND
from puzzles.position import Position
from puzzles.words import counted


def check_batch_flags(source: Source, batch: str | None, jobs: int | None) -> None:
    if batch is None and jobs is not None:
        raise click.UsageError("--jobs needs --batch")
    if batch is not None and source.is_given:
        raise click.UsageError("--batch reads its positions from the file, so give no other")
    if batch is not None:
        for name, value in source.rules.items():
            _check_some_game_takes(name, value)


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
    answer: Callable[[int, Position], tuple[str, str]],
    source: Source,
    jobs: int | None,
    as_json: bool,
) -> int:
    from opencards.batch import BAD_LINE, Task, run_batch

    task = Task(answer, _json_complaint if as_json else _text_complaint, source.rules)
    outcomes: Counter[str] = Counter()
    started = time.monotonic()
    with progress("position") as advance, closing(run_batch(path, task, jobs or 1)) as chunks:
        for chunk in chunks:
            clear_progress()
            print(chunk.text, flush=True)
            outcomes += chunk.outcomes
            advance(chunk.outcomes.total())
    tally = "".join(f", {count:,} {outcome}" for outcome, count in sorted(outcomes.items()))
    tell(f"{counted(outcomes.total(), 'line')} in {time.monotonic() - started:.1f} s{tally}")
    return BAD_INPUT if outcomes[BAD_LINE] else UNKNOWN if outcomes["unknown"] else DONE


def _json_complaint(line: int, cause: str) -> str:
    return to_json({"line": line, "error": cause})


def _text_complaint(line: int, cause: str) -> str:
    return f"line {line}: error: {cause}"
