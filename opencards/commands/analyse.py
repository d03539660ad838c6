"""`analyse`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from opencards.commands.arguments import (
    Source,
    batch_flags,
    faces_flag,
    json_flag,
    limit_flags,
    position_argument,
)
from opencards.commands.batches import position_unless_batch, print_batch
from opencards.commands.output import DONE, UNKNOWN, echo, print_board, print_json, to_json
from puzzles.position import Position
from solver.analysis.report import Analysis


@click.command("analyse")
@position_argument()
@click.option(
    "--win-graph", metavar="FILE", help="Draw every winning position of a small puzzle, as .svg or .png."
)
@click.option("--blind", is_flag=True, help="Game 52: add the chance of best play with the stock unseen.")
@limit_flags
@batch_flags
@faces_flag
@json_flag
def analyse_command(
    source: Source,
    win_graph: str | None,
    blind: bool,
    batch: str | None,
    jobs: int | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Count a position's wins, its shortest one, and its luck.

    Luck is the chance that random play wins. A position that is too large to count gets an interval from
    seeded playouts. The exit status is 3 if not even the verdict of a solitaire was reached.
    """
    position = position_unless_batch(source, batch, jobs, win_graph=win_graph)
    from solver.analysis.study import analyse

    if position is None:
        count = partial(analyse, blind=blind, **limits)
        return print_batch(str(batch), partial(_answer_line, count, as_json), source, jobs, as_json)
    if win_graph:
        from opencards.graph_pictures import save_win_graph

        save_win_graph(position, win_graph, **limits)
    analysis = analyse(position, blind=blind, **limits)
    if as_json:
        print_json(analysis.to_json())
    else:
        print_board(position)
        echo(f"\n{analysis}")
    return UNKNOWN if analysis.is_undecided else DONE


def _answer_line(
    count: Callable[[Position], Analysis], as_json: bool, line: int, position: Position
) -> tuple[str, str]:
    analysis = count(position)
    outcome = "with the stock unseen" if position.has_unknown_cards else analysis.verdict
    return outcome, to_json(analysis.to_json()) if as_json else f"line {line}: {analysis.summary}"
