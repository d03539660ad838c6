"""Cards as they lie in the games that have owners, stacks or face-down cards."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from puzzles.board import SIDE, Cell, Grid
from puzzles.cards import Card
from puzzles.errors import PositionError
from puzzles.language import say

OWNER_MARKS = "sn"  # south starts on rank 1 and moves first; north faces it
UNKNOWN = "xx"

Pile = tuple[Card | None, ...]  # None is a card that is not known


class Piece(NamedTuple):
    """A `card` as it lies: face `down` or not, and in a game for two with its `owner`, 0 or 1."""

    card: Card | None  # None if it is face down and not known
    down: bool = False
    owner: int | None = None

    def __str__(self) -> str:
        face = UNKNOWN if self.card is None else "x" * self.down + str(self.card)
        return face if self.owner is None else OWNER_MARKS[self.owner] + face


Stack = tuple[Piece, ...]  # top first
Stacks = Mapping[Cell, Stack]


def spell_stack(stack: Stack) -> str:
    return "+".join(map(str, stack)) or "."


def spell_pile(pile: Iterable[Card | None]) -> list[str]:
    return [UNKNOWN if card is None else str(card) for card in pile]


def face_up_grid(files: int, ranks: int, stacks: Stacks) -> Grid:
    """The cards that show."""
    showing = {cell: stack[0].card for cell, stack in stacks.items() if stack and not stack[0].down}
    return Grid(files, ranks, tuple(map(showing.get, range(SIDE * SIDE))))


def check_two_decks(stacks: Stacks, piles: Mapping[str, Pile]) -> None:
    """No card may be there three times."""
    in_reading_order = sorted(stacks, key=lambda cell: (-(cell // SIDE), cell))
    places: list[tuple[Card | None, int | str]]
    places = [(piece.card, cell) for cell in in_reading_order for piece in stacks[cell]]
    places += [(card, name) for name, pile in piles.items() for card in pile]
    faces: list[int] = []
    for card, where in places:
        if card and faces.count(card.face) == 2:
            raise PositionError(say("rules.third_copy", card=card), where)
        faces += [card.face] if card else []
    if len(places) > SIDE * SIDE:
        raise PositionError(say("rules.too_many_cards", count=len(places)), places[-1][1])
