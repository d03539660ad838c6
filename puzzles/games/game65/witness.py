"""Witnesses for game 65: a set of cards of which none can be the first to leave.

Every card that a move removes is in a line of three, or is covered to make one, so those lines are
enough to look at under all the options.
"""

from collections.abc import Collection, Iterator

from puzzles.board import Cell, Grid
from puzzles.language import say
from puzzles.lines import TRIPLES, is_line
from puzzles.witness import Witness


def witness_of(grid: Grid, overlay: bool, cells: Collection[Cell]) -> Witness | None:
    cards = grid.cards()
    if not cells or not cards.keys() >= set(cells) or any(_ways_out(grid, overlay, set(cells))):
        return None
    kind = "stranded" if len(cells) == 1 else "no-move" if len(cells) == len(cards) else "deadlock"
    return Witness.about(kind, grid, sorted(cells))


def explain(witness: Witness) -> str:
    words = say(f"game65.witness.{witness.kind}", cards=witness.placed_cards)
    return say("game65.witness.later", witness=words) if witness.after_compulsory_takes else words


def _ways_out(grid: Grid, overlay: bool, stuck: set[Cell]) -> Iterator[bool]:
    """For each way that one of `stuck` might leave while the rest of them stay, whether it is a line."""
    cards = grid.cards()
    for triple in TRIPLES:
        missing = [cell for cell in triple if cell not in cards]
        touches = not stuck.isdisjoint(triple)
        if not missing and touches:
            yield is_line([cards[cell] for cell in triple])
        for target in missing or triple:
            if len(missing) > 1 or not grid.has(target) or (target in stuck and not overlay):
                continue
            for source in cards if touches else stuck:
                if source not in triple:
                    yield is_line([cards[source if cell == target else cell] for cell in triple])
