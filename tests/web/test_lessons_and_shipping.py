"""The lessons' positions, the reasons that a static site is given, and the routes for reasons and deals."""

import base64
import json
import zlib

import httpx
import pytest

import opencards
from opencards.web.lessons import LESSONS
from opencards.web.page import without_solution
from opencards.web.reasons import with_advice
from puzzles.language import catalogue
from tests.web.player import TODAY

EVERY_LESSON = [(game, lesson) for game, lessons in LESSONS.items() for lesson in lessons]


def wins(position):
    return opencards.solve(position).verdict == "solvable"


@pytest.mark.parametrize(("game", "lesson"), EVERY_LESSON, ids=lambda each: getattr(each, "name", each))
def test_a_lesson_teaches_what_it_says(game, lesson):
    position = opencards.parse(lesson.code)
    assert f"page.lesson.{game}.{lesson.name}" in catalogue("en")
    assert wins(position)
    if lesson.opens == "where":
        assert lesson.name in {step.rule for step in opencards.hint(position, level=2).all_steps}
        assert not all(wins(position.play(move)) for move in position.legal_moves())
    if lesson.par:
        assert opencards.analyse(position).par == lesson.par

    # Its hints lead to the end with no technique of a later lesson.
    untaught = {later.name for later in LESSONS[game][LESSONS[game].index(lesson) + 1 :]}
    while not position.is_solved:
        hint = opencards.hint(position, level=3)
        assert lesson.is_basic or not untaught & {step.rule for step in hint.all_steps}
        assert hint.all_steps[-1].rule != "searched"
        position = position.play(hint.move)


@pytest.mark.parametrize("game", [65, 52])
def test_shipped_advice_is_right_and_covers_every_game_until_it_is_lost(game):
    puzzle = opencards.daily(TODAY, game, series="test")
    data = with_advice(without_solution(puzzle))
    assert not any(word in json.dumps(data) for word in ("move", "cells", "reason"))
    advice = json.loads(zlib.decompress(base64.b64decode(data["sealed"])))
    assert advice[puzzle.code]["move"]
    for code, told in advice.items():
        position = opencards.parse(code)
        assert (told["verdict"] == "solvable") == bool(told["move"]) == wins(position)
        if told["move"]:
            assert wins(position.play(position.parse_move(told["move"])))
            onward = map(position.play, position.legal_moves())
            assert all(after.is_solved or after.code in advice for after in onward)


def test_where_room_is_short_the_hints_still_reach_the_end(monkeypatch):
    def shipped():
        return json.loads(zlib.decompress(base64.b64decode(with_advice(puzzle)["sealed"])))

    puzzle = without_solution(opencards.daily(TODAY, 65))
    everything = shipped()
    winnable = {code for code, told in everything.items() if told["move"]}
    monkeypatch.setattr("opencards.web.reasons.MOST_POSITIONS", len(winnable) + 1)
    assert winnable < shipped().keys() < everything.keys()


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as session:
        yield session


def test_a_deal_is_that_of_its_seed_and_winnable_if_asked(api):
    asked = {"game": 52, "size": "8x4", "options": {"chain": "no"}, "seed": 0}
    plain, winnable = (api.post("api/deal", json=asked | {"winnable": on}).json() for on in (False, True))
    for answer in (plain, winnable):
        assert answer["code"] == opencards.deal(52, answer["seed"], size="8x4").code
    assert (wins(plain["code"]), wins(winnable["code"])) == (False, True)


@pytest.mark.parametrize(
    "body",
    [{"game": 1}, {"size": "9x9"}, {"options": {"cards": "3"}}, {"options": {"face": "down"}}, {"seed": -1}],
)
def test_a_bad_deal_is_refused(api, body):
    assert api.post("api/deal", json=body).status_code == 400
