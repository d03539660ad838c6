"""Graphs of solutions, as networkx has them."""

import networkx as nx

from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.games.registry import check_stock_in_view
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from solver.abilities import MoveOrder
from solver.analysis.figures import figures_of
from solver.analysis.state_graph import state_graph
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits
from solver.result import Result

MOST_POSITIONS = 5000


@public
def order_graph(result: Result) -> nx.DiGraph:
    """The moves of a win, numbered from 1, with an arrow from each to those that must wait for it.

    In game 65 those are all the constraints on the order. In game 52 the stock fixes the order, so the
    arrows show which turn needs which: it lands on a cell that the other emptied, or plays a card that
    the other put in the hand. Nodes have a `move` and its `text`.

    >>> list(opencards.order_graph(opencards.solve("65:3R3G3B/5R5G5B")).edges)
    []
    """
    if result.verdict != "solvable":
        raise OptionError(say("solver.no_win", verdict=result.verdict))
    waits = MoveOrder.required(result.position).waits
    position, moves = result.position, list(result.moves)
    graph = nx.DiGraph()
    graph.add_nodes_from(range(1, len(moves) + 1))
    graph.add_edges_from(waits(position, moves))
    graph = nx.transitive_reduction(graph)
    for number, (before, move) in enumerate(zip(position.replay(moves), moves, strict=False), 1):
        graph.add_node(number, move=move, text=before.describe(move))
    return graph


@public
def win_graph(
    position: Position | str, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> nx.DiGraph:
    """Every position on the way to a win, with 0 for the start. Empty if there is no win.

    Nodes have a `position` and its `luck`. An edge has the `moves` that lead along it.

    >>> list(opencards.win_graph("65:3R3G./..3B").edges)
    [(0, 1)]
    """
    position = as_position(position)
    if not position.is_open_solitaire:
        check_stock_in_view(position.options)
        raise OptionError(say("solver.open_only"))
    states = state_graph(position, Limits(time_limit, memory_limit))
    figures = states and figures_of(states)
    if not states or not figures or figures.wins.sum() > MOST_POSITIONS:
        raise OptionError(say("solver.large_graph", most=MOST_POSITIONS))
    graph = nx.DiGraph()
    if figures.wins[0]:
        graph.add_node(0, position=position, luck=float(figures.luck[0]))
    for state in filter(figures.wins.__getitem__, reversed(states.order.tolist())):
        for number, child in enumerate(states.children_of(state)):
            if figures.wins[child]:
                move = states.move(state, number)
                if child not in graph:
                    after = graph.nodes[state]["position"].play(move)
                    graph.add_node(child, position=after, luck=float(figures.luck[child]))
                graph.add_edge(state, child)
                graph.edges[state, child].setdefault("moves", []).append(move)
    return graph
