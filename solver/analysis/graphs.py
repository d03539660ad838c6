"""Graphs of solutions, as networkx has them."""

from collections.abc import Iterator

import networkx as nx

from puzzles.errors import IllegalMoveError, OptionError
from puzzles.games.game52.referee import Move52
from puzzles.games.game65.referee import Move65, Position65
from puzzles.games.solitaire import OpenSolitaire
from puzzles.position import Position
from solver.analysis.figures import figures_of
from solver.analysis.state_graph import state_graph
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits
from solver.result import Result

MOST_POSITIONS = 5000


def order_graph(result: Result) -> nx.DiGraph:
    """The moves of a win, numbered from 1, with an arrow from each to those that must wait for it.

    In game 65 those are all the constraints on the order. In game 52 the stock fixes the order, so the
    arrows show which turn needs which: it lands on a cell that the other emptied, or plays a card that
    the other put in the hand. Nodes have a `move` and its `text`.
    """
    if result.verdict != "solvable":
        raise OptionError(f"there is no win to draw: the position is {result.verdict}")
    if not isinstance(result.position, OpenSolitaire):
        raise OptionError("the graph of a win's order is for the open solitaires")
    position, moves = result.position, list(result.moves)
    graph = nx.DiGraph()
    graph.add_nodes_from(range(1, len(moves) + 1))
    graph.add_edges_from(
        _waits65(position, moves) if isinstance(position, Position65) else _needs52(position, moves)
    )
    graph = nx.transitive_reduction(graph)
    for number, (before, move) in enumerate(zip(position.replay(moves), moves, strict=False), 1):
        graph.add_node(number, move=move, text=before.describe(move))
    return graph


def _waits65(start: Position65, moves: list[Move65]) -> Iterator[tuple[int, int]]:
    """Other moves never spoil a move, so whatever cannot be played without one must wait for it."""
    cards_left = [len(position.grid.cards()) for position in start.replay(moves)]
    for withheld in range(len(moves)):
        position, waiting = start, [index for index in range(len(moves)) if index != withheld]
        for index in list(waiting):
            try:
                after = position.play(moves[index])
            except IllegalMoveError:
                continue
            # With overlay, a shift made too soon is legal but covers a card that another move needs.
            if (
                len(position.grid.cards()) - len(after.grid.cards())
                == cards_left[index] - cards_left[index + 1]
            ):
                position = after
                waiting.remove(index)
        yield from ((withheld + 1, index + 1) for index in waiting)


def _needs52(start: Position, moves: list[Move52]) -> Iterator[tuple[int, int]]:
    emptied_by: dict[int, int] = {}
    held_since: dict[int, int] = {}
    for number, move in enumerate(moves, 1):
        if move.card.face in held_since and move.target is not None:
            yield held_since.pop(move.card.face), number
        emptied_by |= {lift.source: number for lift in move.lifts}
        for card, target in [(move.card, move.target), *((start.grid.at[s], t) for s, t in move.lifts)]:
            if card and target is None:
                held_since[card.face] = number
            elif target in emptied_by and emptied_by[target] != number:
                yield emptied_by[target], number


def win_graph(
    position: Position, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> nx.DiGraph:
    """Every position on the way to a win, with 0 for the start. Empty if there is no win.

    Nodes have a `position` and its `luck`. An edge has the `moves` that lead along it.
    """
    states = state_graph(position, Limits(time_limit, memory_limit))
    figures = states and figures_of(states)
    if not states or not figures or figures.wins.sum() > MOST_POSITIONS:
        raise OptionError(
            f"this puzzle is too large for a graph: the limit is {MOST_POSITIONS:,} winning positions"
        )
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
