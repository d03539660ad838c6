"""`explain` and `review`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from opencards.commands.arguments import (
    Source,
    batch_flags,
    json_flag,
    lang_flag,
    limit_flags,
    position_argument,
)
from opencards.commands.batches import position_unless_batch, print_batch
from opencards.commands.output import (
    BAD_INPUT,
    DONE,
    STATUS_OF,
    UNKNOWN,
    language,
    print_board,
    print_json,
    tell,
    to_json,
)
from puzzles.errors import InputError, RecordError
from puzzles.language import say, translated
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
    batch: str | None,
    jobs: int | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Say why a solitaire is lost, or how its solution is reasoned out, step by step.

    Where reasoning runs out, a search gives the verdict. The exit status is that of `solve`.
    """
    if boards and as_json:
        raise click.UsageError("--boards is for the text, not for --json")
    position = position_unless_batch(source, batch, jobs, boards=boards, out=out)
    from solver.advice.explanation import explain

    if position is None:
        answer = partial(_answer_line, partial(explain, **limits), as_json, language())
        return print_batch(str(batch), answer, source, jobs, as_json)
    explanation = explain(position, **limits)
    if out:
        explanation.save(out, language())
        if out.lower().endswith(".svg") and not explanation.steps:
            tell("There is no step, so no picture was drawn.")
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
    if as_json:
        return found.verdict, to_json(found.to_json(lang))
    return found.verdict, f"line {line}: {found.verdict}\n{found.as_text(lang)}\n"


@click.command("review")
@position_argument()
@click.option(
    "--moves",
    metavar="FILE",
    help="The moves played from POSITION, as typed in `play` or as it and `solve` print them.",
)
@lang_flag
@limit_flags
@json_flag
def review_command(source: Source, moves: str | None, as_json: bool, **limits: float) -> int:
    """Find the first move that lost a solitaire: why, what would have won, and the best score left.

    With hidden cards it tells bad luck from bad play, judging each move by what the player could know.

    POSITION is a game that `play` or the page has saved, unless --moves is given. The exit status is 2 if
    a record could not be read, 3 if a limit was reached, and else 0.
    """
    from opencards.inputs import name_of, naming, read_text, records_or_errors
    from opencards.play.game_record import Game
    from opencards.play.reviews import read_typed, review

    def report(start: Position, played: list[Any]) -> int:
        found = review(start, played, **limits)
        if as_json:
            print_json(found.to_json(language()))
        else:
            if found.explanation:
                print_board(found.explanation.position, times=True)
            click.echo(found.as_text(language()))
        return UNKNOWN if found.reached_limit else DONE

    if moves is not None:
        start = source.position()
        with naming(moves):
            played = read_typed(start, read_text(moves).splitlines())
        return report(start, played)
    if source.text is None or source.is_spelt or source.rules:
        raise click.UsageError("give the file of a saved game, or a position and --moves FILE")
    statuses = set()
    for line, record in records_or_errors(source.text):
        try:
            with naming(source.text, line):
                if isinstance(record, InputError):
                    raise record
                game = Game.from_json(record)
                statuses.add(report(game.start, game.moves))
        except InputError as error:
            statuses.add(BAD_INPUT)
            if as_json:
                print_json({"line": line, "error": error.cause})
            tell(translated(say("words.error", cause=error.placed), language()))
    if not statuses:
        raise RecordError(say("playing.no_game", path=name_of(source.text)))
    return BAD_INPUT if BAD_INPUT in statuses else max(statuses)
