"""`export` and `decode`."""

from typing import Any

import click

from opencards.commands.arguments import Source, json_flag, lang_flag, position_argument
from opencards.commands.output import DONE, echo, print_json
from opencards.inputs import name_of, read_text
from puzzles.errors import RecordError

_FORMATS = click.Choice(["cnf", "cpsat"])


@click.command("export")
@position_argument()
@click.option("--format", type=_FORMATS, help="DIMACS CNF, or a CP-SAT model.  [default: by --out, or cnf]")
@click.option(
    "-o",
    "--out",
    default="-",
    metavar="FILE",
    help="Where to write it, if not to standard output. A CP-SAT model named .pb or .bin is binary.",
)
def export_command(source: Source, format: Any, out: str) -> int:
    """Write an open solitaire as a problem for another solver.

    It is satisfiable exactly when the position is solvable, and `decode` turns the solver's answer into
    moves. A position of game 65 with over 100,000 possible moves, or over 100 standing lines that may go
    as clusters, is refused.
    """
    from solver.export.problems import export, problem_text

    if out == "-":
        click.echo(problem_text(source.position(), format or "cnf"), nl=False)
    else:
        export(source.position(), out, format=format)
    return DONE


@click.command("decode")
@position_argument()
@click.option(
    "--answer", required=True, metavar="FILE", help="What the solver printed, or - for standard input."
)
@click.option("--format", type=_FORMATS, default="cnf", show_default=True, help="That of the export.")
@lang_flag
@json_flag
def decode_command(source: Source, answer: str, format: Any, as_json: bool) -> int:
    """Turn another solver's answer to an export into moves, which the referee replays."""
    from solver.export.problems import decode

    if source.text == answer == "-":
        raise click.UsageError("standard input can hold the position or the answer, but not both")
    position = source.position()
    text = read_text(answer, most=float("inf"))
    try:
        result = decode(position, text, format=format)
    except RecordError as error:
        error.source = name_of(answer)
        raise
    if as_json:
        print_json(result.to_json())
    else:
        for line in (result.headline, *result.steps()):
            echo(line)
    return DONE
