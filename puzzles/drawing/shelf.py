"""What lies below the board: piles of small cards, and a line that says whose turn it is."""

from collections.abc import Iterator
from math import ceil

from puzzles.drawing.chequers import FRAME
from puzzles.drawing.faces import back, face
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Label, Polygon, Rect, Shape
from puzzles.language import say
from puzzles.pieces import Pile
from puzzles.position import Position

_SMALL_WIDTH, _SMALL_HEIGHT = 36, 46
_GAP = 4
_ABOVE_PILE = 14
_CAPTION = 22
_NUMBER = 17
_LEFT = FRAME + _GAP / 2


class Shelf:
    """It grows downwards from `top` as things are added."""

    def __init__(self, top: float, width: float, palette: Palette) -> None:
        self.bottom = top
        self.width = width
        self.palette = palette
        self.shapes: list[Shape] = []

    @property
    def height(self) -> float:
        """Of the whole picture."""
        return self.bottom + _ABOVE_PILE

    def pile(
        self, name: str, cards: Pile, note: str = "", *, spare: int = 0, active: bool = False
    ) -> list[Rect]:
        """Add a pile, and give the places of its cards and then of `spare` more. None is a card's back."""
        slots = self._slots(len(cards) + spare, 0)
        # The caption is underneath, out of the way of an arrow to the board.
        key = "drawing.pile" if cards else "drawing.empty_pile"
        self.line(say(key, name=name, count=len(cards), note=note), active=active)
        return self._lay(cards, slots)

    def numbered(self, cards: Pile) -> list[Rect]:
        """Add a pile with each card's number under it, in place of a caption."""
        slots = self._slots(len(cards), _NUMBER)
        for number, slot in enumerate(slots, 1):
            x, y = slot.at(0.5, 1)
            self.shapes.append(Label((x, y + _NUMBER), str(number), 16, self.palette.ink))
        return self._lay(cards, slots)

    def _slots(self, count: int, below: float) -> list[Rect]:
        in_a_row, row = int(self.width - 2 * FRAME) // (_SMALL_WIDTH + _GAP), _SMALL_HEIGHT + below + _GAP
        slots = [
            Rect(
                _LEFT + index % in_a_row * (_SMALL_WIDTH + _GAP),
                self.bottom + _ABOVE_PILE + index // in_a_row * row,
                _SMALL_WIDTH,
                _SMALL_HEIGHT,
            )
            for index in range(count)
        ]
        self.bottom += ceil(len(slots) / in_a_row) * row
        return slots

    def _lay(self, cards: Pile, slots: list[Rect]) -> list[Rect]:
        for card, slot in zip(cards, slots, strict=False):
            self.shapes += face(card, slot, self.palette) if card else back(slot, self.palette)
        return slots

    def line(self, text: str, *, active: bool = False, bold: bool = False, indent: float = 0) -> None:
        """Add a line of text. A pointer in the margin marks the `active` player's."""
        self.bottom += _ABOVE_PILE + _CAPTION
        y = self.bottom - 6
        room = self.width - _LEFT - indent - _GAP
        self.shapes.append(Label((_LEFT + indent, y), text, 15, self.palette.ink, "start", bold, room))
        if active:
            self.shapes.append(Polygon(((9, y - 13), (21, y - 5.5), (9, y + 2)), self.palette.ink))


def seat_status(position: Position) -> Iterator[str]:
    """Whose turn it is in a closed game, or how it has ended. One player alone needs no telling to move."""
    if position.outcome == "playing":
        if position.players > 1:
            yield say("drawing.status.to_move", player=position.turn + 1)
    elif position.players == 1:
        yield say(f"drawing.status.{position.outcome}")
    else:
        players = [player + 1 for player in position.winners]
        yield say("drawing.status.won" if players else "drawing.status.draw", players=players)
