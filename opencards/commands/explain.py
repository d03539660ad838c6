"""`explain` and `review`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

from opencards.commands.arguments import (
    Source,
    batch_flags,
    json_flag,
    lang_flag,
    limit_flags,
    position_argument,
)
from opencards.commands.batches import check_batch_flags, print_batch
from opencards.commands.output import (
    DONE,
    STATUS_OF,
    UNKNOWN,
    announce_compilation,
    language,
    print_board,
    print_json,
    to_json,
)
from puzzles.position import Position

if TYPE_CHECKING:
    from solver.advice.explanation import Explanation


@click.command("explain")
@position_argument()
@click.option("--boards", is_flag=True, help="Show the board at each step, with its cells marked.")
@click.option("-o", "--out", metavar="FILE", help="Draw the steps, as one .html page or an .svg each.")
@lang_flag
@limit_flags
@batch_flags
@json_flag
def explain_command(
    source: Source,
    boards: bool,
    out: str | None,
    time_limit: float,
    memory_limit: float,
    batch: str | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Say why a solitaire is lost, or how its solution is reasoned out, step by step.

    Where reasoning runs out, a search gives the verdict. The exit status is that of `solve`.
    """
    check_batch_flags(source, batch, jobs)
    if (boards and (as_json or batch)) or (out and batch):
        raise click.UsageError("--boards and --out are for one position, and --boards for its text")
    position = None if batch else source.position()
    announce_compilation()
    from solver.advice.explanation import explain

    think = partial(explain, time_limit=time_limit, memory_limit=memory_limit)
    if position is None:
        return print_batch(
            str(batch), partial(_answer_line, think, as_json, language()), source, jobs, as_json
        )
    explanation = think(position)
    if out:
        explanation.save(out, language())
    if as_json:
        print_json(explanation.to_json(language()))
    else:
        print_board(position, times=True)
        click.echo(f"\n{explanation.as_text(language(), boards=boards)}")
    return STATUS_OF[explanation.verdict]


def _answer_line(
    think: "Callable[[Position], Explanation]", as_json: bool, lang: str, line: int, position: Position
) -> tuple[str, str]:
    found = think(position)
    return found.verdict, to_json(
        found.to_json(lang)
    ) if as_json else f"line {line}: {found.verdict}\n{found.as_text(lang)}\n"


@click.command("review")
@position_argument()
@click.option(
    "--moves", metavar="FILE", help="The moves played from POSITION, one a line, typed as in `play`."
)
@lang_flag
@limit_flags
@json_flag
def review_command(
    source: Source, moves: str | None, time_limit: float, memory_limit: float, as_json: bool
) -> int:
    """Find the first move that lost a solitaire: why, what would have won, and the best score left.

    POSITION is a game that `play` or the page has saved, unless --moves is given. The exit status is 3 if
    a limit was reached, and else 0.
    """
    announce_compilation()
    from opencards.inputs import naming, read_text
    from opencards.play.game_record import read_games
    from opencards.play.reviews import read_typed, review

    if moves is not None:
        start = source.position()
        with naming(moves):
            games = [(start, read_typed(start, read_text(moves).splitlines()))]
    elif source.text is None or source.is_spelt or source.rules:
        raise click.UsageError("give the file of a saved game, or a position and --moves FILE")
    else:
        games = [(game.start, game.moves) for game in read_games(source.text)]
    status = DONE
    for start, played in games:
        found = review(start, played, time_limit=time_limit, memory_limit=memory_limit)
        if as_json:
            print_json(found.to_json(language()))
        else:
            if found.explanation:
                print_board(found.explanation.position, times=True)
            click.echo(found.as_text(language()))
        status = UNKNOWN if found.verdict == "unknown" else status
    return status
