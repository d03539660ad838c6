"""A batch gives each position that its file holds, or an error for its line."""

import json
import tracemalloc
from itertools import chain, permutations
from pathlib import Path

import pytest
from openpyxl import Workbook

import opencards
from opencards.inputs import code_blocks, read_records
from puzzles.notation import parse_line

DATA = Path(__file__).parents[1] / "data"
TYPED = [json.loads(line) for line in (DATA / "typed/index.jsonl").read_text().splitlines()]
A, B = "65:3R3G./..3B", "65:4B5B6B"
FORCED, BOTH = f"{A},removal=forced", f"{A},crossing=single,removal=forced"
STOCKED = "52:10G.10Y.10R.10B.,stock=1R1B1Y1G"


def code_or_line(number, entry):
    try:
        return parse_line(entry).code if isinstance(entry, str) else number
    except opencards.InputError:
        return number


def codes_of(path):
    """The number of a bad line stands in the place of its code."""
    return [code_or_line(*entry) for entry in chain.from_iterable(code_blocks(path))]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "saved").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "saved"

    return save


@pytest.mark.parametrize("case", [case for case in TYPED if case["batch"]], ids=lambda case: case["file"])
def test_typed_batches(case):
    found = codes_of(DATA / "typed" / case["file"])
    if found and all(isinstance(code, str) for code in found):
        assert [code.replace("0", "") for code in found] == case["codes"]
    else:
        assert case["or_refusal_naming"]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (f"Club puzzles\n{A}\n{B}", [A, B]),
        (f"25.12.2026\n\n{A} # not {B}, removal=forced\n# {A}\n#{A}", [A]),
        (f"Name;Layout;Removal\nSmith, J;{A};Forced\nLee;{B};", [FORCED, B]),
        (f"removal\tcode\n\t{B}\nforced\t{FORCED}", [B, FORCED]),
        (f"code,overlay,players\n{A},TRUE,1.0\n{B},FALSE,", [f"{A},overlay=yes", B]),
        (f"code,removal,note,\n{A},crossing=single,forced,hard", [BOTH]),
        (f'code,options\n{A},"crossing=single, removal=forced"', [BOTH]),
        (f"removal=forced,{A},easy,12:30 PM,crossing=single", [BOTH]),
        ("code,stock\n52:10G.10Y.10R.10B.,1R 1B 1Y 1G", [STOCKED]),
        (f"#,code,removal\n#1,{A},forced\n#N/A,{B},", [FORCED, B]),
        (f"Codes for May\nby Ann\nresult,the code,overlay\n1:0,{A},yes", [f"{A},overlay=yes"]),
        (f"Puzzle #1,{A}\n#2,{B}", [A, B]),
        (f'note,code\n"two\n\nlines",{A}\n5" nail,{B}', [A, B]),
        (f'"name,code";\n"x,{FORCED}";', [FORCED]),
        (f"| code | removal |\n|---|---|\n| `{A}` | forced |", [FORCED]),
        (f"Week 1,\ncode,removal\n{A},forced\n\ufeffWeek 2;\n;\nn;code\n1;{B}", [FORCED, B]),
        (f"\u043a\u043e\u0434;name;\n{A};Yulia\n\u043a\u043e\u0434;name;\n{B};Yan", [A, B]),
        (json.dumps({"code": A, "removal": "forced", "n": "12:30"}).replace("/", "\\/"), [FORCED]),
        (json.dumps([A, {"position": B}], indent=1) + json.dumps({"code": A}, indent=1), [A, B, A]),
        (json.dumps({"removal": "forced", "puzzles": [{"code": A}, A]}), [FORCED, FORCED]),
        (
            json.dumps({"code": A, "options": {"overlay": True}}) + " # it's [mine\n" + B,
            [f"{A},overlay=yes", B],
        ),
    ],
)
def test_tables_and_records(saved, text, codes):
    assert codes_of(saved(text)) == codes


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *((f"{A}{gap}{B}\n{A}", [1, A]) for gap in (",", " ", "\t", ";x;", "", " and ", ",see ")),
        (f"oops\n{A}\nOops\n{B}\nThe end", [1, A, 3, B, 5]),
        (f"Start 3R3G\ncode\n{A}", [1, A]),
        (f'{{"line": 1, "error": "not a code, such as {A}"}}', [1]),
        (f"Ann,\nBob,{A}", [1, A]),
        (f"name,code\nAnn,\n7,no code\nBob,{A}\nCy,\nname,code\nDi,{B}", [2, 3, A, 5, B]),
        (f"Codes with removal=forced\n{A}", [1, A]),
        (f"Forced removal\ncode\n{A}", [1, A]),
        (f"x,{A},forced\nx,{A},with removal=forced\n{A},removel=forced\n65:3R3G.,..3B", [1, 2, 3, 4]),
        (f"code,parent\n,{A}", [2]),
        (f"code,removel\n{A},forced", [2]),
        (f"code,removal\n{FORCED},optional\n{A},banana", [2, 3]),
        (f"name,code,overlay\nSmith, J,{A},yes", [2]),
        (f'{{"code": "{A}", "moves": [1,\n{{"code": "{B}"}}\n{{"code": "65:3\n{A}', [1, B, 3, A]),
        (f'{{"code": "{A}", "code": "{B}"}}\n{{"a": "{A}", "b": "{B}"}}\n{{"code": null}}', [1, 2, 3]),
        (f'[\n{{"code": "{A}"}},\n{{"name": "x"}},\n{{"code": "{B}"}}', [A, 3, B, 1]),
        (f'{{"all": [{{"name": "x"}}, {{"code": "{B}"}}]}}', [1, B]),
    ],
)
def test_what_cannot_be_read_is_an_error_on_its_line(saved, text, found):
    assert codes_of(saved(text)) == found


@pytest.mark.parametrize("path", sorted(DATA.glob("*-1.jsonl")), ids=lambda path: path.name)
def test_our_own_records_are_a_batch(path):
    assert codes_of(path) == [record["code"] for _, record in read_records(path)]


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in (
        ["My puzzles"],
        [],
        ["overlay", "code", "n"],
        [True, A, 1],
        [None, FORCED, 2],
        [None, None, 3],
    ):
        book.active.append(row)
    book.save(tmp_path / "batch.xlsx")
    assert codes_of(tmp_path / "batch.xlsx") == [f"{A},overlay=yes", FORCED, 6]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("plain_rows", [0, 5000])
def test_encodings_however_late_the_first_russian_letter_comes(saved, encoding, plain_rows):
    text = (
        "name,code\r\n" + f"Ann,{B}\r\n" * plain_rows + "\u042e\u043b\u044f,65:3\u043a3\u0437./..3\u0441\r\n"
    )
    assert codes_of(saved(text.encode(encoding)))[plain_rows:] == [A]


@pytest.mark.parametrize(("first", "second"), list(permutations(["utf-8", "cp1251", "utf-16"], 2)))
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_file_that_mixes_encodings_is_refused_by_line(saved, first, second, end):
    for top, bottom in (
        (f"65:3\u043a3G./..3B{end}", f"65:4\u04415B6B{end}"),
        (f"3\u043a 3G .{end}", f"1R 2\u0437 3B{end}"),
    ):
        path = saved(top.encode(first) + bottom.encode(second))
        assert any(isinstance(entry, int) for entry in codes_of(path))
        with pytest.raises(opencards.InputError, match=r"line \d"):
            opencards.read(path)


@pytest.mark.parametrize("command", ["solve", "analyse", "certify"])
@pytest.mark.parametrize("text", ["", "name,code\n"])
def test_an_empty_batch_is_bad_input(cli, saved, command, text):
    done = cli(command, "--batch", saved(text))
    assert (done.exit_code, "saved holds no position" in done.stderr) == (2, True)


def test_a_survey_reads_the_same_tables(cli, saved):
    done = cli("stats", "--codes", saved(f"code,removal\n\u201c{A}\u201d,forced\n{B}\u200b,"), "--json")
    assert json.loads(done.stdout)["solvable"] == 2
    assert "saved, line 2: there are 2 codes" in cli("stats", "--codes", saved(f"{A}\n{A},{B}")).stderr


@pytest.mark.parametrize("command", [["verify"], ["replay"], ["pack"], ["play", "--resume"]])
def test_an_error_in_records_names_the_file(cli, saved, command):
    done = cli(*command, saved('\n{\n "code": oops\n}'))
    assert (done.exit_code, "saved, line 3: not JSON" in done.stderr) == (2, True)


def test_records_in_any_layout(saved):
    one = {"code": A, "note": "] # {"}
    line, pretty = json.dumps(one), json.dumps(one, indent=2)
    text = f"{line}{line}\n{pretty}\ufeff{pretty}\n# note\n[{line},\n{line}]\n[]\n{pretty}"
    assert list(read_records(saved(text))) == [(number, one) for number in (1, 1, 2, 5, 10, 11, 13)]


@pytest.mark.parametrize(
    "filler", ["\n", " " * 999 + "\n", "#" * 999 + "\n"], ids=["newlines", "spaces", "comments"]
)
def test_everything_counts_towards_the_size_of_a_document(saved, monkeypatch, filler):
    monkeypatch.setattr("opencards.inputs.records.LARGEST_DOCUMENT", 100_000)
    monkeypatch.setattr("opencards.inputs.text._BLOCK", 1 << 16)
    path = saved("[" + filler * (4_000_000 // len(filler)) + "]")
    tracemalloc.start()
    with pytest.raises(opencards.RecordError, match="saved, line 1: this JSON is too large"):
        list(read_records(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


def test_a_list_in_a_cell_is_read_and_a_rule_in_a_heading_is_not_passed_over(cli, tmp_path):
    (tmp_path / "in.csv").write_text(
        'code,lines,No runs\n65:3R4G5B,"suit, value",\n65:3R4G5B,,yes\n65:9R,,\n'
    )
    first, second, third = cli("solve", "--batch", "in.csv", "--lang", "ru").stdout.splitlines()
    assert "не решается" in first
    assert "error: 'no runs'" in second
    assert "неизвестная карта" in third
