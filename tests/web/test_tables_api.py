"""Games that the server keeps, over a real socket."""

import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import opencards
from opencards.play.game_record import Game
from opencards.web.app import create_app
from opencards.web.settings import Settings
from opencards.web.tables import MOST_MOVES
from puzzles.board import CELL_NAMES
from puzzles.language import catalogue, say
from tests.web.hosting import serving
from tests.web.test_api import client
from tests.web.test_page import RICH

SEED = 918273645546372819
CARD = re.compile(r"\b[1-8]0?[RYGB]\b")
CROWNS = f"1:nx1B.nx1Y...../.s5R....../{'......../' * 5}sx1Rsx1G......,decoys="
SETUPS = [
    (65, ["human"], "4x4", {"overlay": "yes", "removal": "optional"}),
    (65, ["human", "greedy", "human"], "5x5", {"crossing": "single"}),
    (52, ["human"], "8x2", {"chain": "yes"}),
    (52, ["human"], "8x3", {"face": "stock", "suits": "RRYYGGBB"}),
    (52, ["sampler", "human"], "8x3", {"scoring": "values-with-zeros"}),
    (1, ["human", "bot2"], None, {"decoys": "yes", "range": "any", "deck": "2"}),
    (4, ["bot2", "human"], None, {"kings": "capture", "equal": "none", "start": "random"}),
    (18, ["human", "bot2"], None, {"overlay": "line", "groups": "yes", "range": "any"}),
    (48, ["human", "bot1"], None, {"own": "yes", "giveaway": "yes"}),
]


@pytest.fixture
def api(server):
    with client(server) as session:
        yield session


@pytest.fixture(autouse=True)
def short_hints(monkeypatch):
    monkeypatch.setattr("opencards.web.table_routes.HINT_SECONDS", 0.1)


def opened(api, **body):
    response = api.post("api/tables", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def ask(api, state, action, **body):
    return api.post(f"api/tables/{state['id']}/{action}", json={"revision": state["revision"], **body})


def dealt(game, seats, size, options):
    closed = {"face": "down", "players": str(len(seats))} if size else {}
    return opencards.deal(game, SEED, size=size, **closed | options)


def showing(position):
    seen = position.view()
    pieces = [piece for stack in seen.stacks.values() for piece in stack]
    # A king's face never shows, and the end of game 52 shows its layout.
    cards = [piece.card for piece in pieces if not piece.down or piece.owner is None]
    return {str(card) for card in cards + [card for pile in seen.piles.values() for card in pile] if card}


def stray_move(state, chance):
    """A legal move with one cell changed, as from a slip of the finger."""
    move = dict(chance.choice(state["moves"]))
    cell = chance.choice("abcdefgh"[: state["files"]]) + str(chance.randint(1, state["ranks"]))
    return move | {next(key for key in ("to", "lift_to", "turn") if key in move): cell}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats", "size", "options"), SETUPS)
def test_a_whole_game_follows_the_referee_and_names_no_hidden_card(api, game, seats, size, options):
    chance, position = random.Random(game), dealt(game, seats, size, options)
    known, start = showing(position), position
    state = opened(api, game=game, seats=seats, size=size, options=options, seed=SEED)

    def check(answer):
        text = json.dumps({key: value for key, value in answer.items() if key != "prints"})
        assert set(CARD.findall(text)) <= known
        assert str(SEED) not in text
        return answer

    while check(state)["outcome"] == "playing":
        assert state["moves"] == [move.to_json() for move in position.legal_moves()]
        assert state["cells"].keys() == {CELL_NAMES[cell] for cell in position.stacks}
        if seats[state["turn"]] == "human":
            if state["made"] < 2:
                assert check(ask(api, state, "hint").json())["move"] in state["moves"]
                assert api.get(f"api/tables/{state['id']}/record").status_code == 400
            if (stray := stray_move(state, chance)) not in state["moves"]:
                refusal = ask(api, state, "move", move=stray)
                assert refusal.status_code == 400
                check(refusal.json())
            state = ask(api, state, "move", move=chance.choice(state["moves"])).json()
        else:
            state = ask(api, state, "computer").json()
        position = position.play(position.parse_move(state["recent"][-1]["move"]))
        known |= showing(position)

    record = api.get(f"api/tables/{state['id']}/record").json()
    assert (record["code"], record["seed"]) == (start.code, 0)
    assert Game.from_json(record).position == position
    assert opencards.verify(record)
    assert (state["scores"], state["winners"]) == (list(position.scores), list(position.winners))


def swapped(code, one, other):
    assert one in code and other in code
    return code.replace(one, "?").replace(other, one).replace("?", other)


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        (f"{CROWNS}yes,quiet=96", "x1B", "x1Y"),
        ("65:3R3G.x7Y/x8Y5B3Bx1R,face=down", "x7Y", "x1R"),
        ("52:x10R.x10G.x10B.x10Y.,stock=1Y1B1G1R,face=down", "x10R", "x10B"),  # one is at home
        ("52:10G.10R.10B.10Y.,stock=1Y1B1G1R,face=stock", "1B", "1R"),
    ],
)
def test_other_hidden_cards_give_the_same_answers(api, monkeypatch, code, one, other):
    monkeypatch.setattr("opencards.web.table_routes.HINT_SECONDS", 60)  # so that no clock decides
    states = [opened(api, position=each) for each in (code, swapped(code, one, other))]
    assert states[0] | {"id": ""} == states[1] | {"id": ""}
    assert ask(api, states[0], "hint").json() == ask(api, states[1], "hint").json()


def test_a_whole_turn_cannot_be_used_to_peek(api):
    state = opened(api, position="52:x10G.x10R.x10B.x10Y.,stock=1Y1B1G1R,face=down")
    answer = ask(api, state, "move", move={"card": "1Y", "to": "b1", "lift": "a1", "lift_to": "h1"})
    assert (answer.status_code, CARD.findall(answer.text)) == (400, [])


def test_undo_takes_back_the_reply_and_a_stale_request_changes_nothing(api):
    start = opened(api, game=48, seats=["human", "greedy"])
    assert ask(api, start, "undo").status_code == ask(api, start, "computer").status_code == 400
    waiting = ask(api, start, "move", move=start["moves"][0]).json()
    assert ask(api, start, "move", move=start["moves"][1]).status_code == 409
    assert "turn of player 2" in ask(api, waiting, "move", move=waiting["moves"][0]).json()["error"]
    replied = ask(api, waiting, "computer").json()
    assert [step["seat"] for step in replied["recent"]] == [0, 1]
    undone = ask(api, replied, "undo").json()
    assert undone == start | {"revision": 3}
    resigned = ask(api, undone, "move", move={"resign": True}).json()
    assert (resigned["ending"], resigned["winners"]) == ("resigned", [1])


@pytest.mark.parametrize(("game", "seats", "size", "options"), SETUPS[:6])
def test_undo_is_refused_exactly_when_a_hidden_card_was_seen(api, game, seats, size, options):
    chance, position = random.Random(1), dealt(game, seats, size, options)
    state = opened(api, game=game, seats=["human"] * len(seats), size=size, options=options, seed=SEED)

    def hidden(position):
        seen = position.view()
        cards = [piece.card for stack in seen.stacks.values() for piece in stack]
        return [*cards, *seen.piles.get("stock", ())].count(None)

    while state["outcome"] == "playing" and state["made"] < 30:
        before, move = position, chance.choice(state["moves"])
        state, position = ask(api, state, "move", move=move).json(), position.play(position.parse_move(move))
        assert state["can_undo"] == (hidden(before) == hidden(position))
        if not state["can_undo"]:
            assert "has been seen" in ask(api, state, "undo").json()["error"]


@pytest.mark.parametrize(
    ("options", "target", "can_undo"),
    [("yes", "b6", True), ("yes", "c8", False), ("yes,quiet=99", "b6", False), ("either", "c8", True)],
)
def test_undo_does_not_give_a_decoy_away(api, options, target, can_undo):
    """The record of a finished game names the decoy too."""
    state = opened(api, position=CROWNS + options, seats=["human"] * 2)
    assert ask(api, state, "move", move=step("b7", target)).json()["can_undo"] == can_undo


def test_the_computers_reply_can_rule_out_an_undo(api):
    state = opened(api, position="65:3R3G3Bx7Y/x8Yx5Bx2Bx1R,face=down,turned=c2,players=2")
    state = ask(api, state, "move", move=take("a2 b2 c2")).json()
    assert (state["can_undo"], ask(api, state, "computer").json()["can_undo"]) == (True, False)


def test_games_outlive_their_server(tmp_path):
    """The second server starts while the first still runs, so it finds only what a kill would leave."""
    settings = Settings(data=tmp_path / "new folder")
    with serving(create_app(settings)) as url, client(url) as api:
        states = []
        for game, seats, size, options in SETUPS:
            state = opened(api, game=game, seats=["human"] * len(seats), size=size, options=options)
            for _ in range(3):
                state = ask(api, state, "move", move=state["moves"][0]).json()
            states.append(state)
        with serving(create_app(settings)) as later_url, client(later_url) as later:
            assert [later.get(f"api/tables/{state['id']}").json() for state in states] == states
            assert ask(later, state, "undo").json()["made"] == 2
        assert ask(api, state, "undo").status_code == 409


def test_stored_games_of_format_1_are_still_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as db:
        db.executescript((Path(__file__).parents[1] / "data/tables-1.sql").read_text())
    with serving(create_app(Settings(data=tmp_path))) as url, client(url) as api:
        state = api.get("api/tables/5a").json()
        assert (state["revision"], state["turned"], state["cells"]["c1"][0]["card"]) == (1, "c1", "3B")
        assert api.get("api/tables/bad").status_code == 410


def test_a_file_that_cannot_keep_games_is_named_and_left_alone(tmp_path):
    path = tmp_path / "tables.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    for content, words in ((path.read_bytes(), "newer release"), (b"my notes" * 99, "not a database")):
        path.write_bytes(content)
        with pytest.raises(opencards.OptionError, match=rf"tables\.sqlite.*{words}"):
            create_app(Settings(data=tmp_path))
        assert path.read_bytes() == content


def test_every_offered_choice_starts_a_game(api):
    needs = {(4, "none"): {"kings": "capture"}, (18, "2"): {"groups": "yes"}}
    for offer in api.get("api/games").json()["games"]:
        game = offer["game"]
        for option in offer["options"]:
            for value in option["values"] or [option["default"]]:
                options = {option["name"]: value} | needs.get((game, value), {})
                state = opened(api, game=game, options=options, seed=1)
                assert option["name"] in ("start", "at-home") or state["options"][option["name"]] == value
        for size in offer["sizes"]:
            opened(api, game=game, size=size)
        for level in offer["levels"]:
            opened(api, game=game, seats=[level] * offer["players"][-1])


def test_a_board_with_too_many_moves_to_list_takes_any_of_them(api):
    state = opened(api, position=f"{RICH[:-2]}x{RICH[-2:]},face=down,removal=optional")
    assert (len(state["moves"]), state["complete"]) == (MOST_MOVES, False)
    move = {"from": None, "to": None, "take": ["f8", "g8", "h8", "h7", "h6"]}
    assert move not in state["moves"]
    assert ask(api, state, "move", move=move).json()["scores"] == [59]


@pytest.mark.parametrize(
    ("body", "words", "reason"),
    [
        ({}, "give a position, or a game", None),
        ({"game": 65, "seats": []}, "players cannot be", None),
        ({"game": 1, "seats": ["human"]}, "has 2 players", None),
        ({"game": 1, "seats": ["human", "oracle"]}, "no player 'oracle'", None),
        ({"game": 1, "options": {"seed": "1"}}, "no option 'seed'", None),
        ({"game": 1, "seed": -1}, "a seed is", None),
        ({"game": 65, "options": {"face": "up"}}, "needs no table", None),
        ({"game": 65, "position": "65:x3R"}, "leave them out", None),
        ({"position": CROWNS.replace("nx1B.nx1Y", "nxx.nxx") + "yes"}, "must know every card", None),
        ({"game": 52, "options": {"face": "stock"}, "real": True}, "dealt face down", None),
        ({"game": 1, "real": True}, "dealt face down", None),
        ({"game": 65, "seats": ["human"] * 2, "options": {"overlay": "yes"}}, "overlay", "overlayAlone"),
        ({"game": 52, "seats": ["human"] * 2, "options": {"face": "stock"}}, "stock", "stockAlone"),
        ({"game": 52, "options": {"suits": "RRRRRRRR"}}, "home", "suitsHomes"),
        ({"game": 48, "options": {"suits": "RRRRRRRR"}}, "start", "suitsStart"),
        ({"game": 48, "options": {"suits": "R"}}, "8 or 64", "suits"),
        ({"game": 4, "options": {"equal": "none"}}, "kings", "equalNeedsKings"),
        ({"game": 18, "options": {"deck": "2"}}, "groups", "deckNeedsGroups"),
    ],
)
def test_a_bad_setup_is_explained(api, body, words, reason):
    answer = api.post("api/tables", json=body)
    assert (answer.status_code, words in answer.json()["error"]) == (400, True), answer.text
    assert answer.json()["reason"] == (reason and {"key": reason})


def duel(game, rows, options=""):
    """Kings in two corners, and `rows` from rank 1 up."""
    kings = ["nx10B.......", *["........"] * (6 - len(rows)), ".......sx1R"]
    top = kings if game != 48 else ["........"] * (8 - len(rows))
    return f"{game}:{'/'.join([*top, *reversed(rows)])}{options}"


def step(source, target):
    return {"from": source, "to": target}


def take(cells, source=None, target=None):
    return step(source, target) | {"take": cells.split()}


LINE = "65:3R3G3B3Y/.x8Y5B1R,face=down"
HOMES = "52:x10G.x10R.x10B.x10Y.,stock=1Y1B1G1R,face=down"
REFUSED = {
    "step": (duel(4, ["s2R......."]), step("a1", "a3")),
    "slide": (duel(4, ["s2R......."], ",range=any"), step("a1", "b3")),
    "ownCard": (duel(4, ["s2Rs3R......"]), step("a1", "b1")),
    "occupied": (duel(18, ["s2Rn30G......"]), step("a1", "b1")),
    "peacefulKing": (duel(4, [".......n30G"]), step("h2", "h1")),
    "notBeaten": (duel(4, ["s2Rn30R......"]), step("a1", "b1")),
    "coverNeedsLine": (duel(18, ["s2Rn30G......"], ",overlay=both"), step("a1", "b1")),
    "cannotStop": (duel(48, ["s2R..n20G...."]), step("a1", "b1")),
    "mustLand": (duel(48, ["s2R..n20G...."], ",giveaway=yes"), step("a1", "a2")),
    "mustTake": (f"{LINE},turned=a2", {"turn": "b1"}),
    "takeFirst": ("65:3R3G3B./.x8Y1B3Y,face=down,turned=d1", take("b2 c2 d2", "d1", "d2")),
    "takeWhole": (LINE, take("a2 b2 c2")),
    "oneLine": (f"{LINE},crossing=single", take("a2 b2")),
    "decide": (f"{LINE},turned=a2,players=2,removal=optional", {"turn": "b1"}),
    "include": (f"{LINE},turned=a2", take("b2 c2 d2")),
    "faceDown": (LINE, take("b1 c1 d1")),
    "noLine": (LINE, take("a2 b2")),
    "homes": (HOMES, {"card": "1Y", "to": "d1", "turn": None}),
    "toHand": ("52:x10G10Yx10R...x10B.,stock=1Y1B1G1R,face=down", {"card": "1Y", "to": "d1", "turn": None}),
    "lift": (HOMES, {"card": "1Y", "to": "b1", "turn": "e1"}),
}
FIELDS = {
    **{key: {"cell": "b1"} for key in ("ownCard", "occupied", "faceDown")},
    **{key: {"cell": "a2"} for key in ("mustTake", "decide", "include")},
    "notBeaten": {"card": "2R", "other": "30R"},
    "cannotStop": {"card": "2R"},
    "homes": {"card": "1Y", "cells": "b1"},
    "toHand": {"card": "1Y"},
    "lift": {"cells": "a1 or c1"},
}


@pytest.mark.slow
@pytest.mark.parametrize("key", REFUSED)
def test_an_illegal_move_has_a_named_reason(api, key):
    code, move = REFUSED[key]
    answer = ask(api, opened(api, position=code), "move", move=move).json()
    assert answer["reason"] == {"key": key, **FIELDS.get(key, {})}
    assert say(answer["message"]["key"], **answer["message"]["values"]) == answer["error"]


def test_a_replay_shows_what_was_seen_at_each_move(api):
    states = [opened(api, game=52, size="8x2", seats=["human", "greedy"], seed=SEED)]
    while (state := states[-1])["made"] < 6:
        action = {"move": state["moves"][0]} if state["turn"] == 0 else {}
        states.append(ask(api, state, "move" if action else "computer", **action).json())
    replay = api.get(f"api/tables/{state['id']}/replay").json()
    assert replay["history"] == [each["recent"][-1] for each in states[1:]]
    for picture, seen in zip(replay["pictures"], states, strict=True):
        assert picture == {key: seen[key] for key in {"cells", "stock", "hands", *picture}}


def test_each_game_has_a_lesson_that_the_referee_agrees_with(api):
    refused, texts = [], catalogue("en")
    for game in (offer["game"] for offer in api.get("api/games").json()["games"]):
        for example in api.get(f"api/games/{game}/lesson").json()["examples"]:
            assert {f"tables.example.{example['name']}", f"tables.goal.{game}"} <= texts.keys()
            refused += [] if example["after"] else [(game, example["name"])]
    assert set(refused) == {(65, "stay"), (1, "lower"), (4, "lower"), (18, "blocked"), (48, "stop")}
    assert api.get("api/games/7/lesson").status_code == 400
