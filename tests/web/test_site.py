"""`opencards site`, as files."""

import json
from pathlib import Path

import pytest

from generators.daily import daily


def puzzle_files():
    return sorted(str(path.relative_to("out/api/daily")) for path in Path("out/api").rglob("*.json"))


def test_it_holds_no_solution_and_no_future_unless_asked(cli):
    assert cli("site", "--out", "out", "--days", 1, "--date", "2027-03-01", "--ahead", 1).exit_code == 0
    assert "65/2027-03-02.json" in puzzle_files()
    Path("out/CNAME").write_text("kept")

    result = cli("site", "--out", "out", "--days", 1, "--date", "2027-03-01", "--json")
    assert json.loads(result.stdout) == {
        "out": "out",
        "first": "2027-03-01",
        "last": "2027-03-01",
        "puzzles": 2,
    }
    assert puzzle_files() == ["52/2027-03-01.json", "65/2027-03-01.json"]
    assert Path("out/CNAME").read_text() == "kept"
    record = json.loads(Path("out/api/daily/65/2027-03-01.json").read_text())
    assert record.keys() == {"format", "date", "game", "grade", "code", "par"}
    assert record["code"] == daily("2027-03-01", 65).code


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--out", "theirs"], "theirs: its index.html belongs to another site"),
        (["--out", "theirs/index.html"], "needs a folder"),
        (["--out", "out", "--date", "tomorrow"], "YYYY-MM-DD"),
        (["--out", "out", "--date", "0001-01-02"], "run off the calendar"),
        (["--out", "out", "--title", " "], "the title must be"),
        (["--out", "out", "--days", "0"], "--days"),
        (["--out", "out", "--lang", "de"], "--lang"),
        *(
            (["--out", "out", "--url", url], "such as https://")
            for url in [
                "example.org",
                "javascript:alert(1)",
                "https://",
                "http://a.org/?x",
                'http://a"b/',
                "http://[a",
            ]
        ),
    ],
)
def test_bad_requests_change_nothing(cli, arguments, words):
    Path("theirs").mkdir()
    Path("theirs/index.html").write_text("theirs")
    result = cli("site", *arguments)
    assert (result.exit_code, words in result.output) == (2, True)
    assert sorted(map(str, Path().rglob("*"))) == ["theirs", "theirs/index.html"]
    assert Path("theirs/index.html").read_text() == "theirs"
