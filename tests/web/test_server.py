"""Whom the server answers, what it keeps, and what it keeps to itself."""

import datetime
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import opencards
from opencards.web.app import create_app
from opencards.web.settings import Settings
from tests.web.test_api import client
from tests.web.test_tables_api import ask, opened

SECRET = "violet anchor 42"


def in_process(**settings):
    return TestClient(create_app(Settings(**settings)), base_url="http://localhost:8000")


def status(api, state):
    return api.get(f"api/tables/{state['id']}").status_code


def database(folder):
    return closing(sqlite3.connect(folder / "tables.sqlite", isolation_level=None))


def test_it_answers_only_to_its_own_names_and_its_own_page():
    cases = [
        ("localhost:8000", None, 200),
        ("127.0.0.1:8000", "http://127.0.0.1:8000", 200),
        ("[::1]:8000", "http://[::1]:8000", 200),
        ("192.0.2.7:8000", None, 200),
        ("cards.example.org", "https://cards.example.org", 200),
        ("127.0.0.1:8000", "https://cards.example.org", 200),
        ("a.example.net", "https://a.example.net:8443", 200),
        ("other.example:8000", "http://other.example:8000", 400),
        ("127.0.0.1.other.example", None, 400),
        ("localhost:8000", "http://other.example", 403),
        ("localhost:8000", "http://localhost:3000", 403),
        ("localhost:8000", "null", 403),
        ("localhost:8000", "http://[", 403),
    ]
    with in_process(hosts=("Cards.Example.org", "*.example.net")) as api:
        for host, origin, expected in cases:
            headers = {"Host": host} | ({"Origin": origin} if origin else {})
            answer = api.post("api/position", json={"position": "65:3R"}, headers=headers)
            assert answer.status_code == api.get("", headers=headers).status_code == expected, headers
    with pytest.raises(opencards.OptionError, match="bare name"):
        Settings(hosts=("https://example.org/",))


def test_an_own_series_has_no_name_and_no_future():
    today = datetime.datetime.now(datetime.UTC).date()
    with in_process(series=SECRET) as api:
        for path in ("", "config.json", "api/openapi.json", "api/series/65/2026-01-05.json"):
            assert SECRET not in api.get(path).raise_for_status().text
        past = api.get("api/series/65/2026-01-05.json").json()
        assert past["code"] == opencards.daily("2026-01-05", series=SECRET).code
        later = today + datetime.timedelta(2)
        for date in (later, f"{later:%Y%m%d}", f"{later:%d.%m.%Y}", f" {later}", "9999-12-31"):
            assert api.get(f"api/series/65/{date}.json").status_code in (400, 404)


def test_a_series_named_as_the_title_keeps_its_past_and_hides_its_future(tmp_path, monkeypatch):
    def codes_on(today):
        monkeypatch.setattr("opencards.web.puzzle_routes._latest_date", lambda: today)
        with in_process(title="Evening Post", series="Evening Post", data=tmp_path) as api:
            return [api.get(f"api/series/65/2027-03-0{day}.json").json().get("code") for day in (1, 8)]

    by_name = [opencards.daily(f"2027-03-0{day}", series="Evening Post").code for day in (1, 8)]
    assert codes_on("2027-03-01") == [by_name[0], None]
    first, second = codes_on("2027-03-08")
    assert (first == by_name[0], second in (by_name[1], None)) == (True, False)
    assert codes_on("2027-03-09") == [first, second]


def test_finished_games_make_room_and_then_new_ones_are_refused():
    with in_process(tables=2) as api:
        oldest = opened(api, game=4)
        finished = opened(api, position="65:3R3G3B,face=down")
        assert ask(api, finished, "move", move=finished["moves"][0]).json()["outcome"] == "solved"
        newest = opened(api, game=4)
        refusal = api.post("api/tables", json={"game": 4})
        assert (refusal.status_code, "--clear-abandoned" in refusal.json()["error"]) == (507, True)
        assert [status(api, state) for state in (oldest, finished, newest)] == [200, 410, 200]
        assert ask(api, oldest, "move", move=oldest["moves"][0]).is_success


def test_the_owner_clears_abandoned_games_but_none_of_unknown_age(cli, tmp_path):
    with database(tmp_path) as db:
        db.executescript((Path(__file__).parents[1] / "data/tables-1.sql").read_text())
        db.execute("UPDATE tables SET setup = NULL")
    with in_process(data=tmp_path) as api, database(tmp_path) as db:
        left, played = opened(api, game=4), opened(api, game=4)
        db.execute("UPDATE tables SET used = used - 31 * 86400e6 WHERE id = ?", [left["id"]])
        assert "Removed 1 game." in cli("serve", "--data", tmp_path, "--clear-abandoned", 30).output
        assert [status(api, state) for state in (left, played, {"id": "5a"})] == [410, 200, 200]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such permissions")
def test_the_database_is_private_even_if_it_was_not(tmp_path):
    with database(tmp_path) as db:
        db.execute("PRAGMA user_version = 1")
    (tmp_path / "tables.sqlite").chmod(0o644)
    for folder in (tmp_path, tmp_path / "new"):
        with in_process(data=folder) as api:
            opened(api, game=4)
            assert [stat.S_IMODE(path.stat().st_mode) for path in folder.glob("tables*")] == [0o600] * 3


def test_a_locked_database_holds_up_only_those_who_write(tmp_path, monkeypatch):
    monkeypatch.setattr("opencards.web.store.LOCK_SECONDS", 60)
    with in_process(data=tmp_path) as api, database(tmp_path) as db, ThreadPoolExecutor() as pool:
        state = opened(api, game=4)
        db.execute("BEGIN EXCLUSIVE")
        moving = pool.submit(ask, api, state, "move", move=state["moves"][0])
        time.sleep(0.2)
        assert (api.get("config.json").status_code, status(api, state), moving.done()) == (200, 200, False)
        db.execute("COMMIT")
        assert moving.result().json()["made"] == 1

        monkeypatch.setattr("opencards.web.store.LOCK_SECONDS", 0)
        db.execute("BEGIN EXCLUSIVE")
        assert api.post("api/tables", json={"game": 4}).status_code == 503


@pytest.mark.slow
def test_shutdown_does_not_wait_for_an_endless_job(tmp_path):
    script = """
import os, signal, threading
from opencards.__main__ import main
from opencards.web import app, puzzle_routes
from solver.engines import dfs

def endless(*_):
    os.kill(os.getpid(), signal.SIGINT)
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
app.SHUTDOWN_SECONDS, puzzle_routes._daily, dfs.prepare = 0.2, endless, lambda: None
main()"""
    command = [sys.executable, "-c", script, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(line for line in process.stderr if line.startswith("Play at")).split()[2]
            with client(url) as api:
                assert api.get("api/daily/65/2027-03-01.json").status_code == 503
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
