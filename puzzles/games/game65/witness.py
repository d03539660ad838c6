"""Witnesses for game 65: a set of cards of which none can be the first to leave.

Every card that a move removes is in a line of three, or is covered to make one, so those lines are
enough to look at under all the options.
"""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from puzzles.board import Cell
from puzzles.lines import TRIPLES, is_line
from puzzles.witness import Witness

if TYPE_CHECKING:
    from puzzles.games.game65.referee import Position65


def witness_of(position: "Position65", cells: Collection[Cell]) -> Witness | None:
    cards = position.grid.cards()
    if not cells or not cards.keys() >= set(cells):
        return None
    if _never_leave(position, set(cells)):
        kind = "stranded" if len(cells) == 1 else "no-move" if len(cells) == len(cards) else "deadlock"
        return Witness.about(kind, position.grid, sorted(cells))
    if takes := position.compulsory_takes():
        later = witness_of(position.replay(takes)[-1], cells)
        return later and later._replace(after_compulsory_takes=True)
    return None


def explain(witness: Witness) -> str:
    words = {
        "stranded": f"{witness.subject} can be in no line",
        "no-move": "no line stands, and no shift makes one",
        "deadlock": f"{witness.subject} can never leave: a line with any of them needs the cell of another",
    }[witness.kind]
    return f"after the compulsory takes, {words}" if witness.after_compulsory_takes else words


def _never_leave(position: "Position65", stuck: set[Cell]) -> bool:
    return not any(_ways_out(position, stuck))


def _ways_out(position: "Position65", stuck: set[Cell]) -> Iterator[bool]:
    """For each way that one of `stuck` might leave while the rest of them stay, whether it is a line."""
    cards, overlay = position.grid.cards(), position.rules.overlay == "yes"
    for triple in TRIPLES:
        missing = [cell for cell in triple if cell not in cards]
        touches = not stuck.isdisjoint(triple)
        if not missing and touches:
            yield is_line([cards[cell] for cell in triple])
        for target in missing or triple:
            if len(missing) > 1 or not position.grid.has(target) or (target in stuck and not overlay):
                continue
            for source in cards if touches else stuck:
                if source not in triple:
                    yield is_line([cards[source if cell == target else cell] for cell in triple])
