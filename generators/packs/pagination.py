"""Papers, and how many boards of what size go on each page."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from generators.packs.typesetting import LABEL_SIZE, LEAST_TYPE, SAFE_GROWTH
from puzzles.drawing.board import CELL
from puzzles.drawing.shapes import Label, Scene

MM = 72 / 25.4  # lengths are in points

# Width and height in millimetres.
PAPERS = {
    "a4": (210, 297),
    "a5": (148, 210),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "6x9": (152.4, 228.6),
}
# The most pages that each inside margin serves. These are Lulu's margins, which are wider than KDP's.
_GUTTERS = {150: 18, 400: 26, 600: 29.2, inf: 32.4}
_ZOOMS = [1.3 - 0.04 * step for step in range(17)]  # of the usual size of a cell
_MOST_ON_A_PAGE = 12
_PAGE, _MIXING, _STRAY, _RESIZING = 1, 0.6, 40, 20  # the costs by which plans are compared


class Paper(NamedTuple):
    """Lengths in points. The margins keep all print, page numbers too, half an inch from the edges."""

    width: float
    height: float
    inside: float
    outside: float
    top: float
    bottom: float
    type_size: float
    cell: float  # the usual side of a puzzle's cell
    caption: float  # the height of a puzzle's caption
    opening: float  # the height of a section's heading, with the lines under it
    least_zoom: float
    answer_zoom: float

    @classmethod
    def named(cls, name: str, large_print: bool, page_count: int = 0) -> "Paper":
        width, height = PAPERS[name]
        is_small = width < 180
        gutter = next(margin for most, margin in _GUTTERS.items() if page_count <= most)
        top = 24.5 if large_print else 21.5 if is_small else 22
        margins = (gutter, 14, top, 21) if is_small else (max(gutter, 22), 16, top, 21)
        size = 16 if large_print else 10.5 if is_small else 11.5
        cell = 21 if large_print else 12.5 if is_small else 15
        lengths = [length * MM for length in (width, height, *margins)]
        opening, least_zoom = (7.4, 0.8) if large_print else (5.6, 0)
        answer_zoom = 0.72 if large_print and not is_small else 0.56
        return cls._make([*lengths, size, cell * MM, 2.35 * size, opening * size, least_zoom, answer_zoom])

    @property
    def text_width(self) -> float:
        return self.width - self.inside - self.outside

    @property
    def text_height(self) -> float:
        return self.height - self.top - self.bottom

    def scale(self, scene: Scene, zoom: float) -> float:
        """That at which the cells have `zoom` times their usual size, as far as that fits and can be read."""
        wanted = max(zoom * self.cell / CELL, _least_scale(scene))
        tallest = self.text_height - self.opening - self.caption - self.type_size
        return min(wanted, self.text_width / scene.width, tallest / scene.height)


def _least_scale(scene: Scene) -> float:
    smallest = min((shape.size for shape in scene.shapes if isinstance(shape, Label)), default=inf)
    return LEAST_TYPE / (SAFE_GROWTH * LABEL_SIZE * smallest)


class Page(NamedTuple):
    rows: list[list[int]]  # of places among the scenes
    zoom: float


def pages(scenes: Sequence[Scene], paper: Paper) -> list[Page]:
    """The boards of a section, in order, on few pages and near their usual size.

    A board stands alone on a page only if no plan avoids that, and is then as large as fits.
    """
    scales = {
        zoom: [paper.scale(scene, zoom) for scene in scenes] for zoom in _ZOOMS if zoom >= paper.least_zoom
    }
    plans: list[tuple[float, list[Page]]] = [(0, [])]  # the best for each number of boards
    for end in range(1, len(scenes) + 1):
        choices = (
            (plans[start][0] + _cost(page, scenes), [*plans[start][1], page])
            for start in range(max(0, end - _MOST_ON_A_PAGE), end)
            for page in _fitting(scenes, range(start, end), scales, paper)
        )
        plans.append(min(choices, key=lambda plan: plan[0]))
    return plans[-1][1]


def _cost(page: Page, scenes: Sequence[Scene]) -> float:
    widths = [scenes[place].width for row in page.rows for place in row]
    if len(widths) == 1:
        return _PAGE + _STRAY
    return _PAGE + _MIXING * (len(set(widths)) > 1) + _RESIZING * (page.zoom - 1) ** 2


def _fitting(
    scenes: Sequence[Scene], places: range, scales_at: dict[float, list[float]], paper: Paper
) -> Iterator[Page]:
    room, gap = paper.text_height - paper.opening * (places[0] == 0), 0.8 * paper.type_size
    if len(places) == 1:
        yield Page([[*places]], _ZOOMS[0])
        return
    for zoom, scales in scales_at.items():
        rows: list[list[int]] = []
        for place in places:
            row = [*rows[-1], place] if rows else []
            if row and len(row) * max(scales[each] * scenes[each].width for each in row) <= paper.text_width:
                rows[-1] = row
            else:
                rows.append([place])
        heights = (max(scales[each] * scenes[each].height for each in row) for row in rows)
        if sum(height + paper.caption + gap for height in heights) <= room:
            yield Page(rows, zoom)
