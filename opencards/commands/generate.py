"""`generate` and `daily`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from typing import Any, TypeVar

import click

from generators.packs.journal import Journal, reserved
from generators.puzzle import Puzzle
from generators.request import Request
from opencards.commands.arguments import (
    all_cores_flag,
    any_game_flag,
    every_rule_flag,
    game_flag,
    json_flag,
    lang_flag,
)
from opencards.commands.output import DONE, echo, language, print_json, tell, wants_colour
from opencards.commands.packs import GRADE, Destination, method_flag, pack_flags
from opencards.progress import clear_progress, progress, searches
from puzzles.games.registry import DEFAULT_GAME
from puzzles.language import say
from puzzles.position import GameName
from puzzles.words import counted

T = TypeVar("T")


@click.command("generate")
@any_game_flag
@method_flag
@click.option("--grade", type=GRADE, help="How hard the puzzles are.  [default: medium]")
@click.option(
    "--moves",
    "length",
    type=int,
    metavar="N",
    help="Games for two: a win or a gain in N, in place of a grade.",
)
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.  [default: 1]")
@click.option("--seed", type=int, help="Another seed gives other puzzles.  [default: 0]")
@click.option("--size", metavar="FxR", help="Files x ranks, such as 5x5.  [default: by the grade]")
@click.option("--cards", type=int, help="Solitaires: how many cards.  [default: by the grade]")
@click.option("--unique", is_flag=True, help="Game 65: every win must remove the same groups of cards.")
@click.option("--technique", metavar="NAME", help="Logic puzzles whose point is this rule, such as partners.")
@click.option(
    "--full", is_flag=True, help="Both decks on the whole board. Such a deal has no choice of grade."
)
@every_rule_flag()
@all_cores_flag
@pack_flags
def generate_command(
    game: GameName | None,
    method: str | None,
    grade: str | None,
    count: int,
    seed: int | None,
    rules: dict[str, str],
    jobs: int,
    destination: Destination,
    **parts: Any,
) -> int:
    """Make puzzles of a grade, each with a certificate that `verify` can check.

    A logic puzzle has one solution, which needs no guess, and is graded by the effort that it takes. With
    --method luck, or where logic cannot serve the request, a puzzle is graded by how seldom random play wins.
    A terminal shows the boards alone; a pipe or a file gets the certificates, which hold the solutions.

    The same flags give the same puzzles on every machine, whatever --jobs is. With --out, a run that was
    stopped carries on when the command is given again.

    The games are by Sergey Panphilov. Before you publish, note that he cites the patents RU2204430 and
    RU2243800; we have not checked whether they are in force.
    """
    from generators.generate import best_request, puzzles_for

    path = destination.path
    is_file = path and (path.is_file() or not path.exists())
    with reserved(path) if path and is_file else nullcontext() as partial:
        if (grade, parts["length"], parts["technique"], parts["full"]) == (None, None, None, False):
            grade = "medium"
        with searches() as starting:
            request = best_request(game or DEFAULT_GAME, grade, seed or 0, rules, method, starting, **parts)
        if method is None:
            _tell_if_by_luck(request)
        if seed is None:
            tell(say("logic.seed_zero"))
        if path and partial:
            _generate_resumably(request, count, jobs, Journal(path, partial, request), destination)
        else:
            with searches() as starting, closing(puzzles_for(request, count, jobs, (), starting)) as puzzles:
                write = _show_boards if _is_for_a_reader(destination) else destination.write
                write(_with_progress(puzzles, count, 0))
    return DONE


def _tell_if_by_luck(request: Request) -> None:
    if request.is_by_luck:
        tell(say("logic.by_luck_instead"))


def _is_for_a_reader(destination: Destination) -> bool:
    """Whether the puzzles go to a terminal, and no flag has named their format."""
    flags = click.get_current_context().params
    return destination.path is None and not (flags["form"] or flags["as_json"]) and sys.stdout.isatty()


def _show_boards(puzzles: Iterable[Puzzle]) -> None:
    colour = wants_colour()
    for puzzle in puzzles:
        clear_progress()
        click.echo(puzzle.as_text(colour=colour, lang=language()) + "\n", color=colour)
    clear_progress()
    echo(say("generators.add_format"))


def _generate_resumably(
    request: Request, count: int, jobs: int, journal: Journal, destination: Destination
) -> None:
    from generators.generate import puzzles_for

    if done := len(journal.made):
        tell(f"Carrying on after the {counted(done, 'puzzle')} in {journal.path}")
    if journal.dropped:
        tell(f"{journal.path} cannot be trusted from line {done + 1} on, so those puzzles are made again.")
    try:
        with (
            searches() as starting,
            closing(puzzles_for(request, count, jobs, tuple(journal.made), starting)) as puzzles,
        ):
            for _ in _with_progress(journal.keep(puzzles), count, done):
                pass
        destination.write(journal.made[:count])
    except BaseException:
        if journal.made:
            tell(f"{journal.path} keeps {counted(len(journal.made), 'puzzle')} for the next run.")
        raise
    journal.discard()


def _with_progress(puzzles: Iterable[T], total: int, done: int) -> Iterator[T]:
    with progress("puzzle", total, done) as advance:
        for puzzle in puzzles:
            yield puzzle
            advance(1)


@click.command("daily")
@click.option("--date", metavar="YYYY-MM-DD", help="[default: today, by your clock]")
@game_flag
@click.option("--series", metavar="NAME", help="Any text names a series of its own.  [default: opencards]")
@method_flag
@click.option("--solution", is_flag=True, help="Show the solution too.")
@lang_flag
@json_flag
def daily_command(
    date: str | None,
    game: GameName | None,
    series: str | None,
    method: str | None,
    solution: bool,
    as_json: bool,
) -> int:
    """Show the puzzle of the day: easy on Monday, rising to master on Sunday.

    Everyone gets the same puzzle for a date and a series. The text is a position file, so `hint` can read
    it; the JSON is a certificate, and holds the solution.
    """
    from generators.daily import daily

    puzzle = daily(date, game or DEFAULT_GAME, series=series, method=method)
    if method is None:
        _tell_if_by_luck(puzzle.request)
    if as_json:
        print_json(puzzle.to_json())
        return DONE
    colour = wants_colour()
    click.echo(puzzle.as_text(solution=solution, colour=colour, lang=language()), color=colour)
    if not solution:
        echo(say("generators.add_solution"))
    return DONE
