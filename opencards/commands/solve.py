"""`solve` and `hint`."""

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
from opencards.commands.batches import Answer, position_unless_batch, print_batch
from opencards.commands.output import DONE, STATUS_OF, echo, language, print_board, print_json, to_json
from puzzles.language import say, translated
from puzzles.position import Position
from solver.defaults import ENGINES
from solver.result import Result

if TYPE_CHECKING:
    from opencards.inputs import Entry

_SECONDS_FOR_A_REASON = 1


@click.command("solve")
@position_argument()
@click.option(
    "--engine", type=click.Choice(ENGINES), default="auto", show_default=True, help="Which search to use."
)
@click.option("--shortest", is_flag=True, help="Find a win of the fewest moves.")
@click.option("--best-score", is_flag=True, help="For a lost open deal, find the best score that it allows.")
@click.option("--within", type=click.IntRange(1, 50), metavar="N", help="Games for two: look N moves ahead.")
@click.option("--boards", is_flag=True, help="Show the board after each move.")
@click.option(
    "--order-graph", metavar="FILE", help="Draw which moves must come before which, as .svg or .png."
)
@lang_flag
@limit_flags
@batch_flags
@json_flag
def solve_command(
    source: Source,
    boards: bool,
    order_graph: str | None,
    batch: str | None,
    jobs: int | None,
    as_json: bool,
    **question: Any,
) -> int:
    """Decide whether a position can be won, and show how.

    POSITION is a file, - for standard input, or a code such as 65:3R3G./..3B. The exit status is 0 if it
    is solvable, 1 if it is not, and 3 if a limit was reached.
    """
    if boards and as_json:
        raise click.UsageError("--boards is for the text, not for --json")
    position = position_unless_batch(source, batch, jobs, boards=boards, order_graph=order_graph)
    from solver.solve import solve

    memory_limit = question["memory_limit"]
    if position is None:
        if jobs:
            from solver.engines.dfs import prepare

            prepare()  # or every job would compile
        asks_more = question["shortest"] or question["best_score"] or question["within"]
        is_plain = question["engine"] in ("auto", "dfs") and not asks_more
        together = partial(_answer_together, source.rules, memory_limit, as_json, language())
        answer = partial(_answer_line, partial(solve, **question), as_json, language())
        return print_batch(str(batch), answer, source, jobs, as_json, together if is_plain else None)
    result = solve(position, **question)
    if order_graph:
        _draw_order(result, order_graph)
    if as_json:
        print_json(result.to_json())
    else:
        _print_result(result, boards, memory_limit)
    return STATUS_OF[result.verdict]


def _draw_order(result: Result, path: str) -> None:
    from opencards.graph_pictures import save_order_graph

    if result.verdict == "solvable":
        save_order_graph(result, path)
    else:
        click.echo("There is no win, so no graph was drawn.", err=True)


def _answer_line(
    decide: Callable[[Position], Result], as_json: bool, lang: str, line: int, position: Position
) -> Answer:
    result = decide(position)
    if as_json:
        return result.verdict, to_json(result.to_json())
    return result.verdict, f"line {line}: {translated(result.summary, lang)}"


def _answer_together(
    options: dict[str, str], memory_limit: float, as_json: bool, lang: str, lines: "list[Entry]"
) -> list[Answer | None]:
    from solver.batch import solve_together
    from solver.limits import Limits

    answers: list[Answer | None] = [None] * len(lines)
    texts = [line if isinstance(line, str) else "" for _, line in lines]
    for results in solve_together(texts, options, Limits(None, memory_limit)):
        summary, verdict = translated(results.template.summary, lang), results.template.verdict
        outputs = (
            results.as_json() if as_json else (f"line {lines[at][0]}: {summary}" for at in results.places)
        )
        for place, output in zip(results.places, outputs, strict=True):
            answers[place] = verdict, output
    return answers


def _print_result(result: Result, boards: bool, memory_limit: float) -> None:
    why = _why_lost(result, memory_limit)
    print_board(result.position, result.witness.cells if result.witness else (), times=bool(why))
    echo()
    echo(result.headline)
    for line in [*why, *result.notes()]:
        echo(line)
    for step, after in zip(result.steps(), result.positions()[1:], strict=True):
        if boards:
            echo()
        echo(step)
        if boards:
            print_board(after)
    if (
        result.verdict == "unsolvable"
        and result.position.is_open_solitaire
        and not hasattr(result, "best_score")
    ):
        echo(say("advice.try_best_score"))


def _why_lost(result: Result, memory_limit: float) -> list[str]:
    """The steps that explain a loss. There are none if a small witness or a best play is shown."""
    is_told = result.witness and not result.witness.is_large
    if result.verdict != "unsolvable" or result.position.players > 1 or is_told or result.shown_moves:
        return []
    from solver.advice.explanation import why_lost
    from solver.limits import Limits

    found = why_lost(result, Limits(_SECONDS_FOR_A_REASON, memory_limit))
    return [say("advice.why"), *found.lines(language())] if found.complete else []


@click.command("hint")
@position_argument()
@click.option(
    "--level", type=click.IntRange(1, 3), metavar="1|2|3", help="Only where to look; why; or the move."
)
@click.option("--step", type=click.IntRange(1), metavar="N", help="Go on to the Nth step of the reasoning.")
@lang_flag
@limit_flags
@json_flag
def hint_command(source: Source, as_json: bool, **question: Any) -> int:
    """Give a move that keeps the win, or say that the position is lost.

    With unknown cards, or in a game for two, it ranks the moves or gives the computer's choice.
    """
    position = source.position()
    from solver.solve import hint

    advice = hint(position, **question)
    click.echo(to_json(advice.to_json(language())) if as_json else advice.as_text(language()))
    is_lost = advice.verdict == "unsolvable" and position.players == 1
    return (
        DONE if (advice.has_move and not is_lost) or position.outcome == "over" else STATUS_OF[advice.verdict]
    )
