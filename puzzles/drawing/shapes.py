"""What every picture is made of: a few shapes that every back end can draw, and their colours.

The origin is at the top left, and y grows downwards. Colours are opaque, later shapes cover earlier
ones, and a border is centred on its edge.
"""

from collections.abc import Mapping
from math import inf
from typing import Literal, NamedTuple

from puzzles.cards import SUITS
from puzzles.faces import is_ordinary

Colour = str  # "#rrggbb"
Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Rect":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and the height."""
        return self.x + across * self.width, self.y + down * self.height

    def grown(self, margin: float) -> "Rect":
        return Rect.around(self.centre, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height


class Box(NamedTuple):
    rect: Rect
    fill: Colour | None
    radius: float = 0
    border: Colour | None = None
    border_width: float = 1


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour


class Stroke(NamedTuple):
    """An open line through the points, with round ends and joints."""

    points: tuple[Point, ...]
    colour: Colour
    width: float


class Label(NamedTuple):
    """Text, or a message, in a sans-serif font. `at` is on the baseline, on which all fonts agree."""

    at: Point
    text: str
    size: float
    colour: Colour
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    room: float = inf  # the width that the text must keep to


Shape = Box | Polygon | Stroke | Label


class Scene(NamedTuple):
    width: float
    height: float
    shapes: tuple[Shape, ...]
    title: str = ""  # This is for those who cannot see the picture.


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


def palette_of(*, colour: bool, printed: bool = False) -> Palette:
    """That of the faces in use. On paper the board has no ground and no frame."""
    palette = COLOURED if colour else MONOCHROME
    if colour and is_ordinary():
        red, black = COLOURED.suits["R"], SuitColours("#222222", "#111111", "#ffffff")
        palette = palette._replace(suits={"R": red, "Y": red, "G": black, "B": black})
    if printed:
        return palette._replace(paper=palette.card, frame=palette.card, coordinates=palette.ink, printed=True)
    return palette


def mixed(colour: Colour, ground: Colour, share: float) -> Colour:
    """`share` of `colour` over `ground`. It stands in for transparency, which not every printer has."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(share * top + (1 - share) * under) for top, under in pairs).hex()
