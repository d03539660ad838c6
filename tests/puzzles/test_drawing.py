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
from puzzles.drawing.board import cell_rect
from puzzles.drawing.cards import pip
from puzzles.drawing.scene import build_scene
from puzzles.drawing.shapes import COLOURED, Box, Label, Polygon
from puzzles.drawing.svg import as_svg, render_png, render_svg
from puzzles.drawing.text import as_text
from puzzles.errors import IllegalMoveError
from puzzles.notation import parse_code, parse_text

DOCS = Path(__file__).parents[2] / "docs"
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


OTHER_DEALS = [
    (65, {"face": "down", "size": "1x5"}),
    (65, {"players": "3", "size": "5x4", "removal": "optional"}),
    (52, {"face": "down", "size": "8x2", "chain": "yes"}),
    (52, {"face": "stock", "size": "8x2"}),
    (52, {"players": "2", "size": "8x3", "scoring": "values"}),
    (1, {"decoys": "yes", "start": "random", "range": "any"}),
    (4, {"start": "random", "range": "any", "kings": "capture"}),
    (18, {"overlay": "line", "start": "random", "range": "any"}),
    (48, {"own": "yes"}),
]


@pytest.fixture(scope="module", params=DEALS, ids=str)
def game(request):
    return random_game(*request.param)


@pytest.fixture(scope="module", params=OTHER_DEALS, ids=str)
def other_game(request):
    """The start and the end of a closed game or of a game for two."""
    steps = random_game(*request.param)
    return steps if len(steps) <= 30 else steps[:15] + steps[-15:]


def random_game(number, options):
    """Each position of a random game with the move made from it, which is None at the end."""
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


@pytest.mark.slow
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


def check_bounds(scene):
    for shape in scene.shapes:
        if isinstance(shape, Box):
            points = [shape.rect.at(0, 0), shape.rect.at(1, 1)]
        else:
            points = [shape.at] if isinstance(shape, Label) else shape.points
        assert all(0 <= x <= scene.width and 0 <= y <= scene.height for x, y in points), shape


def test_every_shape_lies_inside_the_picture(game):
    for position, move in game:
        check_bounds(build_scene(position, move=move))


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
    svg = render_svg(build_scene(position, move=move, marked=[0], colour=False))
    assert {len(set(bytes.fromhex(colour))) for colour in re.findall(r'"#(\w{6})"', svg)} == {1}


def texts(position, move=None):
    return [shape.text for shape in build_scene(position, move=move).shapes if isinstance(shape, Label)]


def shapes_on(scene, position, name):
    """The shapes other than boxes that start inside a cell, and the boxes that lie in it."""
    rect = cell_rect(position.grid, parse_cell(name))
    return [
        shape
        for shape in scene.shapes
        if rect.holds(
            shape.rect.centre
            if isinstance(shape, Box)
            else shape.at
            if isinstance(shape, Label)
            else shape.points[0]
        )
    ]


def duel(game, top, bottom, options=""):
    """A game for two on the rows given, with empty ranks between them."""
    empty = ["........"] * (8 - len(top.split("/")) - len(bottom.split("/")))
    return parse_code(f"{game}:{'/'.join([top, *empty, bottom])},{options}")


def test_every_other_game_fits_its_picture_in_greys(other_game):
    for position, move in other_game:
        check_bounds(build_scene(position, move=move))
    for position, move in other_game[::7]:
        svg = render_svg(build_scene(position, move=move, colour=False))
        assert {len(set(bytes.fromhex(colour))) for colour in re.findall(r'"#(\w{6})"', svg)} == {1}


def test_a_picture_shows_the_cards_that_the_players_see_and_no_others(other_game):
    for position, _ in other_game[::4]:
        seen = [*position.grid.cards().values(), *(c for p in position.view().piles.values() for c in p if c)]
        assert cards_shown(as_svg(position)) == Counter(map(str, seen))


def test_a_move_is_drawn_alike_whether_or_not_the_hidden_cards_are_known(other_game):
    for position, move in other_game:
        assert build_scene(position, move=move) == build_scene(position.view(), move=move)


@pytest.mark.parametrize(
    ("code", "one", "other", "move"),
    [
        ("65:x3Rx5G", "3R", "5G", {"turn": "a1"}),
        (f"{SMALL_52},face=stock", "1Y", "1B", None),
        ("52:x10Y1Y1G1B10B10Gx10R1R,stock=", "10Y", "10R", None),
        (
            "1:nx1Bnx1Y....../s2Y......./" + "......../" * 5 + "sx1Rsx1G......,decoys=yes",
            "1B",
            "1Y",
            {"from": "a7", "to": "a8"},
        ),
        ("4:nx10B......./" + "......../" * 6 + "sx1R.......", "1R", "2G", None),
    ],
)
def test_neither_picture_nor_title_gives_a_face_down_card_away(code, one, other, move):
    swapped = re.sub(f"{one}|{other}", lambda match: other if match[0] == one else one, code)
    first, second = parse_code(code), parse_code(swapped)
    assert first != second
    move = move and first.parse_move(move)
    assert as_svg(first, move=move) == as_svg(second, move=move)


def test_a_whole_closed_turn_is_drawn_only_as_far_as_the_lift():
    position = parse_code(SMALL_52, {"face": "down"})
    whole = position.parse_move({"card": "1R", "to": "h1", "lift": "g1", "lift_to": "d1"})
    part = position.parse_move({"card": "1R", "to": "h1", "turn": "g1"})
    assert as_svg(position, move=whole) == as_svg(position, move=part)
    assert "lift" in texts(position, part)


def test_each_face_down_card_has_a_back():
    shapes = build_scene(parse_code(SMALL_52, {"face": "down"})).shapes
    assert sum(isinstance(shape, Box) and shape.fill == COLOURED.back for shape in shapes) == 4 + 3


def test_the_owners_differ_in_black_and_white():
    position = duel(18, "n3Rnx10B......", "s3Rsx1B......")
    scene = build_scene(position, colour=False)
    for name, is_white in ("a1", True), ("b1", True), ("a8", False), ("b8", False):
        card = next(s for s in shapes_on(scene, position, name) if isinstance(s, Box) and s.radius)
        assert card.fill == "#ffffff" if is_white else card.fill <= "#444444"


def test_a_stack_shows_its_height():
    position = duel(48, "n20R.......", "s1R+n40G+s2Y.......")
    scene = build_scene(position)
    for name, labels in ("a1", ["1", "R", "3"]), ("a8", ["2", "0", "R"]):
        assert [s.text for s in shapes_on(scene, position, name) if isinstance(s, Label)] == labels


@pytest.mark.parametrize(("number", "corners"), [(1, [4, 3]), (48, [4, 4]), (18, [])])
def test_cells_show_their_suits_where_they_matter(number, corners):
    position = deal(number, 0)
    shapes = [shape for name in ("b4", "b5") for shape in shapes_on(build_scene(position), position, name)]
    assert [len(shape.points) for shape in shapes if isinstance(shape, Polygon)] == corners


def test_a_step_has_an_arrow_and_rings_round_the_cards_that_go():
    position = duel(18, "nx10B......./n10R.n40Rn20G..../.s3R......", "sx1B.......")
    scene = build_scene(position, move=position.parse_move({"from": "b6", "to": "b7"}))
    (tip,) = arrow_tips(scene)
    assert cell_rect(position.grid, parse_cell("b7")).holds(tip)
    ringed = [s.rect.centre for s in scene.shapes if isinstance(s, Box) and s.border == COLOURED.move]
    assert ringed == [cell_rect(position.grid, parse_cell(name)).centre for name in ("a7", "c7")]


def test_the_caption_says_whose_turn_it_is_or_who_has_won():
    position = duel(48, "n20R.......", "s1R+n40G.......", "turn=2")
    resign = position.parse_move({"resign": True})
    assert texts(position)[-2:] == ["North: score 0, to move", "South: score 1"]
    assert texts(position, resign)[-2] == "North: score 0, resigns"
    assert texts(position.play(resign))[-2:] == ["North: score 0, has lost", "South: score 1, has won"]
    assert "Player 3 to move" in texts(deal(52, 1, players="3", turn="3"))
    assert texts(parse_code("65:5Y,players=2,taken2=1R1G1B"))[-1] == "Won by player 2"


def test_an_illegal_move_of_a_closed_game_is_not_drawn():
    position = parse_code("65:3Rxx")
    with pytest.raises(IllegalMoveError, match="no face-down card"):
        as_svg(position, move=position.parse_move({"turn": "a1"}))


def test_suits_differ_in_shape():
    assert len({pip(suit, (0, 0), 1, "#000000") for suit in SUITS}) == len(SUITS)


@pytest.mark.parametrize("code", ["65:3R3G./..3B", SMALL_52])
def test_png_opens_and_is_antialiased(code):
    position = parse_code(code)
    move = next(position.legal_moves())
    scene = build_scene(position, move=move)
    image = Image.open(BytesIO(render_png(scene)))
    assert image.format == "PNG"
    assert image.size == (1.5 * scene.width, 1.5 * scene.height)
    colours = {"#" + bytes(colour[:3]).hex() for _, colour in image.getcolors(image.width * image.height)}
    assert {COLOURED.move, COLOURED.dark_cell, *(COLOURED.suits[suit].fill for suit in "RGB")} <= colours
    assert len(colours) > 200


def test_a_position_draws_itself_in_a_notebook():
    position = deal(65, 1, size="3x2")
    assert position._repr_svg_() == as_svg(position)


def test_text_and_svg_do_not_load_typst():
    program = "import sys, puzzles.drawing.text, puzzles.drawing.svg; print('typst' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.slow
def test_the_pictures_of_the_manual_are_current():
    drawn = runpy.run_path(str(DOCS / "pictures" / "redraw.py"))["pictures"]()
    pages = "".join(page.read_text() for page in (DOCS / "rules").glob("*.md"))
    assert set(re.findall(r"\(\.\./pictures/(.+?)\)", pages)) == set(drawn)
    stale = [name for name, svg in drawn.items() if (DOCS / "pictures" / name).read_text() != svg]
    assert not stale, "run python docs/pictures/redraw.py"


def labels_of(scene):
    return [shape.text for shape in scene.shapes if isinstance(shape, Label)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_cells_time_is_the_place_of_its_card_in_the_stock_as_it_stands(seed):
    position = deal(52, seed, size="8x3")
    while move := next(position.legal_moves(), None):
        places = [position.homes.light[card.face] for card in position.stock]
        expected = {cell: place for place, cell in enumerate(places, 1) if not position.grid.at[cell]}
        assert position.times == expected
        added = set(build_scene(position, times=True).shapes) - set(build_scene(position).shapes)
        labels = [shape for shape in added if isinstance(shape, Label)]
        for cell, time in expected.items():
            assert [each.text for each in labels if cell_rect(position.grid, cell).holds(each.at)] == [
                str(time)
            ]
        for lang in ("en", "ru"):
            assert parse_text(as_text(position, times=True, lang=lang)) == position
        position = position.play(move)


def test_times_give_away_no_hidden_card():
    hidden = deal(52, 1, size="8x2", face="stock")
    assert (
        len(build_scene(hidden, times=True).shapes) == len(build_scene(hidden).shapes) + 2
    )  # the top card's


def test_show_gives_times_russian_and_grey(cli):
    assert "times: b1=2 d1=4 f1=3 h1=1;" in cli("show", SMALL_52, "--times").stdout
    assert "times" not in cli("show", SMALL_52).stdout
    svg = cli("show", SMALL_52, "--format", "svg", "--lang", "ru", "--no-colour").stdout
    assert "Колода: 4 карты" in svg
    assert all(len({*bytes.fromhex(code)}) == 1 for code in re.findall(r'"#(\w{6})"', svg))


@pytest.mark.parametrize(
    ("game", "options"), [(52, {}), (52, {"players": "2"}), (65, {"players": "2"}), (48, {})]
)
def test_a_russian_picture_has_no_english_word(game, options):
    position = deal(game, 1, **options)
    scene = build_scene(position, move=next(position.legal_moves()), lang="ru")
    assert not re.search("[a-z]{2}", " ".join(labels_of(scene)))
    assert re.search("[a-z]{2}", " ".join(labels_of(build_scene(position))))
