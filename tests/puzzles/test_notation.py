"""Position files, codes and seeds."""

from pathlib import Path

import pytest

import opencards
from puzzles.seeds import Stream

DATA = Path(__file__).parents[1] / "data"


def test_stored_position_files_of_format_1():
    assert opencards.read(DATA / "position-1-game65.txt").code == "65:3R.5G/1B2B./4G3B6G,crossing=single"
    assert (
        opencards.read(DATA / "position-1-game52.txt").code
        == "52:..10G1B10B.10Y1R,stock=1Y1G,hand=10R,chain=yes"
    )


def test_options_win_over_the_text_and_defaults_are_left_out():
    assert opencards.parse("65:3R,crossing=single", crossing="all", overlay=True).code == "65:3R,overlay=yes"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("3R 4R\n9R .", 2, "unknown card '9R'"),
        ("3R 4X", 1, "unknown card '4X'"),
        ("3R 4R\n\n# note\n5R", 4, "row 2 has 1 cell, but row 1 has 2"),
        ("3R\n4R 4G\n5R 5G", 1, "row 1 has 1 cell, but row 2 has 2"),
        ("3R 30R\n. .\n3R .", 3, "a third copy of 3R"),
        ("crosing: single\n3R", 1, "did you mean 'crossing'"),
        ("3R\ncrossing: singel", 2, "did you mean 'single'"),
        ("overlay: no\noverlay: yes\n3R", 2, "given twice"),
        ("chain: yes\n3R", 1, "belongs to game 52"),
        ("game: 66\n3R", 1, "unknown game"),
        ("format: 2\n3R", 1, "unknown format"),
        (". . . . . . . . .", 1, "9 cells"),
        (".\n" * 9, 9, "at most 8 rows"),
        ("game: 52\n10G . 10Y . 10R . 10B .\nstock: 1R 1B 1Y", 3, "does not fit the layout: 1G"),
        ("game: 52\n10G . 10Y . 10R . 10B .\nstock: 1R 1B 1Y 2G", 3, "2G in the stock has no home"),
        ("game: 52\n10G . 10Y . 10R . 10B .\nstock: 1R 1B 1Y 1Y", 3, "a third copy of 1Y"),
        ("game: 52\n. 10G . 10Y . 10R . 10B\nstock: 1R 1B 1Y 1G", 2, "astray on a light cell"),
        ("game: 52\n10G . 10Y .\nstock: 1G 1Y", 2, "needs 8 files"),
        ("game: 52\nsuits: RYGBRYGB\n10G . 10Y . 10R . 10B .\nstock: 1R 1B 1Y 1G", 2, "1R no light home"),
        ("65:3R,crossing", 1, "expected name=value"),
        ("# nothing", None, "no grid"),
    ],
)
def test_bad_input_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(opencards.InputError, match=cause) as caught:
        opencards.parse(text)
    assert caught.value.line == line


def test_the_stream_is_splitmix64():
    stream = Stream(0)
    assert [stream.next(), stream.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_seeds_keep_their_deals():
    for line in (DATA / "seeds.txt").read_text().splitlines():
        game, seed, size, cards, code = line.split()
        assert opencards.deal(int(game), int(seed), size=size, cards=int(cards)).code == code


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": -1},
        {"seed": 2**64},
        {"size": "9x1"},
        {"size": "3x3", "cards": 10},
        {"game": 52, "size": "5x5"},
        {"game": 52, "cards": 3},
        {"crosing": "all"},
    ],
)
def test_impossible_deals(arguments):
    with pytest.raises(opencards.OptionError):
        opencards.deal(**{"game": 65, "seed": 1} | arguments)


def test_a_layout_with_its_stock_may_leave_out_the_light_cells():
    stock = "\nstock: 1R 1Y 1G 1B 2R 2Y 2G 2B"
    whole = opencards.parse(". 2Y . 1G . 2G . 2R\n1R . 2B . 1B . 1Y ." + stock)
    assert opencards.parse("2Y 1G 2G 2R\n1R 2B 1B 1Y" + stock) == whole
    assert opencards.parse(stock + "\n2Y 1G 2G 2R\n1R 2B 1B 1Y") == whole
    with pytest.raises(opencards.InputError, match="needs its 'stock'"):
        opencards.parse("2Y 1G 2G 2R\n1R 2B 1B 1Y", game=52)


@pytest.mark.parametrize("note", ["By the book", "by-the-book: yes", "Stock unseen"])
def test_a_note_that_asks_for_the_books_game_is_not_passed_over(note):
    text = f"{note}\n10G . 10Y . 10R . 10B .\nstock: 1R 1B 1Y 1G"
    with pytest.raises(opencards.InputError, match="speaks of the rule"):
        opencards.parse(text)
    assert opencards.parse(text, by_the_book=True).options["end"] == "stock"
