"""`opencards site`, as files."""

import json
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from generators.daily import daily
from puzzles.language import catalogue
from tests.web.player import TITLE


@pytest.fixture(autouse=True)
def no_lessons(request, monkeypatch):
    """They take half a second an export."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("opencards.web.site.lesson_files", tuple)


def puzzle_files():
    return sorted(str(path.relative_to("out/api/daily")) for path in Path("out/api/daily").rglob("*.json"))


def test_it_holds_no_solution_and_no_future_unless_asked(cli):
    assert cli("site", "--out", "out", "--days", 1, "--date", "2027-03-01", "--ahead", 1).exit_code == 0
    assert "65/2027-03-02.json" in puzzle_files()
    Path("out/CNAME").write_text("kept")
    Path("out/api/2027-03-02.json").write_text("kept")

    result = cli("site", "--out", "out", "--days", 1, "--date", "2027-03-01", "--json")
    assert json.loads(result.stdout) == {
        "out": "out",
        "first": "2027-03-01",
        "last": "2027-03-01",
        "puzzles": 2,
    }
    assert puzzle_files() == ["52/2027-03-01.json", "65/2027-03-01.json"]
    assert Path("out/CNAME").read_text() == Path("out/api/2027-03-02.json").read_text() == "kept"
    record = json.loads(Path("out/api/daily/65/2027-03-01.json").read_text())
    assert record.keys() == {"format", "date", "game", "grade", "code", "par"}
    assert record["code"] == daily("2027-03-01", 65, method="luck").code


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


def export(cli, *more, days=2, date="2027-03-02"):
    result = cli("site", "--out", "out", "--days", days, "--date", date, *more)
    assert result.exit_code == 0, result.output
    return {
        str(path.relative_to("out")): path.read_bytes() for path in Path("out").rglob("*") if path.is_file()
    }


@pytest.fixture
def made(monkeypatch):
    """The dates and games of the puzzles that are made."""
    calls = []

    def counted(date, game, **more):
        calls.append((date.day, game))
        return daily(date, game, **more)

    monkeypatch.setattr("opencards.web.site.daily", counted)
    return calls


def test_a_second_export_makes_only_the_days_that_are_missing_or_damaged(cli, made):
    whole = export(cli)
    made.clear()
    assert (export(cli), made) == (whole, [])

    one, other = Path("out/api/daily/65/2027-03-01.json"), Path("out/api/daily/52/2027-03-02.json")
    one.write_bytes(one.with_stem("2027-03-02").read_bytes())
    other.write_bytes(other.read_bytes().replace(b"R", b"G", 1))
    Path("out/config.json").write_text("{")
    Path("out/static/main.js").write_text("")
    assert (export(cli), made) == (whole, [(1, 65), (2, 52)])

    made.clear()
    export(cli, date="2027-03-03")
    assert made == [(3, 65), (3, 52)]
    assert "65/2027-03-01.json" not in puzzle_files()


@pytest.mark.slow
def test_a_killed_export_resumes(cli, made):
    whole = export(cli)
    shutil.rmtree("out")
    # It dies as the third puzzle is about to get its name.
    dying = """
import os, pathlib
from opencards.__main__ import main
rename = pathlib.Path.replace
pathlib.Path.replace = lambda old, new: os._exit(9) if new.name == "2027-03-02.json" else rename(old, new)
main()"""
    arguments = ["site", "--out", "out", "--days", "2", "--date", "2027-03-02"]
    assert subprocess.run([sys.executable, "-c", dying, *arguments]).returncode == 9
    assert list(Path("out").rglob("*.part"))
    made.clear()
    assert (export(cli), made) == (whole, [(2, 65), (2, 52)])


@pytest.mark.slow
def test_a_folder_never_mixes_series(cli):
    export(cli, "--url", "https://example.org", days=1, date="2027-03-01")
    for series in ("one", "Вечерняя </script>\n"):
        files = export(cli, "--series", series, days=1, date="2027-03-01")
        assert json.loads(files["config.json"])["series"] == series
        assert [name for name in files if "2027" in name or name == "feed.xml"] == [
            name for name in files if name.startswith("api/series/")
        ]
        for game in (65, 52):
            shipped = json.loads(files[f"api/series/{game}/2027-03-01.json"])
            assert shipped["code"] == daily("2027-03-01", game, series=series).code


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags = []
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


def test_the_feed_and_the_previews_keep_the_users_text_as_text(cli):
    title, url = f"{TITLE}\N{NO-BREAK SPACE}]]>", "https://xn--e1afmkfd.org/a%20b&c/%22%3E/"
    files = export(
        cli, "--title", title, "--lang", "ru", "--ahead", 1, "--url", 'https://пример.org/a b&c/">'
    )

    tags = Tags(files["index.html"]).tags
    assert (tags[0][1]["lang"], {"b", "img"} & {tag for tag, _ in tags}) == ("ru", set())
    previews = {named["property"]: named["content"] for _, named in tags if "property" in named}
    assert (previews["og:title"], previews["og:url"]) == (title, url)
    assert files[previews["og:image"].removeprefix(url)].startswith(b"\x89PNG")
    assert "головоломки" in previews["og:description"]

    feed, atom = ElementTree.fromstring(files["feed.xml"]), {"": "http://www.w3.org/2005/Atom"}
    assert feed.findtext("title", "", atom) == feed.findtext("author/name", "", atom) == title
    assert feed.find("link[@rel='self']", atom).get("href") == f"{url}feed.xml"
    assert [link.get("href").removeprefix(url) for link in feed.findall("entry/link", atom)] == [
        f"#/daily/{game}/2027-03-0{day}" for day in (2, 1) for game in (65, 52)
    ]
    assert len({each.text for each in feed.findall("entry/id", atom)}) == 4
    assert feed.findtext("entry/title", "", atom).startswith(catalogue("ru")["page.game.65"])
