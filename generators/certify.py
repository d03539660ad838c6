"""From a counted position to a puzzle with its certificate."""

from collections.abc import Callable

from generators.counting import Count
from generators.local_search import search
from generators.puzzle import Puzzle
from generators.request import Request
from generators.solution import model_solution
from solver.analysis.figures import has_unique_win


def certify(count: Count, request: Request, index: int) -> Puzzle:
    graph, figures = count.graph, count.figures
    par, earliest_loss, latest_loss = figures.lengths[0].tolist()
    openings = graph.children_of(0)
    return Puzzle(
        count.position,
        model_solution(count),
        luck=count.luck,
        par=par,
        sequences=figures.sequences,
        unique=has_unique_win(graph, figures) if count.position.game == 65 else None,
        first_moves=len(openings),
        winning_first_moves=int(figures.wins[openings].sum()),
        earliest_loss=earliest_loss,
        latest_loss=latest_loss,
        players=count.chances._asdict(),
        request=request,
        index=index,
    )


def puzzle_at(request: Request, index: int, on_step: Callable[[], object] = bool) -> Puzzle | None:
    """The puzzle of this request and index, or None if the search finds none."""
    count = search(request, index, on_step)
    return None if count is None else certify(count, request, index)
