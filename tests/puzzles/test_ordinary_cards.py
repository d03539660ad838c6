import json
import re

import pytest
from click.testing import CliRunner

import opencards
from opencards.cli import commands
from puzzles.errors import NotationError

CODE = "65:1R2R3R/1G2Y3B"
BOOK_CARD = re.compile(r"(?<![\w/.:=])[1-8]0?[RYGB]\b")


@pytest.mark.parametrize(
    "text",
    [
        "AH 2H 3H\nAC 2D 3S",
        "ah 2h 3h\nac 2d 3s",
        "A♥ 2♥ 3♥\nA♣ 2♦ 3♠",
        "♥A ♥2 ♥3\n♣A ♦2 ♠3",
        "A ♥ 2 ♥ 3 ♥\nA ♣ 2 ♦ 3 ♠",
        "AH2H3H\nAC2D3S",
        "65:AH2H3H/AC2D3S",
        "65:A♥2♥3♥/1C2♦3♠",
        "AH 2H 3H / AC 2D 3S",
        '"AH";"2H";"3H"\r\n"AC";"2D";"3S"\r\n',
        "Room 2C\nAH 2H 3H\nAC 2D 3S",
        "Room 2H as planned\n2 AH 2H 3H # 10H\n1 AC 2D 3S\n  a b c",
        "title: Room 10H\nAH,2H,3H,top row\nAC,2D,3S,",
        "| **AH** | 2H | 3H |\n| AC | 2D | 3S |",
        '{"code": "65:AH2H3H/AC2D3S"}',
        "http://localhost/#/play/65:AH2H3H/AC2D3S",
    ],
)
def test_ordinary_cards_are_read(text):
    assert opencards.parse(text).code == CODE


@pytest.mark.parametrize("title", ["Room 2C", "Room 2H", "A 3D puzzle", "Room: 4S", "Ace high", "# AH 2H"])
def test_a_title_is_no_sign_of_an_ordinary_pack(title):
    assert opencards.parse(f"{title}\n10R 2R 3R 4R").code == "65:10R2R3R4R"
    with pytest.raises(NotationError, match="Latin C"):
        opencards.parse(f"{title}\n1C 2C 3C 4C")


def test_the_stock_counts_as_a_sign_of_an_ordinary_pack():
    position = opencards.parse("game: 52\nstock AH AC AD AS\n1B . 1R . 1Y . 1C .")
    assert position.code == "52:1B.1R.1Y.1G.,stock=1R1G1Y1B"


@pytest.mark.parametrize("text", ["10H 2H 3H", "A♥ 10♥ 3♥", "65:AH10C3H", "2H 3H\n10C 4H"])
def test_a_ten_is_refused(text):
    with pytest.raises(NotationError, match="is a ten"):
        opencards.parse(text)


def test_a_court_card_is_refused_by_name():
    with pytest.raises(NotationError, match="line 2: 'QS' is not in play"):
        opencards.parse("AH 2H\n3H QS")


def test_the_faces_in_use_settle_c_and_ten():
    assert opencards.parse("10♥ 2♥ 3♥").code == "65:10R2R3R"
    with opencards.ordinary_faces():
        assert opencards.parse("2C 3C 4C").code == "65:2G3G4G"
        assert opencards.parse("65:10R2R3R").code == "65:10R2R3R"
        with pytest.raises(NotationError, match="is a ten"):
            opencards.parse("10♥ 2♥ 3♥")


@pytest.mark.parametrize(
    ("game", "options"),
    [(65, {}), (65, {"face": "down"}), (52, {}), (52, {"face": "stock"}), (48, {}), (1, {})],
)
def test_a_board_in_ordinary_faces_reads_back(game, options):
    position = opencards.deal(game, 3, **options)
    with opencards.ordinary_faces():
        text = opencards.render(position).decode()
    assert not BOOK_CARD.search(text)
    assert opencards.parse(text).code == re.sub(r"(?<=\d)0(?=[RYGB])", "", position.code)


def output_of(*arguments):
    result = CliRunner().invoke(commands, arguments)
    assert result.exit_code in (0, 1), result.output
    return result.stdout


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("command", ["solve", "hint", "explain", "show"])
@pytest.mark.parametrize("code", ["65:1R2R./..5R", "52:10B.10R.10Y.10G.,stock=1G1Y1R1B"])
def test_commands_show_ordinary_faces_and_keep_their_json(command, code, lang):
    arguments = [command, code, "--lang", lang]
    text = output_of(*arguments, "--faces", "ordinary")
    assert not BOOK_CARD.search(text)
    assert not re.search("red|красн", text)
    assert bool(re.search("[♥♦♣♠]", text)) == bool(BOOK_CARD.search(output_of(*arguments)))
    book, ordinary = (
        json.loads(output_of(*arguments, "--json", *more)) for more in ([], ["--faces=ordinary"])
    )
    assert book | {"seconds": 0} == ordinary | {"seconds": 0}


def test_a_picture_has_aces_and_no_suit_letters():
    picture = output_of("show", CODE, "--format", "svg", "--faces", "ordinary")
    labels = set(re.findall(r">(\w)</text>", picture))
    assert "A" in labels
    assert not labels & set("RYGB")


def test_a_row_of_clubs_is_no_name_of_a_file(cli):
    assert "3♣  4♣" in cli("show", "3C 4C 5C", "--faces", "ordinary").stdout
    assert "Latin C" in cli("show", "3C 4C 5C").stderr
