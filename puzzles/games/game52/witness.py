"""Witnesses for game 52: astray cards that cannot all be lifted.

A cell lifts one neighbour at the moment that it is filled. Only astray cards are ever lifted, and they
lie on dark cells, so a light cell beside one is filled at most once.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING

from puzzles.board import NEIGHBOURS, Cell, cell_names
from puzzles.witness import Witness
from puzzles.words import listed, number

if TYPE_CHECKING:
    from puzzles.games.game52.referee import Position52


def witness_of(position: "Position52", cells: Collection[Cell]) -> Witness | None:
    grid, owner = position.grid, position.homes.owner
    if not cells or not set(position.astray()) >= set(cells):
        return None
    stuck = Witness.about("stranded" if len(cells) == 1 else "crowded", grid, sorted(cells))
    empty = sorted(
        {near for cell in cells for near in NEIGHBOURS[cell] if grid.has(near) and not grid.at[near]}
    )
    to_play = {card.face for card in position.stock + position.hand}
    chain = position.rules.chain == "yes"
    lifters = tuple(cell for cell in empty if chain or owner[cell] in to_play)
    if len(lifters) < len(cells):
        return stuck._replace(lifters=lifters)
    # Under `chain`, a cell whose only card to come is one of these cannot be the first to lift one.
    if {owner[cell] for cell in lifters} <= {card.face for card in stuck.cards} - to_play:
        return stuck._replace(kind="deadlock", lifters=lifters)
    return None


def explain(witness: Witness) -> str:
    lifters, count = listed(cell_names(witness.lifters)), len(witness.lifters)
    if not count:
        return f"no cell that can still be filled lies beside {witness.subject}"
    if witness.kind == "deadlock":
        return f"{witness.subject} can be lifted only from {lifters}, which no other card can fill"
    return (
        f"{number(len(witness.cells))} cards, {witness.subject}, have only "
        f"{number(count)} cell{'s' * (count > 1)} that can lift them: {lifters}"
    )
