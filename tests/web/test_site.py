"""`opencards site`, as files."""

import datetime
import hashlib
import json
import shutil
import time
from html.parser import HTMLParser
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5
from xml.etree import ElementTree

import pytest

import opencards
from generators.daily import daily
from opencards.web.series import is_given_away, series_id
from opencards.web.site import export_site
from puzzles.language import catalogue
from tests.web.player import TITLE

SAMPLES = Path(__file__).parents[1] / "data/site-1"
SECRET, URL = "violet anchor 42", "https://example.org/cards/"
MONDAY = "2027-03-01"  # Its puzzles are the quickest to make.


@pytest.fixture(autouse=True)
def no_lessons(monkeypatch):
    """They take half a second an export."""
    monkeypatch.setattr("opencards.web.site.lessons_of", lambda game: [])


@pytest.fixture(autouse=True)
def one_job(monkeypatch):
    """Workers would not see what the tests patch."""
    monkeypatch.setattr("solver.parallel.available_cores", lambda: 1)


@pytest.fixture
def made(monkeypatch):
    """The days and games of the puzzles that are made."""
    calls = []

    def counted(date, game, **more):
        calls.append((date.day, game))
        return daily(date, game, **more)

    monkeypatch.setattr("opencards.web.site.daily", counted)
    return calls


def files():
    paths = (path for path in Path("out").rglob("*") if path.is_file())
    return {path.relative_to("out").as_posix(): path.read_bytes() for path in paths}


def puzzles(site):
    return {name: content for name, content in site.items() if name.startswith(("api/daily", "api/series"))}


def run(cli, *more, date=MONDAY):
    return cli("site", "--out", "out", "--days", 1, "--ahead", 0, "--date", date, *more)


def export(cli, *more, date=MONDAY):
    result = run(cli, *more, date=date)
    assert result.exit_code == 0, result.output
    return files()


def refused(cli, words, *more, date=MONDAY):
    before, result = files(), run(cli, *more, date=date)
    assert (result.exit_code, words in result.output) == (2, True), result.output
    assert files() == before


def entries(site):
    feed = ElementTree.fromstring(site["feed.xml"])
    return {each.find("{*}link").get("href"): each.findtext("{*}id") for each in feed.findall("{*}entry")}


@pytest.mark.slow
def test_a_new_site_has_the_puzzles_of_daily_and_two_days_ahead(cli):
    result = cli("site", "--out", "out", "--days", 1, "--date", MONDAY, "--json")
    assert json.loads(result.stdout) == {"out": "out", "first": MONDAY, "last": "2027-03-03", "puzzles": 6}
    for game in (65, 52):
        record, puzzle = json.loads(files()[f"api/series/{game}/{MONDAY}.json"]), daily(MONDAY, game)
        assert record.keys() == {"format", "date", "game", "grade", "code", "par", "sealed"}
        assert (record["code"], puzzle.method, puzzle.series) == (puzzle.code, "logic", "opencards")
        assert opencards.verify(puzzle.to_json()).valid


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
        (["--out", "out", "--series", "x", "--method", "luck"], "a series holds logic puzzles"),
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


@pytest.mark.parametrize(
    "name",
    ["feed.xml", "sw.js", "manifest.json", "static/main.js", f"api/daily/65/{MONDAY}.json", ".opencards"],
)
def test_a_file_of_the_users_is_never_replaced(cli, made, name):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).write_text("mine")
    refused(cli, name, "--method", "luck", "--url", URL)
    assert not made


def test_only_its_own_files_are_removed_and_an_edit_is_not_lost(cli):
    theirs = ["CNAME", "static/logo.svg", "api/daily/65/2020-01-01.json", "api/daily/65/.notes.12345678.part"]
    for name in theirs:
        Path("out", name).parent.mkdir(parents=True, exist_ok=True)
        Path("out", name).write_text("mine")
    export(cli, "--method", "luck", "--url", URL)
    assert "feed.xml" not in export(cli, "--url", "")
    Path("out/feed.xml").write_text("mine")
    site = export(cli)
    assert {site[name] for name in [*theirs, "feed.xml"]} == {b"mine"}
    Path("out/static/styles/page.css").write_bytes(site["static/styles/page.css"] + b"b { color: red }")
    refused(cli, "static/styles/page.css")


def test_a_folder_keeps_its_settings_and_every_day(cli, made):
    first = export(cli, "--method", "luck", "--url", URL, "--title", "Mine", "--lang", "ru")
    assert json.loads(first[f"api/daily/65/{MONDAY}.json"])["code"] == daily(MONDAY, 65, method="luck").code
    assert "Легко по везению" in first["feed.xml"].decode()
    made.clear()
    assert (export(cli), made) == (first, [])
    refused(cli, "To start afresh", "--method", "logic")
    refused(cli, "To start afresh", "--series", SECRET)

    later = export(cli, date="2027-03-08")
    assert made == [(8, 65), (8, 52)]
    assert puzzles(first).items() < puzzles(later).items()
    assert entries(first).items() < entries(later).items()
    config = json.loads(later["config.json"])
    assert (config["title"], config["days"]) == ("Mine", [[MONDAY, MONDAY], ["2027-03-08", "2027-03-08"]])


def test_a_damaged_day_comes_back_without_the_generator(cli, made):
    whole = export(cli)
    made.clear()
    Path(f"out/api/series/65/{MONDAY}.json").unlink()
    other = Path(f"out/api/series/52/{MONDAY}.json")
    other.write_bytes(other.read_bytes().replace(b"R", b"G", 1))
    Path("out/config.json").write_text("{")
    Path("out/static/main.js").write_text("")
    assert (export(cli), made) == (whole, [])
    Path("out/.opencards").unlink()
    assert (export(cli), made) == (whole, [])


def test_a_series_that_is_forgotten_or_mistyped_changes_nothing(cli):
    export(cli, "--series", SECRET, "--url", URL)
    refused(cli, "give it with --series", date="2027-03-08")
    refused(cli, "To start afresh", "--series", SECRET.title())
    refused(cli, "To start afresh", "--series", "opencards")
    refused(cli, "To start afresh", "--method", "luck")


def test_two_jobs_write_the_same_site(cli):
    alone = export(cli)
    shutil.rmtree("out")
    assert export(cli, "--jobs", "2") == alone


def test_a_second_run_at_once_is_refused(cli, monkeypatch):
    def with_a_rival(*arguments, **named):
        with pytest.raises(opencards.OptionError, match="another run"):
            export_site(Path("out"), [datetime.date(2027, 3, 8)], series=SECRET)
        return daily(*arguments, **named)

    monkeypatch.setattr("opencards.web.site.daily", with_a_rival)
    assert len(puzzles(export(cli, "--method", "luck"))) == 2


def test_a_stopped_run_leaves_the_site_usable_and_the_next_goes_on(cli, made, monkeypatch):
    before = export(cli, "--method", "luck")
    with monkeypatch.context() as patch:
        patch.setattr("opencards.web.site._SAVE_SECONDS", -1)
        patch.setattr(
            "opencards.web.site.daily", lambda date, game, **more: daily(date, {65: 65}.get(game, 0), **more)
        )
        assert run(cli, date="2027-03-08").exit_code == 2
    del before[".opencards"]
    assert before.items() < files().items()
    made.clear()
    assert (len(puzzles(export(cli, date="2027-03-08"))), made) == (4, [(8, 52)])


def test_nothing_that_is_published_tells_the_name_of_a_series(cli):
    site = export(cli, "--series", SECRET, "--url", URL)
    assert json.loads(site[f"api/series/65/{MONDAY}.json"])["code"] == daily(MONDAY, 65, series=SECRET).code
    # Players' games are stored under this id, so it must never change.
    assert (
        json.loads(site["config.json"])["series"]
        == series_id(SECRET)
        == "id-539ebc383d70386dc4f7f41193913005"
    )
    digests = [
        hashlib.sha256(text.encode()).hexdigest()[:12] for text in (SECRET, json.dumps(["0.2.0", SECRET]))
    ]
    feed_id = uuid5(NAMESPACE_URL, ascii([URL, SECRET, f"series/65/{MONDAY}"])).urn
    for secret in (SECRET, *digests, feed_id):
        assert [name for name, content in site.items() if secret.encode() in content] == []


@pytest.mark.parametrize(
    ("name", "given_away"),
    [
        *(
            (name, True)
            for name in ("Evening Post", "evening-post", "The Evening Post 2027", "Daily Owl", "")
        ),
        *((name, False) for name in (SECRET, "opencards", "Evening Post k7Qx93mZpw", "e")),
    ],
)
def test_which_names_the_page_gives_away(name, given_away):
    assert is_given_away(name, "The Evening Post", "https://dailyowl.org/") == given_away


def test_the_days_of_a_series_named_as_the_title_cannot_be_made_from_it(cli):
    result = run(cli, "--series", "Evening Post", "--title", "Evening Post")
    assert "random secret" in result.output
    site = files()
    assert (
        json.loads(site[f"api/series/65/{MONDAY}.json"])["code"]
        != daily(MONDAY, 65, series="Evening Post").code
    )
    assert export(cli, "--series", "Evening Post") == site
    assert "random secret" in run(cli, "--series", "Evening Post", "--title", "Renamed").output


@pytest.mark.parametrize(
    ("sample", "flags"), [("luck", []), ("series", []), ("series", ["--series", SECRET])]
)
def test_a_folder_of_format_1_keeps_its_days_and_its_feed(cli, made, sample, flags):
    shutil.copytree(SAMPLES / sample, "out")
    old = files()
    refused(cli, "To start afresh", "--series", "another")
    new = export(cli, *flags, date="2027-03-08")
    assert made == [(8, 65), (8, 52)]
    assert puzzles(old).items() < puzzles(new).items()
    assert entries(old).items() < entries(new).items()
    assert {name.split("/")[1] for name in puzzles(new)} == {"daily" if sample == "luck" else "series"}
    assert not any(SECRET.encode() in content for content in new.values())
    was, now = (json.loads(site["config.json"]) for site in (old, new))
    assert (now["title"], now["language"]) == (was["title"], was["language"])


def test_a_name_that_format_1_published_gives_away_no_new_day(cli):
    shutil.copytree(SAMPLES / "series", "out")
    for date in ("2027-03-08", "2027-03-15"):
        made = json.loads(export(cli, "--series", SECRET, date=date)[f"api/series/65/{date}.json"])
        assert made["code"] != daily(date, 65, series=SECRET).code


def test_a_ledger_of_format_2_gives_back_its_days(cli, made):
    shutil.copytree(SAMPLES.with_name("site-2"), "out")
    days = json.loads(files()[".opencards"])["days"]
    site = export(cli, "--series", SECRET)
    assert (made, puzzles(site).keys()) == ([], days.keys())
    assert all(json.loads(site[name]).items() > puzzle.items() for name, puzzle in days.items())


def test_a_damaged_day_of_format_1_is_replaced_only_by_the_same_puzzle(cli, monkeypatch):
    shutil.copytree(SAMPLES / "luck", "out")
    old = files()
    Path(f"out/api/daily/65/{MONDAY}.json").write_text("damaged")
    with monkeypatch.context() as patch:
        patch.setattr(
            "opencards.web.site.daily", lambda date, game, **more: daily("2027-03-08", game, **more)
        )
        refused(cli, f"65/{MONDAY}.json")
    assert puzzles(export(cli)) == puzzles(old)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_a_day_of_the_feed_begins_at_the_publishers_midnight(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZST-12")
        time.tzset()
        feed = export(cli, "--method", "luck", "--url", URL)["feed.xml"]
    time.tzset()
    assert {each.text for each in ElementTree.fromstring(feed).iterfind(".//{*}updated")} == {
        f"{MONDAY}T00:00:00+12:00"
    }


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
        cli,
        "--method",
        "luck",
        "--days",
        2,
        "--title",
        title,
        "--lang",
        "ru",
        "--ahead",
        1,
        "--url",
        'https://пример.org/a b&c/">',
        date="2027-03-02",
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
