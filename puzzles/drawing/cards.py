"""The picture of one card."""

from collections.abc import Iterator
from math import cos, radians, sin, tau

from puzzles.cards import Card
from puzzles.drawing.shapes import Box, Colour, Label, Palette, Point, Polygon, Rect, Shape, mixed
from puzzles.faces import is_ordinary, value_shown
from puzzles.language import say

_ROUNDING = 0.1  # of the height
_CROWN = ((0.2, 0.62), (0.13, 0.27), (0.35, 0.44), (0.5, 0.2), (0.65, 0.44), (0.87, 0.27), (0.8, 0.62))


def face(card: Card, rect: Rect, palette: Palette, *, solid: bool = False) -> Iterator[Shape]:
    """A white card, or a `solid` one in the colour of its suit."""
    fill, ink, on_fill = palette.suits[card.suit]
    if solid:
        yield Box(rect, fill, _ROUNDING * rect.height, mixed(fill, palette.ink, 0.6))
        yield from _value_and_suit(card, rect, on_fill, on_fill, palette)
    else:
        yield Box(rect, palette.card, _ROUNDING * rect.height, palette.card_edge)
        yield from _value_and_suit(card, rect, ink, fill, palette)


def back(rect: Rect, palette: Palette) -> Iterator[Shape]:
    """A face-down card. Its pattern is like no suit's pip."""
    pattern = mixed(palette.card, palette.back, 0.45)
    yield Box(rect, palette.back, _ROUNDING * rect.height, mixed(palette.back, palette.ink, 0.5))
    for inset in (0.08, 0.17, 0.26):
        yield Box(rect.grown(-inset * rect.height), None, 0.04 * rect.height, pattern, 1.2)


def blank(rect: Rect, palette: Palette, *, solid: bool) -> Box:
    """A white or a dark card with nothing on it."""
    fill, edge = (palette.ink, palette.card) if solid else (palette.card, palette.card_edge)
    return Box(rect, fill, _ROUNDING * rect.height, edge)


def king(rect: Rect, palette: Palette, *, solid: bool, doubtful: bool) -> Iterator[Shape]:
    """A crown, with a question mark if the card may be a decoy."""
    ink = palette.card if solid else palette.ink
    yield blank(rect, palette, solid=solid)
    yield Polygon(tuple(rect.at(*point) for point in _CROWN), ink)
    if doubtful:
        yield Label(rect.at(0.5, 0.92), "?", 0.33 * rect.height, ink, bold=True)
    else:
        yield Box(Rect(*rect.at(0.2, 0.67), 0.6 * rect.width, 0.09 * rect.height), ink)


def ghost(card: Card | None, rect: Rect, palette: Palette) -> Iterator[Shape]:
    """A pale card, where a move is about to put it. None is a king."""
    ground = mixed(palette.move, palette.card, 0.12)  # Printers ask for a tint of 10% or more.
    yield Box(rect, ground, _ROUNDING * rect.height, mixed(palette.move, ground, 0.5))
    if card is None:
        yield Polygon(tuple(rect.at(*point) for point in _CROWN), mixed(palette.ink, ground, 0.4))
    else:
        fill, ink, _ = palette.suits[card.suit]
        yield from _value_and_suit(card, rect, mixed(ink, ground, 0.4), mixed(fill, ground, 0.4), palette)


def tag(word: str, rect: Rect, colour: Colour, palette: Palette) -> Iterator[Shape]:
    """A word across the top edge of a card."""
    x, y = rect.at(0.5, 0)
    yield Box(Rect.around((x, y), 44, 15), colour, 7.5, palette.card)
    yield Label((x, y + 4), say(f"drawing.tag.{word}"), 11.5, palette.card, room=41)


def outline(rect: Rect, palette: Palette) -> Box:
    """The ring round a card that a move takes."""
    return Box(rect.grown(1), None, _ROUNDING * rect.height + 1, palette.move, 4)


def _value_and_suit(
    card: Card, rect: Rect, ink: Colour, pip_colour: Colour, palette: Palette
) -> Iterator[Shape]:
    size = rect.height
    x, baseline = rect.at(0.5, 0.56)
    if is_ordinary():
        yield Label(rect.at(0.5, 0.5), value_shown(card.value), 0.5 * size, ink, bold=True)
        yield pip(card.suit, rect.at(0.5, 0.745), 0.17 * size, pip_colour)
        return
    if card.zero and not palette.printed:
        # Both digits are anchored where they meet, so no font can make them overlap.
        yield Label((x + 0.08 * size, baseline), str(card.value), 0.56 * size, ink, "end", bold=True)
        yield Label((x + 0.09 * size, baseline), "0", 0.27 * size, ink, "start", bold=True)
    else:
        yield Label((x, baseline), str(card.value), 0.56 * size, ink, bold=True)
    yield pip(card.suit, (x - 0.13 * size, rect.y + 0.775 * size), 0.125 * size, pip_colour)
    yield Label((x + 0.16 * size, rect.y + 0.865 * size), card.suit, 0.25 * size, ink, bold=True)


_ANGLES = [tau * step / 28 for step in range(28)]


def _heart(t: float) -> Point:
    height = 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)
    return 1.05 * sin(t) ** 3, -(height + 2.5) / 15


def _arc(x: float, y: float, start: int, end: int) -> list[Point]:
    """Part of a club's leaf, clockwise between two angles in degrees."""
    return [(x + 0.48 * cos(radians(at)), y + 0.48 * sin(radians(at))) for at in range(start, end + 1, 15)]


_STEM = [(0.08, 0.35), (0.16, 0.75), (0.4, 1.08), (-0.4, 1.08), (-0.16, 0.75), (-0.08, 0.35)]
_ORDINARY_OUTLINES: dict[str, list[Point]] = {
    "G": [*_arc(-0.56, 0.24, 30, 300), *_arc(0, -0.6, 120, 420), *_arc(0.56, 0.24, 240, 510), *_STEM],
    "B": [*((0.92 * x, -0.85 * y - 0.28) for x, y in map(_heart, _ANGLES[:1:-1])), *_STEM[::-1]],
}
_OUTLINES: dict[str, list[Point]] = {
    "R": [_heart(angle) for angle in _ANGLES],
    "Y": [(0, -1.15), (0.85, 0), (0, 1.15), (-0.85, 0)],
    "G": [(0, -1), (1.05, 0.88), (-1.05, 0.88)],
    "B": [(0.92 * cos(angle), 0.92 * sin(angle)) for angle in _ANGLES],
}


def pip(suit: str, centre: Point, radius: float, colour: Colour) -> Polygon:
    """A heart, a diamond, a triangle or a club, a circle or a spade. A font may lack such glyphs."""
    points = (_OUTLINES | _ORDINARY_OUTLINES if is_ordinary() else _OUTLINES)[suit]
    return Polygon(tuple((centre[0] + x * radius, centre[1] + y * radius) for x, y in points), colour)
