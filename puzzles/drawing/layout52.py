"""The homes, the cards, the stock, the hand and the move in a picture of game 52."""

from collections.abc import Collection, Iterator
from math import ceil

from puzzles.board import Cell, Grid
from puzzles.cards import Card
from puzzles.drawing.arrows import arrows
from puzzles.drawing.chequers import FRAME, board_rect, cell_colour, cell_rect
from puzzles.drawing.faces import face, ghost, outline
from puzzles.drawing.palettes import Palette, mixed
from puzzles.drawing.pips import pip
from puzzles.drawing.shapes import Box, Label, Rect, Shape
from puzzles.game52.referee import Move52, Position52
from puzzles.words import counted

_IN_A_ROW = 16
_SMALL_WIDTH, _SMALL_HEIGHT = 36, 46
_GAP = 4
_ABOVE_PILE = 14
_CAPTION = 22


class Layout52:
    """Below the board lie the stock and the hand, which has room for the cards that the move adds."""

    def __init__(self, position: Position52, move: Move52 | None, palette: Palette) -> None:
        self.position = position
        self.move = move
        self.palette = palette
        self.targets = [move.target, *(lift.target for lift in move.lifts)] if move else []
        self.stock_top = board_rect(position.grid).height
        self.hand_top = self.stock_top + _pile_height(len(position.stock))
        self.height = (
            self.hand_top + _pile_height(len(position.hand) + self.targets.count(None)) + _ABOVE_PILE
        )

    def shapes(self, marked: Collection[Cell]) -> Iterator[Shape]:
        position = self.position
        for cell in position.grid.cells():
            card = position.grid.at[cell]
            yield from self._home(cell, marked, covered=card is not None or cell in self.targets)
            if card:
                at_home = not position.is_astray(cell)
                yield from face(card, _place(position.grid, cell), self.palette, solid=at_home)
        yield from self._pile("Stock", position.stock, self.stock_top, self.hand_top, ", top card first")
        yield from self._pile("Hand", position.hand, self.hand_top, self.height - _ABOVE_PILE)
        yield from self._key()
        if self.move:
            yield from self._turn(self.move)

    def _home(self, cell: Cell, marked: Collection[Cell], *, covered: bool) -> Iterator[Shape]:
        """The cell's own value and suit: large if it is empty, and else in the strip beside the card."""
        value, suit, _ = self.position.owner_of(cell)
        rect = cell_rect(self.position.grid, cell)
        ground = cell_colour(cell, marked, self.palette)
        colour = mixed(self.palette.suits[suit].ink, ground, 0.7 if covered else 0.4)
        across, size = (0.135, 15) if covered else (0.5, 25)
        x, y = rect.at(across, 0.5)
        yield Label((x, y - 0.15 * size), str(value), size, colour)
        yield pip(suit, (x, y + 0.55 * size), 0.42 * size, colour)

    def _pile(
        self, name: str, cards: tuple[Card, ...], top: float, bottom: float, order: str = ""
    ) -> Iterator[Shape]:
        """The caption is underneath, out of the way of an arrow to the board."""
        caption = f"{name}: {counted(len(cards), 'card')}{order}" if cards else f"{name}: empty"
        yield Label((FRAME + _GAP / 2, bottom - 6), caption, 15, self.palette.ink, "start")
        for index, card in enumerate(cards):
            yield from face(card, _slot(top, index), self.palette)

    def _key(self) -> Iterator[Shape]:
        palette = self.palette
        right = board_rect(self.position.grid).width - FRAME
        for x, fill, meaning in ((162, palette.suits["B"].fill, "at home"), (62, palette.card, "astray")):
            yield Box(Rect(right - x, self.hand_top - 19, 12, 16), fill, 2, palette.card_edge)
            yield Label((right - x + 18, self.hand_top - 6), meaning, 14, palette.ink, "start")

    def _turn(self, move: Move52) -> Iterator[Shape]:
        grid = self.position.grid
        journeys = [(*self._played(move), move.target)]
        for source, target in move.lifts:
            journeys.append((grid.cards()[source], _place(grid, source), target))
        steps = []
        for card, start, target in journeys:
            # A card that goes to the hand ends the turn, so one free slot is enough.
            end = _slot(self.hand_top, len(self.position.hand)) if target is None else _place(grid, target)
            if target is None or not grid.at[target]:
                yield from ghost(card, end, self.palette)
            yield outline(start, self.palette)
            steps.append((start, end))
        yield from arrows(steps, board_rect(grid).centre, self.palette)

    def _played(self, move: Move52) -> tuple[Card, Rect]:
        """The card that the turn plays, which a move may name by its twin, and where it lies."""
        position = self.position
        card = next(card for card in position.playable_cards() if card.face == move.card.face)
        if card in position.hand and move.target is not None:
            return card, _slot(self.hand_top, position.hand.index(card))
        return card, _slot(self.stock_top, 0)


def _place(grid: Grid, cell: Cell) -> Rect:
    """Off centre, to leave the cell's own suit and value in sight."""
    return Rect.around(cell_rect(grid, cell).at(0.6, 0.5), 53, 66)


def _slot(top: float, index: int) -> Rect:
    row, column = divmod(index, _IN_A_ROW)
    x = FRAME + _GAP / 2 + column * (_SMALL_WIDTH + _GAP)
    return Rect(x, top + _ABOVE_PILE + row * (_SMALL_HEIGHT + _GAP), _SMALL_WIDTH, _SMALL_HEIGHT)


def _pile_height(cards: int) -> float:
    return _ABOVE_PILE + _CAPTION + ceil(cards / _IN_A_ROW) * (_SMALL_HEIGHT + _GAP)
