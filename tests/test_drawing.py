"""Text, SVG and PNG pictures of positions, and the pictures of the manual."""

import re
import runpy
import subprocess
import sys
from collections import Counter
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image

from generators.deals import deal
from puzzles.board import parse_cell
from puzzles.cards import SUITS
from puzzles.drawing.chequers import cell_rect
from puzzles.drawing.palettes import COLOURED
from puzzles.drawing.pips import pip
from puzzles.drawing.png import as_png
from puzzles.drawing.scene import build_scene
from puzzles.drawing.shapes import Box, Label, Polygon
from puzzles.drawing.svg import as_svg, render_svg
from puzzles.drawing.text import as_text
from puzzles.errors import IllegalMoveError
from puzzles.notation import parse_code, parse_text

DOCS = Path(__file__).parent.parent / "docs"
ANSI = re.compile(r"\x1b\[[\d;]+m")
SMALL_52 = "52:10Y.10G.10R.10B.,stock=1R1Y1G1B"

DEALS = [
    (65, {}),
    (65, {"size": "1x8"}),
    (65, {"size": "8x1", "overlay": "yes"}),
    (65, {"size": "1x1", "cards": 0}),
    (65, {"size": "5x5", "cards": 18, "crossing": "single", "removal": "forced"}),
    (52, {}),
    (52, {"size": "8x1"}),
    (52, {"size": "8x4", "chain": "yes", "suits": "RRYYGGBB"}),
    (52, {"size": "8x6", "suits": "BGYRRYGB" * 4 + "RYGBBGYR" * 4}),
]


@pytest.fixture(scope="module", params=DEALS, ids=str)
def game(request):
    """Each position of a random game with the move made from it, which is None at the end."""
    number, options = request.param
    position, random, steps = deal(number, 7, **options), Random(7), []
    while moves := list(islice(position.legal_moves(), 20)):
        steps.append((position, random.choice(moves)))
        position = position.play(steps[-1][1])
    return [*steps, (position, None)]


def cards_shown(svg):
    """The names of the cards in a picture: only cards have both bold digits and a suit letter."""
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    bold = "".join(text.text for text in texts if text.get("font-weight") == "bold")
    return Counter(re.findall(r"[1-8]0?[RYGB]", bold))


def arrow_tips(scene):
    return [s.points[0] for s in scene.shapes if isinstance(s, Polygon) and s.fill == COLOURED.move]


def test_text_reads_back(game):
    for position, _ in game:
        assert parse_text(as_text(position)) == position
        assert parse_text(as_text(position, marked=position.grid.cells()[::3])) == position


def test_colour_adds_nothing_but_styles(game):
    for position, _ in game:
        assert ANSI.sub("", as_text(position, colour=True, marked=[0])) == as_text(position, marked=[0])


def test_each_suit_has_its_own_terminal_colour():
    assert len(set(re.findall(r"38;5;\d+", as_text(parse_code("65:1R1Y1G1B"), colour=True)))) == 4


def test_text_of_game_52_names_suits_and_astray_cards():
    assert as_text(parse_code(SMALL_52), marked=[parse_cell("b1")]).splitlines() == [
        "game: 52",
        "stock: 1R 1Y 1G 1B",
        "1 10Y   . 10G   . 10R   . 10B   .  # astray: a1 e1 g1; marked: b1",
        "    a   b   c   d   e   f   g   h",
        "#   R   Y   G   B   B   G   Y   R  (the suit of each file)",
    ]


def test_text_gives_suits_by_row_when_they_do_not_follow_the_files():
    text = as_text(deal(52, 1, size="8x2", suits="BGYRRYGB" * 7 + "RYGBBGYR"))
    assert re.findall(r"# suits: (\w+)", text) == ["BGYRRYGB", "RYGBBGYR"]


def test_svg_shows_every_card(game):
    for position, _ in game[::5] + game[-1:]:
        piles = [card for pile in position.piles.values() for card in pile]
        assert cards_shown(as_svg(position)) == Counter(map(str, [*position.grid.cards().values(), *piles]))


def test_every_shape_lies_inside_the_picture(game):
    for position, move in game:
        scene = build_scene(position, move=move)
        for shape in scene.shapes:
            if isinstance(shape, Box):
                points = [shape.rect.at(0, 0), shape.rect.at(1, 1)]
            else:
                points = [shape.at] if isinstance(shape, Label) else shape.points
            assert all(0 <= x <= scene.width and 0 <= y <= scene.height for x, y in points), shape


def test_an_arrow_ends_on_each_target(game):
    for position, move in game:
        if position.game == 65 or move is None:
            targets = [] if move is None or move.target is None else [move.target]
        else:
            targets = [move.target, *(lift.target for lift in move.lifts)]
        for target, tip in zip(targets, arrow_tips(build_scene(position, move=move)), strict=True):
            cells = [cell for cell in position.grid.cells() if cell_rect(position.grid, cell).holds(tip)]
            assert cells == ([] if target is None else [target])


def test_the_cards_taken_are_outlined():
    position = parse_code("65:2Y3B4R5G")
    move = position.parse_move({"take": ["b1", "c1", "d1"]})
    shapes = build_scene(position, move=move).shapes
    outlined = [s.rect.centre for s in shapes if isinstance(s, Box) and s.border == COLOURED.move]
    assert outlined == [cell_rect(position.grid, cell).centre for cell in (1, 2, 3)]


def test_marked_cells_are_highlighted():
    position = deal(65, 1, size="3x2")
    shapes = build_scene(position, marked={parse_cell("b2")}).shapes
    tinted = [s.rect for s in shapes if isinstance(s, Box) and s.fill == COLOURED.marked_cell]
    assert tinted == [cell_rect(position.grid, parse_cell("b2"))]


def test_only_cards_at_home_are_filled():
    position = parse_code(SMALL_52)
    fills = {colours.fill for colours in COLOURED.suits.values()}
    boxes = [s for s in build_scene(position).shapes if isinstance(s, Box) and s.fill in fills]
    filled = [c for c in range(8) if any(cell_rect(position.grid, c).holds(box.rect.centre) for box in boxes)]
    assert filled == [parse_cell("c1")]


def test_an_illegal_move_is_not_drawn():
    position = parse_code("65:7R8G1B")
    with pytest.raises(IllegalMoveError, match="not a line"):
        as_svg(position, move=position.parse_move({"take": ["a1", "b1", "c1"]}))
    position = parse_code(SMALL_52)
    with pytest.raises(IllegalMoveError, match="the card to play is 1R"):
        as_svg(position, move=position.parse_move({"card": "1B", "to": "d1"}))


def test_monochrome_is_all_greys(game):
    position, move = game[0]
    svg = render_svg(build_scene(position, move=move, marked=[0], monochrome=True))
    assert {len(set(bytes.fromhex(colour))) for colour in re.findall(r'"#(\w{6})"', svg)} == {1}


def test_suits_differ_in_shape():
    assert len({pip(suit, (0, 0), 1, "#000000") for suit in SUITS}) == len(SUITS)


@pytest.mark.parametrize("code", ["65:3R3G./..3B", SMALL_52])
def test_png_opens_and_is_antialiased(code):
    position = parse_code(code)
    move = next(position.legal_moves())
    scene = build_scene(position, move=move)
    image = Image.open(BytesIO(as_png(position, move=move)))
    assert image.format == "PNG"
    assert image.width / image.height == pytest.approx(scene.width / scene.height, rel=0.01)
    colours = {"#" + bytes(colour).hex() for _, colour in image.getcolors(image.width * image.height)}
    assert {COLOURED.move, COLOURED.dark_cell, *(COLOURED.suits[suit].fill for suit in "RGB")} <= colours
    assert len(colours) > 200


def test_a_position_draws_itself_in_a_notebook():
    position = deal(65, 1, size="3x2")
    assert position._repr_svg_() == as_svg(position)


def test_text_and_svg_do_not_load_pillow():
    program = "import sys, puzzles.drawing.text, puzzles.drawing.svg; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_the_pictures_of_the_manual_are_current():
    drawn = runpy.run_path(str(DOCS / "pictures" / "redraw.py"))["pictures"]()
    assert set(re.findall(r"\(pictures/(.+?)\)", (DOCS / "rules.md").read_text())) == set(drawn)
    stale = [name for name, svg in drawn.items() if (DOCS / "pictures" / name).read_text() != svg]
    assert not stale, "run python docs/pictures/redraw.py"
