"""The colours of a picture, for a screen and for a black-and-white printer."""

from collections.abc import Mapping
from typing import NamedTuple

from puzzles.cards import SUITS
from puzzles.drawing.shapes import Colour


class SuitColours(NamedTuple):
    fill: Colour  # of the pip, and of a whole card that is at home
    ink: Colour  # text on a white card: a true yellow would be too pale
    on_fill: Colour


class Palette(NamedTuple):
    paper: Colour
    ink: Colour
    frame: Colour
    coordinates: Colour
    light_cell: Colour
    dark_cell: Colour
    card: Colour
    card_edge: Colour
    back: Colour
    move: Colour
    mark: Colour
    marked_cell: Colour
    suits: Mapping[str, SuitColours]
    printed: bool = False  # a puzzle on paper leaves out what only real cards need, such as their zeros


COLOURED = Palette(
    paper="#f6f1e7",
    ink="#3d342b",
    frame="#4a3b2f",
    coordinates="#f0e4cf",
    light_cell="#efe3cb",
    dark_cell="#cbb28c",
    card="#ffffff",
    card_edge="#8c7a62",
    back="#41586b",
    move="#6a24b8",
    mark="#c2185b",
    marked_cell="#ffa9c6",
    suits={
        "R": SuitColours("#d12b2b", "#c42222", "#ffffff"),
        "Y": SuitColours("#f2b200", "#9c6c00", "#3d2c00"),
        "G": SuitColours("#1e8a45", "#17753a", "#ffffff"),
        "B": SuitColours("#1f66cf", "#1a5abb", "#ffffff"),
    },
)

MONOCHROME = Palette(
    paper="#ffffff",
    ink="#000000",
    frame="#ffffff",
    coordinates="#000000",
    light_cell="#ffffff",
    dark_cell="#dadada",
    card="#ffffff",
    card_edge="#555555",
    back="#777777",
    move="#000000",
    mark="#000000",
    marked_cell="#a8a8a8",
    suits=dict.fromkeys(SUITS, SuitColours("#333333", "#000000", "#ffffff")),
)


def mixed(colour: Colour, ground: Colour, share: float) -> Colour:
    """`share` of `colour` over `ground`. It stands in for transparency, which not every printer has."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(share * top + (1 - share) * under) for top, under in pairs).hex()
