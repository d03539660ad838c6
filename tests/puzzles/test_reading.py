"""Positions as people type and save them: each form is the clean position, or gets a message."""

import errno
import json
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import opencards
from opencards.inputs import read_records
from puzzles.drawing.text import as_text

DATA = Path(__file__).parents[1] / "data"
CLEAN = opencards.parse("65:3R.50G/1B2Y./4G3B6G")
ROWS = [["3R", "", "50G"], ["1B", "2Y", ""], ["4G", "3B", "6G"]]
RUSSIAN = "3\u043a . 50\u0417\n1\u0421 2\u0436 .\n4\u0437 3\u0421 6\u0417"


def table(separator, empty=".", cell="{}", row="{}"):
    return "\n".join(
        row.format(separator.join(cell.format(each or empty) for each in cells)) for cells in ROWS
    )


FORMS = {
    "lower case": table(" ").lower(),
    "suit first": "R3 . G50\nb1 Y2 .\nG4 B3 G6",
    "russian": RUSSIAN,
    "run together": "3R.50G\n1B2Y.\n4G3B6G",
    **{
        f"separator {mark!r}": table(mark)
        for mark in ("\u00a0", "\u202f", "\t", "\t\t", ",", ", ", ";", "|", " | ")
    },
    **{f"blank cells {mark!r}": table(mark, empty="") for mark in "\t,;|"},
    **{f"empty as {mark}": table(" ", empty=mark) for mark in ("-", "_", "--", "\u2014")},
    "quoted": table(",", empty="", cell='"{}"'),
    "quoted with spaces": table(" ", empty="", cell='"{}"'),
    "space in a cell": "3 R;;50 G\n1 B;2 Y;\n4 G;3 B;6 G",
    "trailing separators": table(",", row="{},,"),
    "indented by tabs": table(" ", row="\t{}"),
    "blank lines": "\n\n" + table(" ").replace("\n", "\n\n") + "\n \n",
    "title": "Grandma's deal of 3 May\n2026-12-25\n" + table(" "),
    "russian title": "\u041f\u0430\u0441\u044c\u044f\u043d\u0441 \u2116 3\n" + table(" "),
    "padded spreadsheet": "My deal,,,\n,,,\nGame,65,,\n" + table(",", row="{},") + "\n,,,",
    "title over blank cells": "My deal;;\n" + table(";", empty=""),
    "letters and numbers": "  A B C\n3 3R . 50G 3\n2 1B 2Y . 2\n1 4G 3B 6G 1\n  a b c",
    "framed spreadsheet": ",a,b,c,\n3,3R,,50G,\n2,1B,2Y,,\n1,4G,3B,6G,\n,,,,",
    "letters over blank cells": ",a,b,c\n" + table(",", empty="", row=",{}"),
    "markdown": "||a|b|c|\n|---|:-:|---|--:|\n| 3 | 3R | | 50G |\n| 2 | 1B | 2Y | |\n| 1 | 4G | 3B | 6G |",
    "markdown, short rule": "|a|b|c|\n|-|-|-|\n" + table("|", empty="-", row="|{}|"),
    "markdown, no heading": "| | | |\n|---|---|---|\n" + table(" | ", empty="", row="| {} |"),
    "bulleted key": "- game: 65\n* crossing: all\n" + table(" "),
    "underlined title": "My deal\n---\n" + table(" ") + "\n* * *",
    "russian file letters": "\u0430 b \u0441\n" + table(" "),
    "code under a title": f"My deal\n{CLEAN.code}",
    "fenced": "```text\n" + table(" ") + "\n```",
    "keys in any case": "GAME = 65\nCrossing: ALL\n" + table(" "),
    "remarks": "3R,,50G,Remarks\n1B,2Y,,\n4G,3B,6G,looks easy",
    "remarks under a heading": "Rank,a,b,c,Notes\n3,3R,,50G,7\n2,1B,2Y,,2Y is stuck\n1,4G,3B,6G,",
    "a note over two lines": '3R,,50G,"easy,\nI think"\n1B,2Y,,\n4G,3B,6G,',
    "all in one cell": f'"{table(" ")}"',
    "one blank line": table(" ").replace("\n", "\n\n", 1),
    "mail": "Hi,\n\nOn 3 May, Ann wrote:\n>\n" + table(" ", row="> > {}") + "\n\n-- \nJo\n+44 20 7946 0958",
    "old mac": table(" ").replace("\n", "\r"),
    "coloured": as_text(CLEAN, colour=True),
    "quoted code": f'"{CLEAN.code.lower()},Crossing=All",,\n',
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_forms(text):
    assert opencards.parse(text) == CLEAN


@pytest.mark.parametrize("separator", "\t,;")
def test_blank_cells_give_every_known_case_or_a_message(separator):
    for line in (DATA / "figures.jsonl").read_text().splitlines():
        position = opencards.parse(json.loads(line)["code"])
        keys = [line for line in as_text(position).splitlines() if line[0].isalpha()]
        rows = [separator.join(str(card or "") for card in row) for row in position.grid.rows()]
        text, edges = "\n".join(keys + rows), list(position.grid.rows())
        edges += [[row[end] for row in position.grid.rows()] for end in (0, -1) if position.game == 65]
        if all(map(any, edges)):
            assert opencards.parse(text) == position
        else:
            with pytest.raises(opencards.NotationError, match="padding"):
                opencards.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3K 4R 5R", "a Latin K is no suit: for red write R"),
        ("3R 4c 5R", "a Latin C may be blue or clubs: for blue write B"),
        ("3\u0412 4R 5R", "for blue write the Latin B"),
        ("33 4R 5R", "not the digit 3"),
        ("3OR 4R 5R", "not the letter O"),
        ("9R 9G 9B\n1R 2R 3R", "unknown card '9R'"),
        ("3R oops 5G\n1R 2R 3R", "unknown card 'oops'"),
        ("1R 2R 3R\nsee you on Monday\n4R 5R 6R", "second board"),
        ("1R,2R,3R,4R\n1G,2G,3G,4G\n,,,\n1B,2B,3B,4B\n1Y,2Y,3Y,4Y", "a rank or padding"),
        ("4R,2G,\n,,\n,5R,2Y", "a rank or padding"),
        ("3R,3G,3B here\n4R,4G,", "unknown card"),
        ("3R,3G,none\n4R,4G,none", "unknown card"),
        ("Oops 3B\n1R 2R", "a title or a rank"),
        ("1R 2R 3R\nand the last one is 4R", "mixes words and cells"),
        ("3R,3G,thre blue\n4R,4G,", "unknown card"),
        ("3R,3G,Remarks\n4R,4G,crossing single", "'crossing'"),
        ("3R\n\n3G\n3B", "a rank or padding"),
        pytest.param("|-|-|\n" * 9000, "at most 150 lines", id="endless rows"),
        pytest.param(("3 red " * 1600 + "\n") * 100, "20,000 characters", id="endless words"),
        ("crosing single\n1R 2R 3R", "did you mean 'crossing'"),
        ("1 1R 2R\n2 3R 4R", "numbered downwards"),
        ("|1R|2R|\n|-|-|\n|3R|4R|", "rule or a rank"),
        ("My deal (removal: forced)\n1R 2R", "a line of its own"),
        ("- crosing: single\n1R 2R", "did you mean 'crossing'"),
        ("1R 2R 3R\n---", "a rule or a rank"),
        ("3R,3G,,\n,,3B,", "a file or padding"),
        ("3R,,\n3G,,3B\n,,", "a rank or padding"),
        ("8 1R 2R\n7 3R 4R", "run down to 1"),
        ("\u0417\u041a 1R", "the digit 3, not the Russian"),
        ("b a\n1R 2R", "run backwards"),
        ("a b c\n1R 2R", "3 file letters"),
        ("1R,2R,3R,", "a file or padding"),
        ("1R,2R,3R\n,,", "a rank or padding"),
        ("1R,2R,\n3R,4R\n5R,,6R", "row 2 has 2 cells"),
        ("1R " * 5000, "at most 10,000 characters"),
    ],
)
def test_doubtful_forms(text, cause):
    with pytest.raises(opencards.InputError, match=cause):
        opencards.parse(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "\u043c\u043e\u0439 \u0440\u0430\u0441\u043a\u043b\u0430\u0434.txt"
    path.write_bytes(RUSSIAN.replace("\n", "\r\n").encode(encoding))
    assert opencards.read(path) == CLEAN


def workbook(path, *sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(path)
    return path


def test_workbooks(tmp_path):
    framed = [["My deal"], [], ["", "", "a", "b", "c"], *(["", 3 - n, *row] for n, row in enumerate(ROWS))]
    for rows in (ROWS, [["game", 65], *ROWS], framed):
        assert opencards.read(workbook(tmp_path / "deal.xlsx", rows)) == CLEAN
    assert opencards.read(workbook(tmp_path / "covered.xlsx", [["About this book"]], ROWS)) == CLEAN
    with pytest.raises(opencards.NotationError, match="2 sheets"):
        opencards.read(workbook(tmp_path / "two.xlsx", ROWS, ROWS))


def test_a_workbook_that_unpacks_to_too_much_or_is_none(tmp_path):
    for content, cause in ((" " * (17 << 20), "at most 16 MB"), ("hello", "not an .xlsx")):
        with zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("part.xml", content)
        with pytest.raises(opencards.NotationError, match=cause):
            opencards.read(tmp_path / "book.xlsx")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit and /dev/zero")
@pytest.mark.parametrize("command", ["show", "verify", "replay"])
def test_endless_input_is_refused_under_a_cap_on_memory_and_time(command):
    script = f'ulimit -v 3000000 -t 30; yes 3R | tr -d "\\n" | "$0" -m opencards {command} -'
    done = subprocess.run(["bash", "-c", script, sys.executable], capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert "1,048,576 characters" in done.stderr


def test_deep_json(tmp_path):
    (tmp_path / "deep.json").write_text("[" * 100_000 + "]" * 100_000)
    with pytest.raises(opencards.RecordError, match="nested at most 32 deep"):
        list(read_records(tmp_path / "deep.json"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stream", "written"), [("cp1252", "utf-8"), ("ascii", "utf-8"), ("cp1251", "cp1251")]
)
def test_russian_is_readable_on_any_stream(stream, written):
    command = [sys.executable, "-m", "opencards", "show", "65:9\u0416", "--lang", "ru"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": stream})
    assert (done.returncode, "'9\u0416'" in done.stderr.decode(written)) == (2, True)


def test_a_closed_pipe_on_windows_is_no_error(monkeypatch):
    from opencards.cli import PIPE_CLOSED, _report

    monkeypatch.setattr(sys, "platform", "win32")
    assert _report(OSError(errno.EINVAL, "Invalid argument")) == PIPE_CLOSED
    assert _report(OSError(errno.EINVAL, "Invalid argument", "a?.txt")) == 2


def test_a_flag_turns_a_deal_over():
    closed = opencards.deal(52, 1, size="8x2", face="down")
    assert opencards.parse(opencards.deal(52, 1, size="8x2").code, face="down") == closed
    assert opencards.parse(closed.code, face="up") == opencards.deal(52, 1, size="8x2")


SAMPLES = [
    *FORMS.values(),
    *(opencards.deal(game, 1).code for game in (1, 18, 48, 52)),
    *(as_text(opencards.deal(game, 1, size="8x2", players="2")) for game in (65, 52)),
]
PIECES = st.sampled_from(
    [*'0139RGxsn+.,;|\t\n:=/#" -a', "xx", "game:", "52", "stock=", "turned=a1", "turn=2", "|---|"]
)


@st.composite
def damaged(draw, samples, pieces):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces) + text[at + draw(st.integers(0, 4)) :]
    return text


@pytest.mark.slow
@settings(max_examples=600)
@given(damaged(SAMPLES, PIECES | st.text(max_size=2)) | st.lists(PIECES).map("".join))
def test_any_text_is_a_position_or_a_typed_error(text):
    with suppress(opencards.InputError):
        position = opencards.parse(text)
        assert position.outcome
        text = None
    if text is None:
        assert opencards.parse(position.code) == opencards.parse(as_text(position)) == position


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "a1", "3R", "easy", "65:."]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["to", "take", "seed"]), inner)
    ),
    max_leaves=4,
)
RECORDS = [record for path in sorted(DATA.glob("*-1.json*")) for _, record in read_records(path)]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.data())
def test_any_change_to_a_stored_record_gets_a_report(data):
    record = holder = json.loads(json.dumps(data.draw(st.sampled_from(RECORDS))))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(JSON)
    report = opencards.verify(record, time_limit=1)
    assert report.valid or report.to_json()["problems"]


TYPED = [json.loads(line) for line in (DATA / "typed" / "index.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", [case for case in TYPED if not case["batch"]], ids=lambda case: case["file"])
def test_typed_cases(case):
    try:
        code = opencards.read(DATA / "typed" / case["file"]).code
    except opencards.InputError as error:
        assert case["or_refusal_naming"]
        assert case["or_refusal_naming"] in str(error)
    else:
        assert [code.replace("0", "")] == case["codes"]


LAYOUT = ". 10G . 20G . 10B . 20R\n10R . 20Y . 10Y . 20B ."
STOCK = "1R 2B 1Y 2G 1B 2Y 2R 1G"


@pytest.mark.parametrize(
    "text",
    [f"stock: {STOCK}\n{LAYOUT}", f"{LAYOUT}\nStock\n{STOCK[:8]}\n{STOCK[9:]}", f"stock:\n{STOCK}\n{LAYOUT}"],
)
def test_a_stock_settles_the_game(text):
    assert opencards.parse(text) == opencards.parse(f"game: 52\nstock: {STOCK}\n{LAYOUT}")


def test_a_full_rank_under_the_stock_is_no_part_of_it():
    rank = "10G 1R 10Y 1Y 10R 1G 10B 1B"
    assert opencards.parse(f"stock:\n{rank}", suits="RRYYGGBB").grid.ranks == 1


def test_a_layout_of_game_52_is_never_taken_for_game_65(cli):
    with pytest.raises(opencards.NotationError, match="game 52, which needs its stock"):
        opencards.parse(LAYOUT)
    with pytest.raises(opencards.PositionError, match="needs its 'stock'"):
        opencards.parse(LAYOUT, game=52)
    assert "needs its 'stock'" in cli("show", "--game", "52", LAYOUT).stderr
    assert opencards.parse(LAYOUT, game=65) == opencards.parse(f"game: 65\n{LAYOUT}")
    with pytest.raises(opencards.OptionError, match="game 52 was asked for"):
        opencards.parse(CLEAN.code, game=52)


@pytest.mark.parametrize("game", [1, 18, 48, 52, 65])
@pytest.mark.parametrize("gap", ["", "*", "--"])
@pytest.mark.parametrize("padded", [False, True])
def test_a_whole_deal_from_a_spreadsheet(game, gap, padded):
    position = opencards.deal(game, 1)
    lines = [line.partition("#")[0].split() for line in as_text(position).splitlines()]
    rows = [
        [gap if cell == "." else cell for cell in line[1:]] for line in lines if line and line[0].isdigit()
    ]
    rows = [*([*row, ""] for row in rows), [""] * 9] if padded else rows
    keys = [line for line in lines if line and line[0].endswith(":")]
    text = "\n".join((" " if gap == "*" else ",").join(row) for row in keys + rows)
    assert opencards.parse(f"{text}\n\n-- \nAnn") == position
