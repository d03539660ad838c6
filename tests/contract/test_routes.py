"""Every route of the server, on every registered game: it works, or says what the game lacks."""

import pytest
from fastapi.testclient import TestClient

import opencards
from opencards.web.app import create_app
from opencards.web.settings import Settings
from puzzles.games.registry import CLOSED_GAMES, DUELS, GAMES
from puzzles.records import move_json

pytestmark = pytest.mark.slow

# The keys of the messages that name what a game lacks.
LACKS = ("page.error.notOpen", "site.no_lessons", "tables.no_game", "logic.other_game", "rules.not_solitaire")
STUDIES = ("solve", "hint", "advice", "explain", "best")


class Caller:
    """Calls routes by their templates, and notes which it has called."""

    def __init__(self, client):
        self.client, self.called = client, set()

    def __call__(self, route, body=None, *, may_lack=False, query=None, **parts):
        self.called.add(f"/api/{route}")
        url = f"/api/{route}".format(**parts)
        answer = self.client.request("GET" if body is None else "POST", url, json=body, params=query)
        if answer.status_code == 400 and may_lack:
            assert answer.json()["message"]["key"].startswith(LACKS), (url, answer.text)
            return None
        assert answer.status_code == 200, (url, body, query, answer.text)
        return answer.json()


def small_deal(game):
    return "8x1" if issubclass(GAMES[game], opencards.Position52) else "3x2"


def check_solitaire(api, game):
    for seed in range(3):
        code = api("deal", {"game": game, "size": small_deal(game), "seed": seed})["code"]
        position, body = opencards.parse(code), {"position": code}
        assert position == opencards.deal(game, seed, size=small_deal(game))
        assert api("identify", body).items() >= {"game": game, "table": False, "players": 1}.items()
        assert api("position", body)["code"] == code
        verdict = opencards.solve(position).verdict
        for route in STUDIES:
            answer = api(route, body, may_lack=route == "explain")
            assert answer is None or answer["verdict"] == verdict, (route, code)
        for move in list(position.legal_moves())[:1]:
            assert api("play", body | {"move": move_json(move)})["code"] == position.play(move).code


def check_puzzles(api, game):
    day = {"game": game, "date": "2027-03-01"}
    for puzzle in (
        api("puzzle", query={"game": game, "grade": "easy", "seed": 1}),
        api("daily/{game}/{date}.json", may_lack=game not in GAMES, **day),
        api("series/{game}/{date}.json", may_lack=True, **day),
        api("easy/{game}/{date}.json", may_lack=True, **day),
    ):
        assert puzzle is None or opencards.parse(puzzle["code"]).game == game
    api("lessons/{game}.json", may_lack=True, game=game)


def check_table(api, game):
    api("games/{game}/lesson", game=game)
    size = None if game in DUELS else small_deal(game)
    state = api("tables", {"game": game, "size": size, "seed": 1})

    def act(action, **body):
        return api(
            f"tables/{{table_id}}/{action}", {"revision": state["revision"], **body}, table_id=state["id"]
        )

    [offer] = [each for each in api("games")["games"] if each["game"] == game]
    for level in offer["levels"]:
        api("tables", {"game": game, "size": size, "seats": [level] * offer["players"][0]})
    assert api("tables/{table_id}", table_id=state["id"]) == state
    if state["outcome"] == "playing":
        state = act("move", move=act("hint")["move"])
        if state["seats"][state["turn"]] != "human":
            state = act("computer")
        if state["can_undo"]:
            state = act("undo")
        assert len(api("tables/{table_id}/replay", table_id=state["id"])["pictures"]) == state["made"] + 1
    while game not in DUELS and state["outcome"] == "playing":
        state = act("move", move=state["moves"][0])
    if game not in DUELS:
        assert api("tables/{table_id}/record", table_id=state["id"])["outcome"] == state["outcome"]
    if game in (65, 52):
        state = api("tables", {"game": game, "size": size, "real": True})
        if not state["real"]["needed"]:
            state = act("move", move=state["moves"][0])
        state = act("card", spot=state["real"]["needed"], card=state["real"]["unseen"][0])
        assert act("review")["told"]


def test_every_route_on_every_game(subtests, monkeypatch):
    monkeypatch.setattr("opencards.web.table_routes.HINT_SECONDS", 0.1)
    app = create_app(Settings(time_limit=600))
    with TestClient(app, base_url="http://localhost") as client:
        api = Caller(client)
        assert [each["game"] for each in api("games")["games"]] == [*CLOSED_GAMES, *DUELS]
        for game in [*GAMES, *DUELS]:
            with subtests.test(game=game):
                if game in GAMES:
                    check_solitaire(api, game)
                else:
                    assert api("deal", {"game": game}, may_lack=True) is None
                    for route in STUDIES:
                        assert api(route, {"position": opencards.deal(game, 1).code}, may_lack=True) is None
                if game in CLOSED_GAMES or game in DUELS:
                    check_table(api, game)
                else:
                    assert api("tables", {"game": game}, may_lack=True) is None
            with subtests.test(puzzles=game):
                check_puzzles(api, game)
    assert api.called == {path for path in app.openapi()["paths"] if path.startswith("/api/")}
