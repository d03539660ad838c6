"""Pictures of the graphs of `solver.analysis.graphs`."""

import re
from pathlib import Path
from statistics import fmean

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from puzzles.calls import public
from puzzles.drawing.shapes import palette_of
from puzzles.errors import OptionError
from puzzles.faces import cards_shown
from puzzles.files import atomic_writer
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from puzzles.words import counted
from solver.analysis.graphs import order_graph, win_graph
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.result import Result

MOST_DRAWN = 200
_CELL = 0.16  # inches

Places = dict[int, tuple[float, float]]


@public
def save_order_graph(result: Result, path: str | Path) -> None:
    """Draw which moves of a win must come before which, as .svg or .png.

    >>> opencards.save_order_graph(opencards.solve("65:3R3G3B"), "order.svg")
    """
    graph = order_graph(result)
    width, height = 2.1, 0.42
    axes, places = _laid_out(graph, width, height, "Each move needs those whose arrows lead to it")
    for number, (x, y) in places.items():
        axes.add_patch(
            Rectangle((x, y - height / 2), width, height, facecolor="#f4efe3", edgecolor="#8a8270")
        )
        label = f"{number}. {_in_brief(graph.nodes[number]['text'])}"
        axes.text(x + 0.07, y, cards_shown(label), fontsize=7.5, va="center")
    _save(axes, path)


def _in_brief(description: str) -> str:
    """The shift or the placing on one line, and the rest on a second, without the reasons."""
    head, _, rest = re.sub(r" \(.*?\):( \d+[RYGB])+", "", description).replace("->", "\u2192").partition(", ")
    return "\n".join(line if len(line) <= 32 else line[:31] + "\u2026" for line in (head, rest) if line)


@public
def save_win_graph(
    position: Position | str,
    path: str | Path,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
) -> None:
    """Draw every position on the way to a win of a small puzzle, as .svg or .png.

    >>> opencards.save_win_graph("65:3R3G./..3B", "wins.svg")
    """
    position = as_position(position)
    graph = win_graph(position, time_limit=time_limit, memory_limit=memory_limit)
    if not graph:
        raise OptionError(say("playing.no_win"))
    if len(graph) > MOST_DRAWN:
        raise OptionError(say("playing.graph_too_large", count=len(graph), most=MOST_DRAWN))
    title = f"{counted(len(graph), 'winning position')}, each with its luck"
    axes, places = _laid_out(graph, position.grid.files * _CELL, position.grid.ranks * _CELL, title)
    for state, (x, y) in places.items():
        bottom = y - position.grid.ranks * _CELL / 2
        _draw_board(axes, graph.nodes[state]["position"], x, bottom)
        axes.text(x, bottom - 0.03, f"{graph.nodes[state]['luck']:.2g}", fontsize=7, va="top")
    _save(axes, path)


def _draw_board(axes: Axes, position: Position, left: float, bottom: float) -> None:
    """The cards that are still to be dealt with. One that is at home is a dot."""
    grid = position.grid
    axes.add_patch(
        Rectangle(
            (left, bottom), grid.files * _CELL, grid.ranks * _CELL, facecolor="#f4efe3", edgecolor="#8a8270"
        )
    )
    for cell, card in grid.cards().items():
        rank, file = divmod(cell, 8)
        x, y = left + (file + 0.5) * _CELL, bottom + (rank + 0.45) * _CELL
        label, colour = (
            ("\u00b7", "#555")
            if position.is_at_home(cell)
            else (cards_shown(f"{card.value}{card.suit}"), palette_of(colour=True).suits[card.suit].ink)
        )
        axes.text(x, y, label, fontsize=6.5, color=colour, weight="bold", ha="center", va="center")


def _laid_out(graph: nx.DiGraph, width: float, height: float, title: str) -> tuple[Axes, Places]:
    """Axes in inches with the arrows drawn, and the middle of each node's left edge."""
    places: Places = {}
    across, down = width + 0.55, height + 0.25
    layers = list(nx.topological_generations(graph))
    for column, layer in enumerate(layers):
        # Near the nodes that lead to it, which keeps most arrows from crossing.
        layer.sort(key=lambda node: (-fmean([places[each][1] for each in graph.pred[node]] or [0]), node))
        places |= {
            node: (column * across, ((len(layer) - 1) / 2 - row) * down) for row, node in enumerate(layer)
        }
    wide, high = max(4.0, len(layers) * across), max(map(len, layers), default=1) * down + 0.6
    axes = Figure(figsize=(wide, high)).add_axes((0, 0, 1, 1))
    axes.set(xlim=(-0.25, wide - 0.25), ylim=(0.15 - high / 2, 0.15 + high / 2))
    axes.set_axis_off()
    axes.text(0, high / 2 - 0.08, title, fontsize=9)
    for source, target in graph.edges:
        start = (places[source][0] + width, places[source][1])
        arrow = {"arrowstyle": "-|>", "color": "#777", "linewidth": 0.7, "shrinkA": 0, "shrinkB": 0}
        if places[target][0] - start[0] > across:
            # It passes other nodes, and must not seem to come from one of them.
            arrow |= {"color": "#3b6fb6", "alpha": 0.55, "linestyle": "--"}
        axes.annotate("", places[target], start, arrowprops=arrow, zorder=2)
    return axes, places


def _save(axes: Axes, path: str | Path) -> None:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png"):
        raise OptionError(say("playing.graph_ending", path=path))
    figure = axes.get_figure(root=True)
    assert figure is not None
    with atomic_writer(path) as stream:
        figure.savefig(stream, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
