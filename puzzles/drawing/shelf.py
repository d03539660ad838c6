"""What lies below the board: piles of small cards, and a line that says whose turn it is."""

from collections.abc import Iterator
from math import ceil

from puzzles.drawing.chequers import FRAME
from puzzles.drawing.faces import back, face
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Box, Label, Polygon, Rect, Shape
from puzzles.language import say
from puzzles.pieces import Pile
from puzzles.position import Position

_SMALL_WIDTH, _SMALL_HEIGHT = 36, 46
_GAP = 4
_ABOVE_PILE = 14
_CAPTION = 22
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
        in_a_row = int(self.width - 2 * FRAME) // (_SMALL_WIDTH + _GAP)
        slots = [
            Rect(
                _LEFT + index % in_a_row * (_SMALL_WIDTH + _GAP),
                self.bottom + _ABOVE_PILE + index // in_a_row * (_SMALL_HEIGHT + _GAP),
                _SMALL_WIDTH,
                _SMALL_HEIGHT,
            )
            for index in range(len(cards) + spare)
        ]
        self.bottom += ceil(len(slots) / in_a_row) * (_SMALL_HEIGHT + _GAP)
        # The caption is underneath, out of the way of an arrow to the board.
        key = "drawing.pile" if cards else "drawing.empty_pile"
        self.line(say(key, name=name, count=len(cards), note=note), active=active)
        for card, slot in zip(cards, slots, strict=False):
            self.shapes += face(card, slot, self.palette) if card else back(slot, self.palette)
        return slots

    def strip(self, cards: Pile) -> list[Rect]:
        """Add a pile in one row, as a table of each card's number and name. It takes less paper."""
        width, palette = min(_SMALL_WIDTH + _GAP, (self.width - 2 * FRAME) / max(1, len(cards))), self.palette
        slots = [
            Rect(FRAME + place * width, self.bottom + 2 * _GAP, width, 46) for place in range(len(cards))
        ]
        size = min(18, 0.62 * width)
        self.bottom += 44
        for number, (card, slot) in enumerate(zip(cards, slots, strict=True), 1):
            name, ink = (
                (f"{card.value}{card.suit}", palette.suits[card.suit].ink) if card else ("?", palette.ink)
            )
            self.shapes += [
                Box(slot._replace(height=21), palette.ink),
                Box(slot, None, 0, palette.card_edge),
                Label(slot.at(0.5, 0.35), str(number), min(16, size), palette.card, bold=True),
                Label(slot.at(0.5, 0.86), name, size, ink),
            ]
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
