"""The few shapes that every picture is made of, and that every back end can draw.

The origin is at the top left, and y grows downwards. Colours are opaque, later shapes cover earlier
ones, and a border is centred on its edge.
"""

from math import inf
from typing import Literal, NamedTuple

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
    room: float = inf  # the width that a translation must keep to


Shape = Box | Polygon | Stroke | Label


class Layout(NamedTuple):
    """What a game adds to the bare board, and the size of the picture that holds both."""

    width: float
    height: float
    shapes: tuple[Shape, ...]


class Scene(NamedTuple):
    width: float
    height: float
    title: str  # for those who cannot see the picture
    shapes: tuple[Shape, ...]
