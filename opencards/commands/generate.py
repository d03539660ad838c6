"""`generate` and `daily`."""

from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from typing import TypeVar

import click

from generators.packs.journal import Journal, reserved
from generators.request import FEWEST_CARDS, MOST_CARDS, Request
from opencards.commands.arguments import any_game_flag, every_rule_flag, game_flag, json_flag
from opencards.commands.output import DONE, announce_compilation, print_json, say, to_json, wants_colour
from opencards.commands.packs import GRADE, Destination, pack_flags
from opencards.progress import clear_progress, progress
from puzzles.files import write_atomically
from puzzles.games.registry import DEFAULT_GAME, DUELS
from puzzles.words import counted

T = TypeVar("T")


@click.command("generate")
@any_game_flag
@click.option("--grade", type=GRADE, help="How hard the puzzles are.  [default: medium]")
@click.option(
    "--moves", type=int, metavar="N", help="Games for two: a win or a gain in N, in place of a grade."
)
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.  [default: 1]")
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives other puzzles.")
@click.option("--size", metavar="FxR", help="Files x ranks, such as 5x5.  [default: by the grade]")
@click.option("--cards", type=int, help=f"Game 65: {FEWEST_CARDS} to {MOST_CARDS}.  [default: by the grade]")
@click.option("--unique", is_flag=True, help="Game 65: every win must remove the same groups of cards.")
@every_rule_flag()
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes.  [default: all cores]")
@pack_flags
def generate_command(
    game: int | None,
    grade: str | None,
    moves: int | None,
    count: int,
    seed: int,
    size: str | None,
    cards: int | None,
    unique: bool,
    rules: dict[str, str],
    jobs: int | None,
    destination: Destination,
) -> int:
    """Make puzzles of a grade, each with a certificate that `verify` can check.

    The same flags give the same puzzles on every machine and in every release, whatever --jobs is. With
    --out, a run of solitaires that was stopped carries on when the command is given again.

    The games are by Sergey Panphilov. Before you publish, note that he cites the patents RU2204430 and
    RU2243800; we have not checked whether they are in force.
    """
    from solver.parallel import available_cores

    jobs = jobs or available_cores()
    path = destination.path
    is_file = path and (path.is_file() or not path.exists())
    with reserved(path) if path and is_file else nullcontext() as partial:
        if game in DUELS:
            if size or cards is not None or unique:
                raise click.UsageError("--size, --cards and --unique are for the solitaires")
            return _generate_for_two(game, grade, moves, count, seed, jobs, rules, destination)
        if moves is not None:
            raise click.UsageError("--moves is for the games for two")
        request = Request.checked(game or DEFAULT_GAME, grade or "medium", seed, size, cards, unique, rules)
        announce_compilation()
        from generators.generate import puzzles_for

        if path and partial:
            _generate_resumably(request, count, jobs, Journal(path, partial, request), destination)
        else:
            with closing(puzzles_for(request, count, jobs)) as puzzles:
                destination.write(_with_progress(puzzles, count, 0))
    return DONE


def _generate_resumably(
    request: Request, count: int, jobs: int, journal: Journal, destination: Destination
) -> None:
    from generators.generate import puzzles_for

    if done := len(journal.made):
        say(f"Carrying on after the {counted(done, 'puzzle')} in {journal.path}")
    if journal.dropped:
        say(f"{journal.path} cannot be trusted from line {done + 1} on, so those puzzles are made again.")
    try:
        with closing(puzzles_for(request, count, jobs, tuple(journal.made))) as puzzles:
            for _ in _with_progress(journal.keep(puzzles), count, done):
                pass
        destination.write(journal.made[:count])
    except BaseException:
        if journal.made:
            say(f"{journal.path} keeps {counted(len(journal.made), 'puzzle')} for the next run.")
        raise
    journal.discard()


def _generate_for_two(
    game: int,
    grade: str | None,
    moves: int | None,
    count: int,
    seed: int,
    jobs: int,
    rules: dict[str, str],
    to: Destination,
) -> int:
    if to.style.format not in ("jsonl", "text"):
        raise click.UsageError("the puzzles of a game for two come as jsonl or text")
    announce_compilation()
    from generators.duel_puzzles import generate_duel_puzzles

    grade = "medium" if grade is None and moves is None else grade
    puzzles = generate_duel_puzzles(game, grade, count=count, seed=seed, moves=moves, jobs=jobs, **rules)
    texts = []
    with closing(puzzles):
        for puzzle in _with_progress(puzzles, count, 0):
            certificate = to_json(puzzle.to_json())
            texts.append(certificate if to.style.format == "jsonl" else f"{puzzle.as_text(solution=True)}\n")
            if to.path is None or to.also_json:
                clear_progress()
                click.echo(certificate if to.also_json else texts[-1])
    if to.path:
        write_atomically(to.path, "".join(f"{text}\n" for text in texts))
        say(f"Wrote {counted(count, 'puzzle')} to {to.path}")
    return DONE


def _with_progress(puzzles: Iterable[T], total: int, done: int) -> Iterator[T]:
    with progress("puzzle", total, done) as advance:
        for puzzle in puzzles:
            yield puzzle
            advance(1)


@click.command("daily")
@click.option("--date", metavar="YYYY-MM-DD", help="[default: today, by your clock]")
@game_flag
@click.option("--solution", is_flag=True, help="Show the solution too.")
@json_flag
def daily_command(date: str | None, game: int | None, solution: bool, as_json: bool) -> int:
    """Show the puzzle of the day: easy on Monday, rising to master on Sunday.

    Everyone gets the same puzzle for a date. The text is a position file, so `hint` can read it; the JSON
    is a certificate, and holds the solution.
    """
    announce_compilation()
    from generators.daily import daily

    puzzle = daily(date, game or DEFAULT_GAME)
    if as_json:
        print_json(puzzle.to_json())
        return DONE
    colour = wants_colour()
    click.echo(puzzle.as_text(solution=solution, colour=colour), color=colour)
    if not solution:
        click.echo("# Add --solution to see the solution.")
    return DONE
