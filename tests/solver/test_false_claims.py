"""Every key of every kind of record is changed in turn, and `verify` must notice each false claim."""

import json
from functools import cache

import pytest

import opencards
from puzzles.board import CELL_NAMES
from puzzles.cards import CARD_NAMED
from puzzles.language import say, translated

ONE_SOLUTION = "65:3B3R4G./1B3Y2Y6G/5G5R7R6Y/7G6R.."
SEVERAL = "65:1R2R3R...../......../8B8Y8G..8B8Y8G"
STRANDED = "65:1R2R3R/.../5G.."
LOST_52 = "52:10G.10B.10R.10Y.,stock=1Y1G1B1R"
WON_52 = "52:10G.10R.10B1G10Y1R,stock=1Y1B"


def saved_game():
    game = opencards.Game(opencards.parse("65:3R3G3B"), ("human",))
    game.play(next(game.position.legal_moves()))
    return game


RECORDS = {
    "shortest win": lambda: opencards.solve(ONE_SOLUTION, shortest=True),
    "win of 52": lambda: opencards.solve(WON_52),
    "witness": lambda: opencards.solve(STRANDED),
    "best score": lambda: opencards.solve(LOST_52, best_score=True),
    "closed win": lambda: opencards.solve("65:x3Rx3Gx3B,face=down"),
    "duel": lambda: opencards.solve(next(opencards.generate(4, "easy", seed=1)).position),
    "explained win": lambda: opencards.explain(ONE_SOLUTION),
    "explained win of 52": lambda: opencards.explain(WON_52),
    "explained loss": lambda: opencards.explain(LOST_52),
    "explained choice": lambda: opencards.explain(SEVERAL),
    "explained by search": lambda: opencards.explain("65:x3Rx3Gx3B,face=down"),
    "saved game": saved_game,
    "puzzle by luck": lambda: next(opencards.generate(65, "easy", seed=1, method="luck")),
    "puzzle for two": lambda: next(opencards.generate(4, "easy", seed=1)),
}
# These are words, or tell how the record was made. None is a fact about the position.
FREE = {"text", "reason", "engine", "best_score_engine", "nodes", "seconds", "limit", "within", "asked"}
FREE_IN = {"saved game": {"players", "seed"}, "puzzle for two": {"start"}}
# A change to one of these only claims less.
WEAKER = {("shortest", False), ("best_score_proved", False)}
OTHER_WORD = {"solvable": "unsolvable", "unsolvable": "solvable", "solved": "several", "several": "solved"}


@cache
def record_of(name):
    return json.loads(json.dumps(RECORDS[name]().to_json()))


def changes(value, free):
    """Each copy of a JSON value in which one part is wrong but of the right type, with the way to it."""
    if isinstance(value, dict):
        for key in value.keys() - free:
            for way, wrong in changes(value[key], free):
                if (key, wrong) not in list(WEAKER):
                    yield f"{key} {way}", value | {key: wrong}
    elif isinstance(value, list):
        yield "length", value[:-1] if value else ["h8"]
        for first in value[:1]:
            yield from ((way, [wrong, *value[1:]]) for way, wrong in changes(first, free))
    elif isinstance(value, bool):
        yield "", not value
    elif isinstance(value, int | float):
        yield "", value + 1
    elif value is None:
        yield "", 1
    elif value in CELL_NAMES:
        yield "", "h8" if value != "h8" else "a1"
    else:
        yield "", "8Y" if value in CARD_NAMED else OTHER_WORD.get(value, "other")


@pytest.mark.parametrize("name", RECORDS)
def test_a_change_to_any_fact_is_noticed(name):
    record = record_of(name)
    assert opencards.verify(record).valid
    wrong = changes(record, FREE | FREE_IN.get(name, set()))
    assert [way for way, changed in wrong if not opencards.verify(changed).problems] == []


FALSE_ANYWHERE = [
    {"lower_bound": 40, "verdict": "solvable"},
    {"best_score": 41},
    {"witness": {"kind": "stranded", "cells": ["a1"], "cards": ["8Y"], "lifters": []}},
    {"free": ["h7"]},
    {"forced": [["h7", "a8"]]},
    {"conclusion": "stuck", "complete": True},
    {"par": 40},
    {"wins_in": 9},
    {"scores": [99]},
]


@pytest.mark.parametrize("name", RECORDS)
def test_a_claim_that_is_added_is_checked_or_refused(name):
    passing = [claim for claim in FALSE_ANYWHERE if not opencards.verify(record_of(name) | claim).problems]
    assert passing == []


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("name", "false"),
    [
        (
            "explained win",
            ["reasoning.lost", "reasoning.several", "reasoning.stuck", "advice.search.unsolvable"],
        ),
        ("explained loss", ["reasoning.solved", "reasoning.several", "advice.search.solvable"]),
        ("explained choice", ["reasoning.solved", "reasoning.lost"]),
    ],
)
def test_the_wording_is_free_but_not_another_conclusion(name, false, lang):
    record = {key: value for key, value in record_of(name).items() if key != "conclusion"}
    assert opencards.verify(record | {"text": "In my own words."}).valid
    for key in false:
        assert opencards.verify(record | {"text": translated(say(key, reason="a search"), lang)}).problems, (
            key
        )


def test_a_second_solution_is_looked_for():
    stuck = record_of("explained win") | {"steps": [], "level": 0, "complete": False, "text": ""}
    del stuck["forced"], stuck["free"]
    assert opencards.verify(stuck | {"conclusion": "stuck"}).valid
    assert "several" in opencards.verify(stuck | {"conclusion": "several"}).problems[0]


def test_a_win_with_the_last_card_is_proved_either_way():
    seen = set()
    for seed in range(40):
        position = opencards.deal(52, seed, size="8x2")
        if (record := opencards.solve(position).to_json())["verdict"] == "solvable":
            truth = opencards.solve(f"{position.code},end=stock").verdict == "solvable"
            assert opencards.verify(record | {"wins_with_last_card": truth}).valid
            assert opencards.verify(record | {"wins_with_last_card": not truth}).problems
            seen.add(truth)
        else:
            assert opencards.verify(record | {"wins_with_last_card": True}).problems
    assert seen == {True, False}
