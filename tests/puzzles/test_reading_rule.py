"""The reader's one rule: all that is written ends up in the position, or the input is refused."""
# ruff: noqa: RUF001  (Russian is meant)

import json
import random
from urllib.parse import quote

import pytest

import opencards
from puzzles.notation import parse_line, parse_text
from puzzles.notation.codes import holds_code

CODE = "65:3R3Y./.4G3B"
CLEAN = opencards.parse(CODE)
BOARD = "3R 3Y .\n. 4G 3B"
PAGE = "http://127.0.0.1:8000/"

ONE_LINE = [
    *(form.format(CODE) for form in ("“{}”", "«{}».", "**{}**", "_{}_", "`{}`", "<{}>", "**“{}”**")),
    *(f"{PAGE}#/{route}/{code}" for route in ("play", "editor") for code in (CODE, quote(CODE, safe=""))),
    f"[my deal]({PAGE}#/play/{CODE})",
    f"Try <{PAGE}?lang=ru#/play/{CODE}> tonight",
    "65:3♥3♦*/*4♣3♠",
    "65:3R3Y0/04G3B",
    "3R 3Y . / . 4G 3B",
    "3R3Y./.4G3B",
    "3R,3Y,./.,4G,3B",
]
SPELLINGS = [
    *ONE_LINE,
    "3♥\ufe0f 3♦\ufe0f *\n* 4♣\ufe0f 3♠\ufe0f",
    "♥3 ◆3 0\n0 ▲4 ●3",
    "2 ♥3 ♦3 .\n1 . ♣4 ♠3",
    "3\ufe0f\u20e3🔴 3 🟡 ⬜\n⬜ 4🟩 3💙",
    "3 of hearts, 3 of Diamonds, empty\nempty, four of clubs, 3 of spades",
    "red 3 yellow 3 .\n. green 4 blue 3",
    "3 красная;3 жёлтая;пусто\nпусто;зеленая 4;тройка пик",
    "3R3Y*\n*4G3B",
    "**3R** *3Y* *\n* 4G **3B**",
    "* 3R 3Y .\n* . 4G 3B",
    "3R 3Y . /\n. 4G 3B",
    "a b c\n3R 3Y ---\n--- 4G 3B",
    "3R 3Y .\n# the bottom row\n. 4G 3B",
    "# 1R 1G 1B\n" + BOARD,
    f"My deal: {CODE}",
    f"code: {CODE}",
    f"12:30\n{CODE}",
    json.dumps({"code": CODE, "game": 65, "note": "#1"}, indent=2),
    "```json\n" + json.dumps([{"code": CODE}]).replace("/", "\\/") + "\n```",
]
TITLES = [
    *(
        "25.12.2026",
        "25/12/26",
        "2026-12-25T10:00",
        "12:30",
        "9:05 pm",
        "18:30 Saturday",
        "25 декабря",
        "№ 3",
    ),
    *("Monday: hard", "Name: Ann", "Date: 25.12.2026", "25: Christmas", "Deal 3: the hard one", "Deal: 1"),
    *(
        "Round 2 Green group",
        "Ace of clubs society",
        "Stock Exchange Club",
        "Class 3B",
        "Chain Lane School",
        "Hand of the week",
    ),
    *("Level crossing", "Removal van", "Face the music", "End: 18:30", "Players: Ann and Bob", "Single mums"),
    *("Dec 25, 2026", "Player: Ann", "Solved: yes"),
    *("Game 65", "Game 1 of the evening", "My own deal - at last", "*** My deal ***", "**My deal**"),
    *("Red and blue", "Расклад 3 с дачи", "Game 65, crossing all", "No overlay", "https://example.org/deals"),
]


@pytest.mark.parametrize("text", [*SPELLINGS, *(f"{title}\n{BOARD}" for title in TITLES)])
def test_spellings_and_titles(text):
    assert opencards.parse(text) == CLEAN


@pytest.mark.parametrize("text", ONE_LINE)
def test_one_line_serves_in_a_batch_and_as_an_argument(cli, text):
    assert parse_line(text) == CLEAN
    assert json.loads(cli("show", "--json", text).output)["code"] == CODE


def test_what_holds_a_code():
    assert all(map(holds_code, [f"“{CODE}”", f"{PAGE}#/play/{CODE}", "1:30R", "65:9K"]))
    assert not any(map(holds_code, ["12:30", "4:05 pm", "25: Christmas", "note:hard", PAGE]))


def test_our_own_results_read_back():
    assert opencards.parse(json.dumps(opencards.solve(CLEAN).to_json(), indent=1)) == CLEAN


def test_defaults_fill_in_what_a_grid_leaves_out():
    defaults = {"game": "65", "overlay": "yes"}
    assert parse_text(BOARD, defaults=defaults) == opencards.parse(CODE, overlay="yes")
    assert parse_text(f"overlay: no\n{BOARD}", defaults=defaults) == CLEAN
    assert parse_text(f"“{CODE}”", defaults=defaults) == CLEAN
    assert parse_text(f"game: 65\n{BOARD}", defaults={"game": "52", "chain": "yes"}) == CLEAN


def test_defaults_settle_game_52_and_give_way_to_a_stock():
    layout = "10G . 10Y . 10R . 10B ."
    with pytest.raises(opencards.PositionError, match="needs its 'stock'"):
        parse_text(layout, defaults={"game": "52"})
    assert parse_text(f"stock: 1R 1B 1Y 1G\n{layout}", defaults={"game": "65", "overlay": "yes"}).game == 52


def test_a_title_may_name_a_rule_that_is_in_force():
    single = opencards.parse(CODE, crossing="single")
    assert opencards.parse(f"With crossing single\ncrossing: single\n{BOARD}") == single
    assert opencards.parse(f"With crossing single\n{BOARD}", crossing="single") == single


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Here is my deal: 3R 3Y .\n. 4G 3B", 1, "mixes words and cells"),
        ("The top row is . . .\n. 4G 3B", 1, "mixes words and cells"),
        ("none none none\n. 4G 3B", 1, "mixes words and cells"),
        ("3R 3Y . is on top\n. 4G 3B", 1, "unknown card 'is'"),
        ("3R,3Y,.\n#ССЫЛКА!,4G,3B", 2, "spreadsheet's error"),
        ("3R,3Y,#DIV/0!\n4G,3B,#N/A", 1, "spreadsheet's error"),
        ("# 3R 3Y\n1R 4G 3B", 1, "# starts a comment"),
        ("3R 3Y #\n4G 3B #", 1, "# starts a comment"),
        ("3R 3Y ...\n... 4G 3B", 1, "one cell or several"),
        ("3R 3Y 3B.", 1, "one cell or several"),
        ("3R 3Y .; . 4G 3B", 1, "give each row a line"),
        ("3R/3Y/.\n./4G/3B", 1, "slashes"),
        ("- 3R 3Y .\n- . 4G 3B", 1, "bullet"),
        (f"{BOARD}\n\n1R 2R 5R\n. . .", 4, "second board"),
        (f"{BOARD}\n,,\n1R 2R 5R\n. . .", 4, "second board"),
        (f"{BOARD}\n# and now\n1R 2R 5R\n. . .", 4, "second board"),
        (f"{BOARD}\n=====\n1R 2R 5R", 4, "second board"),
        (f"With overlay\n{BOARD}", 1, "'overlay'"),
        (f"Played face down\n{CODE}", 1, "'face'"),
        (f"Расклад с наложением\n{BOARD}", 1, "'overlay'"),
        (f"Rules: single\n{BOARD}", 1, "'crossing'"),
        (f"No overlay\noverlay: yes\n{BOARD}", 1, "'overlay'"),
        (f"My try at game 52\n{BOARD}", 1, "game: 52"),
        (f"title: Ann's, with crossing single\n{BOARD}", 1, "'crossing'"),
        (f"{PAGE}#/play/{CODE}?overlay=yes", 1, "'overlay'"),
        ("- my deal - at last -\n- 4G 3B", 1, "a title or a rank"),
        (f"gmae: 52\n{BOARD}", 1, "did you mean 'game'"),
        (f"cross: single\n{BOARD}", 1, "did you mean 'crossing'"),
        (f'{{"code": "{CODE}"}}\n{{"code": "{CODE}"}}', 2, "--batch"),
        ('{"valid": true}', 1, 'no "code"'),
        (f"{PAGE}#/daily/65/2026-12-25", 1, "does not spell out"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    with pytest.raises(opencards.InputError, match=cause) as caught:
        opencards.parse(text)
    assert caught.value.line == line


WORDS = ["here", "my deal:", "top row", "(checked)", "вот", "расклад:", "note -", "12:30", "ok", "1st", "=>"]
GAPS = [*".-_*0?xo#~•", "..", "...", "--", "---", "**", "00", "[]", "empty", "none", "нет", "#N/A", "#REF!"]


@pytest.mark.slow
def test_words_and_marks_give_the_same_position_or_a_refusal():
    chance, read = random.Random(11), 0
    for seed in range(1500):
        files, ranks = chance.randint(2, 5), chance.randint(2, 4)
        clean = opencards.deal(65, seed, size=f"{files}x{ranks}", cards=chance.randint(3, files * ranks))
        gap, separator = chance.choice(GAPS), chance.choice([" ", " ", ",", "\t", "; ", " | "])
        rows = [[str(card or gap) for card in row] for row in clean.grid.rows()]
        for _ in range(chance.randint(0, 2) * (gap != "#")):  # after a # words make an honest comment
            row = chance.choice([rows[0], rows[-1], chance.choice(rows)])
            row.insert(chance.randint(0, len(row)), chance.choice(WORDS))
        title = [chance.choice(TITLES)] * chance.randint(0, 1)
        text = "\n".join([*title, *map(separator.join, rows)])
        try:
            position = opencards.parse(text)
        except opencards.InputError as error:
            assert error.line, text
        else:
            assert position == clean, text
            read += 1
    assert read > 200


@pytest.mark.parametrize("mark", ["", "x"])
@pytest.mark.parametrize(
    ("wrong", "cause"), [("10R", "third copy of 10R on e1"), ("30R", "no home"), (".", "no card")]
)
def test_a_wrong_card_in_a_layout_of_game_52_is_blamed_on_its_line(mark, wrong, cause):
    rows = f". 10G . 20G . 10B . 20R\n10R . 20Y . {wrong} . 20B .".replace("10", f"{mark}10")
    rows = rows.replace("20", f"{mark}20").replace("30", f"{mark}30")
    with pytest.raises(opencards.PositionError, match=cause) as caught:
        opencards.parse(f"game: 52\nstock: 1R 2B 1Y 2G 1B 2Y 2R 1G\n{rows}")
    assert caught.value.line == 4
