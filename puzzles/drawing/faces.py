"""The picture of one card."""

from collections.abc import Iterator

from puzzles.cards import Card
from puzzles.drawing.palettes import Palette, mixed
from puzzles.drawing.pips import pip
from puzzles.drawing.shapes import Box, Colour, Label, Rect, Shape

_ROUNDING = 0.1  # of the height


def face(card: Card, rect: Rect, palette: Palette, *, solid: bool = False) -> Iterator[Shape]:
    """A white card, or a `solid` one in the colour of its suit."""
    fill, ink, on_fill = palette.suits[card.suit]
    if solid:
        yield Box(rect, fill, _ROUNDING * rect.height, mixed(fill, palette.ink, 0.6))
        yield from _print(card, rect, on_fill, on_fill)
    else:
        yield Box(rect, palette.card, _ROUNDING * rect.height, palette.card_edge)
        yield from _print(card, rect, ink, fill)


def ghost(card: Card, rect: Rect, palette: Palette) -> Iterator[Shape]:
    """A pale card, where a move is about to put it."""
    fill, ink, _ = palette.suits[card.suit]
    ground = mixed(palette.move, palette.card, 0.1)
    yield Box(rect, ground, _ROUNDING * rect.height, mixed(palette.move, ground, 0.5))
    yield from _print(card, rect, mixed(ink, ground, 0.4), mixed(fill, ground, 0.4))


def outline(rect: Rect, palette: Palette) -> Box:
    """The ring round a card that a move takes."""
    return Box(rect.grown(1), None, _ROUNDING * rect.height + 1, palette.move, 4)


def _print(card: Card, rect: Rect, ink: Colour, pip_colour: Colour) -> Iterator[Shape]:
    size = rect.height
    x, baseline = rect.at(0.5, 0.56)
    if card.zero:
        # Both digits are anchored where they meet, so no font can make them overlap.
        yield Label((x + 0.08 * size, baseline), str(card.value), 0.56 * size, ink, "end", bold=True)
        yield Label((x + 0.09 * size, baseline), "0", 0.27 * size, ink, "start", bold=True)
    else:
        yield Label((x, baseline), str(card.value), 0.56 * size, ink, bold=True)
    yield pip(card.suit, (x - 0.13 * size, rect.y + 0.775 * size), 0.125 * size, pip_colour)
    yield Label((x + 0.16 * size, rect.y + 0.865 * size), card.suit, 0.25 * size, ink, bold=True)
