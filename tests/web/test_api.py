"""The JSON API, over a real socket."""

import json
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from http.client import HTTPConnection

import httpx
import pytest

import opencards
from generators.daily import daily
from opencards.web import solitaire_routes
from opencards.web.app import create_app, listen
from opencards.web.settings import BODY_BYTES, Settings
from solver.limits import _compiler_time
from solver.solve import solve_within
from tests.web.hosting import serving
from tests.web.test_page import RICH

SMALL = "65:3R3G./..3B"
WIN = {"from": "c1", "to": "c2", "take": ["a2", "b2", "c2"]}
HARD = "65:2Y80B60R70R80R1B4G2B/40Y3Y40R8G6B8Y6R7G/70B10B8R7R20Y40B50R20B/80G4R6Y2G70Y5R4Y30R,crossing=single"
JSON = {"Content-Type": "application/json"}


def client(url):
    return httpx.Client(base_url=url, timeout=120, trust_env=False)


@pytest.fixture
def api(server):
    with client(server) as session:
        yield session


def test_solve_answers_for_both_endings_of_game_52(api):
    answer = api.post("api/solve", json={"position": opencards.deal(52, 58).code}).json()
    assert (answer["verdict"], answer["wins_with_last_card"]) == ("solvable", False)


def test_read_play_solve_and_hint(api):
    read = api.post("api/position", json={"position": "3R 3G .\n. . 3B"}).json()
    assert read == {"code": SMALL, "game": 65, "outcome": "playing"}
    assert api.post("api/play", json={"position": SMALL, "move": WIN}).json()["outcome"] == "solved"
    assert api.post("api/hint", json={"position": SMALL}).json()["move"] == WIN
    solved = api.post("api/solve", json={"position": SMALL}).json()
    assert (solved["moves"], len(solved["steps"])) == ([WIN], 1)
    lost = api.post("api/solve", json={"position": "65:3R3G.8Y/..3B."}).json()
    assert (lost["verdict"], lost["witness"]["cells"]) == ("unsolvable", ["d2"])


def test_a_board_rich_in_lines_is_answered(api):
    assert api.post("api/position", json={"position": RICH}).json()["outcome"] == "playing"
    assert api.post("api/solve", json={"position": RICH}).json()["verdict"] == "solvable"


def test_puzzles_come_without_their_solution(api):
    puzzle = daily("2027-03-01", 52, method="luck")
    expected = {"format": 1, "date": "2027-03-01", "game": 52, "grade": "easy", "code": puzzle.code}
    assert api.get("api/daily/52/2027-03-01.json").json() == expected | {"par": puzzle.par}
    fresh = api.get("api/puzzle?grade=easy").json()
    assert "moves" not in fresh
    assert api.get(f"api/puzzle?grade=easy&seed={fresh['seed']}").json() == fresh


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("solve", '{"position": "3R 3G\\n3Q ."}', 400, "line 2"),
        ("solve", '{"position": "65:x3Rx3G./..x3B,face=down"}', 400, "only the open solitaires"),
        ("solve", '{"position": "65:3R", "time_limit": 61}', 400, "at most 60 seconds"),
        ("solve", '{"position": "65:3R", "time_limit": NaN}', 400, "above 0"),
        ("solve", '{"position": "65:3R", "engine": "dfs"}', 400, "'engine'"),
        ("solve", '{"position": "\\ud800"}', 400, ""),
        ("solve", '{"position": 5}', 400, "'position'"),
        ("solve", '{"position"', 400, "not JSON, at character 11"),
        ("solve", "[]", 400, "must be a JSON object"),
        ("solve", "[" * 5000, 400, "body"),
        ("play", '{"position": "65:3R3G8B", "move": {"take": ["a1", "b1", "c1"]}}', 400, "not a line"),
        ("play", '{"position": "65:3R", "move": {"take": [[]]}}', 400, '"take" cannot be'),
        ("solve", None, 405, "method not allowed"),
        ("daily/65/2027-02-30.json", None, 400, "2027-02-30"),
        ("daily/48/2027-02-03.json", None, 400, "game 48 is for two"),
        ("puzzle?grade=hrad", None, 400, "did you mean 'hard'"),
        ("puzzle?seed=x", None, 400, "'seed'"),
        ("puzzle?seed=-1", None, 400, "seed"),
        ("nothing", None, 404, "not found"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_their_cause(api, path, body, status, words):
    answer = api.request("POST" if body else "GET", f"api/{path}", content=body, headers=JSON)
    assert answer.status_code == status
    assert words in answer.json()["error"]


def test_the_size_of_a_body_is_limited(api):
    body = f'{{"position": "{SMALL}"}}'.encode().ljust(BODY_BYTES)
    assert api.post("api/solve", content=body, headers=JSON).status_code == 200
    for content in (body + b" ", iter([body, b" "])):
        answer = api.post("api/solve", content=content, headers=JSON)
        assert answer.status_code == 413
        assert "65,536 bytes" in answer.json()["error"]


def test_the_time_limit_gives_unknown(api):
    answer = api.post("api/solve", json={"position": HARD, "time_limit": 1e-6}).json()
    assert (answer["verdict"], answer["limit"]) == ("unknown", "time")


def test_a_first_compilation_is_not_charged_to_requests():
    app = create_app()

    @app.get("/compile")
    async def as_if_compiled():
        _compiler_time.total += 10**6

    with serving(app) as url, client(url) as api:
        api.get("compile").raise_for_status()
        assert api.post("api/solve", json={"position": SMALL}).json()["seconds"] < 10**6


def test_no_page_of_documentation_loads_from_elsewhere(api):
    assert [api.get(path).status_code for path in ("docs", "redoc")] == [404, 404]
    assert "/api/solve" in api.get("api/openapi.json").json()["paths"]


def test_slow_solves_hold_up_nothing_and_a_full_queue_refuses(monkeypatch):
    release = threading.Event()

    def held_solve(position, limits, engine="auto"):
        if position.code != HARD:
            return solve_within(position, limits, engine)
        if engine == "auto":
            release.wait(120)
        return solve_within(position, replace(limits, work=0), "dfs")

    monkeypatch.setattr(solitaire_routes, "solve_within", held_solve)
    monkeypatch.setattr(solitaire_routes, "solve_briefly", lambda *given: held_solve(*given, "dfs"))
    app = create_app(Settings(time_limit=600, jobs=1, queue=2))
    with serving(app) as url, client(url) as api, ThreadPoolExecutor(4) as pool:
        try:
            slow = []
            for held in range(1, 5):
                slow.append(pool.submit(api.post, "api/solve", json={"position": HARD}))
                while app.state.queues.searches.held < held and not slow[-1].done():
                    release.wait(0.01)
            refused = next(as_completed(slow)).result()
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
            assert "long searches is full (1 running, 2 waiting)" in refused.json()["error"]
            assert api.post("api/hint", json={"position": SMALL}).json()["move"] == WIN
            assert api.get("api/daily/65/2027-03-01.json").is_success
            assert api.get("").is_success
            assert sum(future.done() for future in slow) == 1
        finally:
            release.set()
        assert [future.result().status_code for future in slow] == [200, 200, 200, 503]


def test_solves_end_when_their_clients_hang_up(monkeypatch):
    stopped = []

    def endless_solve(position, limits, engine="auto"):
        if engine == "auto":
            share = limits.share()
            while share.remaining:
                time.sleep(0.01)
            stopped.append(share.elapsed < 50)
        return solve_within(position, replace(limits, work=0), "dfs")

    def wait_for(condition):
        deadline = time.monotonic() + 40
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    monkeypatch.setattr(solitaire_routes, "solve_within", endless_solve)
    monkeypatch.setattr(solitaire_routes, "solve_briefly", lambda *given: endless_solve(*given, "dfs"))
    app = create_app(Settings(time_limit=60, jobs=1, queue=2))
    searches = app.state.queues.searches
    with serving(app) as url:
        clients = [HTTPConnection(httpx.URL(url).netloc.decode()) for _ in range(3)]
        for connection in clients:
            connection.request("POST", "/api/solve", json.dumps({"position": HARD}), JSON)
        wait_for(lambda: searches.held == 3)
        for connection in clients:
            connection.close()
        wait_for(lambda: stopped and not searches.held)
    assert all(stopped)


@pytest.mark.slow
def test_twenty_clients_at_once_lose_no_request(server):
    together = threading.Barrier(20)

    def session(number):
        deals = [opencards.deal(65, number, size="4x4"), opencards.deal(52, number, size="8x3")]
        with client(server) as api:
            together.wait(60)
            puzzle = api.get("api/daily/65/2027-03-01.json").json()
            answers = [api.post("api/solve", json={"position": deal.code}).json() for deal in deals * 2]
        return puzzle, deals * 2, answers

    with ThreadPoolExecutor(20) as pool:
        sessions = list(pool.map(session, range(20)))
    code = daily("2027-03-01", 65, method="luck").code
    for puzzle, deals, answers in sessions:
        assert puzzle["code"] == code
        assert [(a["code"], a["verdict"]) for a in answers] == [
            (d.code, opencards.solve(d).verdict) for d in deals
        ]


@pytest.mark.slow
def test_the_command_serves_on_loopback_until_interrupted(tmp_path):
    command = [sys.executable, "-m", "opencards", "serve", "--port", "0", "--data", tmp_path]
    # A test run in the background ignores Ctrl-C, and its children would inherit that.
    usual = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=usual) as process:
        try:
            url = next(line for line in process.stderr if line.startswith("Play at")).split()[2]
            assert url.startswith("http://127.0.0.1:")
            with client(url) as api:
                assert api.get("config.json").json()["limits"]["time_limit"] == 10
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()


def test_the_command_refuses_a_busy_port_and_bad_limits(cli, tmp_path):
    with listen("127.0.0.1", 0) as taken:
        result = cli("serve", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert (result.exit_code, "already in use" in result.output) == (2, True)
    result = cli("serve", "--time-limit", "nan", "--data", tmp_path)
    assert (result.exit_code, "above 0" in result.output) == (2, True)
