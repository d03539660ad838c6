"""Which cells are each card's homes, under a layout of cell suits."""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles.board import SIDE, Cell, is_dark
from puzzles.cards import PLAIN_DECK, SUITS, Card
from puzzles.errors import PositionError
from puzzles.language import say
from puzzles.suits import cell_suit


class Homes(NamedTuple):
    dark: tuple[Cell, ...]  # by face
    light: tuple[Cell, ...]  # by face
    owner: tuple[int, ...]  # by cell: the face whose home it is

    def of(self, card: Card) -> list[Cell]:
        return sorted((self.dark[card.face], self.light[card.face]))

    def times(self, stock: Sequence[Card | None], filled: Container[Cell]) -> dict[Cell, int]:
        """For each empty light cell whose card is known to be in the stock, that card's place, from 1."""
        places = {self.light[card.face]: place for place, card in [*enumerate(stock, 1)][::-1] if card}
        return {cell: places[cell] for cell in sorted(places) if cell not in filled}


@lru_cache(maxsize=256)
def homes_under(suits: str, ranks: int) -> Homes:
    owner = tuple(Card(cell // SIDE + 1, cell_suit(suits, cell)).face for cell in range(SIDE * ranks))
    dark = {face: cell for cell, face in enumerate(owner) if is_dark(cell)}
    light = {face: cell for cell, face in enumerate(owner) if not is_dark(cell)}
    faces = range(len(SUITS) * ranks)
    for face in faces:
        if face not in dark or face not in light:
            raise PositionError(
                say("game52.no_light_home" if face in dark else "game52.no_dark_home", card=PLAIN_DECK[face]),
                "suits",
            )
    return Homes(tuple(dark[face] for face in faces), tuple(light[face] for face in faces), owner)
