"""`certify`."""

import click

from opencards.commands.arguments import Source, batch_flags, faces_flag, json_flag, position_argument
from opencards.commands.batches import position_unless_batch, print_batch
from opencards.commands.output import DONE, NEGATIVE, print_json, tell, to_json
from puzzles.errors import PositionError
from puzzles.position import Position


@click.command("certify")
@position_argument()
@batch_flags
@faces_flag
@json_flag
def certify_command(source: Source, batch: str | None, jobs: int | None, as_json: bool) -> int:
    """Grade a position of your own as a logic puzzle, and print its certificate.

    It must have one solution, which reasoning reaches with no guess. The output is JSON Lines, for `verify`
    and `pack`. If it is no logic puzzle, you are told why and the exit status is 1; in a batch, it is a
    bad line.
    """
    position = position_unless_batch(source, batch, jobs)
    from generators.generate import certify

    if position is None:
        return print_batch(str(batch), _answer_line, source, jobs, as_json=True)
    try:
        puzzle = certify(position)
    except PositionError as refusal:
        if as_json:
            print_json({"code": position.code, "error": refusal.cause})
        tell(f"{position.code}: {refusal.cause}")
        return NEGATIVE
    print_json(puzzle.to_json())
    tell(puzzle.summary)
    return DONE


def _answer_line(_: int, position: Position) -> tuple[str, str]:
    from generators.generate import certify

    puzzle = certify(position)
    return puzzle.grade, to_json(puzzle.to_json())
