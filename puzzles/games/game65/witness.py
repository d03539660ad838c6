"""Witnesses for game 65: a set of cards of which none can be the first to leave.

Every card that a move removes is in a line, or is covered to make one, so single lines are enough to look at
under all the options. Nothing is assumed of a line but that its faces and their order decide it.
"""

from collections.abc import Collection

from puzzles.board import Cell, Grid
from puzzles.language import say
from puzzles.lines import LineRule, makes_line, stretches_to_try
from puzzles.witness import Witness


def witness_of(grid: Grid, rule: LineRule, overlay: bool, cells: Collection[Cell]) -> Witness | None:
    cards = grid.cards()
    if not cells or not cards.keys() >= set(cells) or _has_way_out(grid, rule, overlay, set(cells)):
        return None
    kind = "stranded" if len(cells) == 1 else "no-move" if len(cells) == len(cards) else "deadlock"
    return Witness.about(kind, grid, sorted(cells))


def explain(witness: Witness) -> str:
    words = say(f"game65.witness.{witness.kind}", cards=witness.placed_cards)
    return say("game65.witness.later", witness=words) if witness.after_compulsory_takes else words


def _has_way_out(grid: Grid, rule: LineRule, overlay: bool, stuck: set[Cell]) -> bool:
    """Whether one of `stuck` might leave while the rest of them stay."""
    cards = grid.cards()
    return any(makes_line(cards, cell, cards[cell], rule) for cell in stuck) or any(
        rule([cards[source if cell == target else cell] for cell in line])
        for target in grid.cells()
        if overlay or target not in stuck
        for line in stretches_to_try(cards, target, rule)
        for source in (stuck if stuck.isdisjoint(line) else cards)
        if source not in line
    )
