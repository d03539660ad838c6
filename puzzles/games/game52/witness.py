"""Witnesses for game 52: astray cards that cannot all be lifted.

A cell lifts one neighbour at the moment that it is filled. Only astray cards are ever lifted, and they
lie on dark cells, so a light cell beside one is filled at most once.

Under `end=stock` a win lifts nothing in its last turn. Each lift empties a dark cell, and of the cards that
move in a turn only the last can land on one. It was astray, so not on its own: some cell stays empty.
"""

from collections.abc import Collection
from dataclasses import replace

from puzzles.board import NEIGHBOURS, Cell, Grid, cell_names
from puzzles.cards import FACE_OF, Card
from puzzles.games.game52.homes import Homes
from puzzles.language import say
from puzzles.witness import Witness


def witness_of(
    grid: Grid, homes: Homes, to_come: tuple[Card, ...], chain: bool, cells: Collection[Cell]
) -> Witness | None:
    """`cells` hold astray cards, and `to_come` is those of the stock and the hand that may lift in a win."""
    if not cells:
        return None
    stuck = Witness.about("stranded" if len(cells) == 1 else "crowded", grid, sorted(cells))
    empty = sorted(
        {near for cell in cells for near in NEIGHBOURS[cell] if grid.has(near) and not grid.at[near]}
    )
    to_play = {card.face for card in to_come}
    astray = {
        FACE_OF[grid.at[cell]] for face, cell in enumerate(homes.dark) if FACE_OF[grid.at[cell]] != face
    }
    lifters = tuple(cell for cell in empty if homes.owner[cell] in (to_play | astray if chain else to_play))
    if len(lifters) < len(cells):
        return replace(stuck, lifters=lifters)
    # Under `chain`, a cell whose only card to come is one of these cannot be the first to lift one.
    if {homes.owner[cell] for cell in lifters} <= {card.face for card in stuck.cards} - to_play:
        return replace(stuck, kind="deadlock", lifters=lifters)
    return None


def explain(witness: Witness) -> str:
    kind = "no_lifter" if not witness.lifters else "deadlock" if witness.kind == "deadlock" else "crowded"
    if kind == "crowded" and witness.is_large:
        kind = "crowd"
    counts = {"count": len(witness.cells), "lifters": len(witness.lifters)}
    reason = say(
        f"game52.witness.{kind}", cards=witness.placed_cards, cells=cell_names(witness.lifters), **counts
    )
    return say("game52.witness.before_last", reason=reason) if witness.before_last_turn else reason
