"""Generated puzzles, daily puzzles and the collection, by luck."""

import datetime
import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean

import pytest

import opencards
from generators.generate import puzzle_at
from generators.recipes import recipe_of
from generators.recipes.solitaire import CompiledRecipe
from generators.request import Request
from opencards import InputError, OptionError, analyse, parse, verify
from puzzles.board import Grid
from puzzles.cards import Card
from puzzles.collection import certificates
from puzzles.grades import GRADES, grade_of
from puzzles.lines import lines_among
from solver.engines.dfs import loaded
from solver.kernels.deal import Technique

DATA = Path(__file__).parents[1] / "data"
generate, daily, collection = (
    partial(each, method="luck") for each in (opencards.generate, opencards.daily, opencards.collection)
)


def likeness(position):
    return recipe_of(position.game).likeness(position)


@pytest.mark.slow
@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("game", [65, 52])
def test_the_collection_is_certified_and_keeps_the_promises_of_its_grade(game, grade):
    checked = list(certificates(game, grade))[:: 5 if (game, grade) == (65, "master") else 1]  # a second each
    assert {tuple(verify(record).problems) for record in checked} == {()}
    puzzles = collection(game, grade)
    assert len({likeness(puzzle.position) for puzzle in puzzles}) == 20
    assert {puzzle.request for puzzle in puzzles} == {Request(game, grade, seed=1)}
    for puzzle in puzzles:
        assert grade_of(puzzle.luck * 0.91) == grade_of(puzzle.luck * 1.1) == grade
        assert puzzle.luck < 0.75
        assert grade in ("easy", "medium") or puzzle.players["greedy"] == 0
        assert grade != "master" or puzzle.players["careful"] < 0.1
        cards = puzzle.position.grid.cards()
        if game == 52:
            assert len(puzzle.position.astray()) >= 0.75 * len(cards)
            continue
        assert len({cell for line in lines_among(cards) for cell in line}) <= len(cards) / 3
        assert sum(move.source is None for move in puzzle.moves) <= puzzle.par / 3
        assert max(Counter(card.suit for card in cards.values()).values()) <= len(cards) / 2
        words = " ".join(puzzle.steps)
        assert "(run" in words
        assert "s):" in words
        assert any(f"{suit}):" in words for suit in ("red", "yellow", "green", "blue"))


@pytest.mark.parametrize("model", ["careful", "lookahead2", "lookahead3"])
@pytest.mark.parametrize("game", [65, 52])
def test_each_grade_is_harder_for_the_models_than_the_last(game, model):
    rates = [mean(puzzle.players[model] for puzzle in collection(game, grade)) for grade in GRADES]
    assert all(easier > harder for easier, harder in pairwise(rates))


def test_the_figures_are_those_of_analyse():
    keys = "code exact luck grade par sequences unique first_moves winning_first_moves latest_loss"
    for puzzle in collection()[::20]:
        ours, theirs = puzzle.to_json(), analyse(puzzle.position).to_json()
        assert {key: ours[key] for key in keys.split()} == pytest.approx({k: theirs[k] for k in keys.split()})


def test_size_cards_and_rules_are_as_asked():
    for puzzle in generate(65, "hard", count=3, size=(6, 3), cards=14, unique=True, crossing="single"):
        grid = puzzle.position.grid
        assert (grid.files, grid.ranks, len(grid.cards()), puzzle.unique) == (6, 3, 14, True)
        assert puzzle.code.endswith(",crossing=single")


def test_a_run_depends_on_its_seed_but_not_on_its_length_or_jobs():
    run = list(generate(65, "medium", count=8, seed=3))
    assert list(generate(65, "medium", count=5, seed=3, jobs=2, crossing="all")) == run[:5]
    assert {puzzle.code for puzzle in generate(65, "medium", count=8, seed=4)}.isdisjoint(p.code for p in run)


def test_a_puzzle_does_not_depend_on_what_the_search_for_losses_can_prune(monkeypatch):
    requests = [Request(65, "hard", 7, unique=True), Request(52, "easy", 7, size="8x3")]
    usual = [puzzle_at(request, 0) for request in requests]
    monkeypatch.setattr(CompiledRecipe, "is_lost", lambda self, position: False)
    assert [puzzle_at(request, 0) for request in requests] == usual
    monkeypatch.undo()
    monkeypatch.setattr(
        "generators.recipes.solitaire.loaded", lambda position: loaded(position, Technique.TABLE)
    )
    assert [puzzle_at(request, 0) for request in requests] == usual


@pytest.mark.slow
def test_a_small_supply_gives_no_two_alike_and_then_says_so():
    made = []
    with pytest.raises(OptionError, match=r"found only \d+ medium puzzles .* ask for fewer"):
        made.extend(generate(52, "medium", count=1000, size="8x1"))
    assert len({likeness(puzzle.position) for puzzle in made}) == len(made) < made[-1].index


def test_a_request_that_cannot_be_met_says_what_to_change(monkeypatch):
    monkeypatch.setattr(CompiledRecipe, "BUDGET", CompiledRecipe.BUDGET._replace(effort=100_000))
    with pytest.raises(OptionError, match=r"no master puzzle .* 20 cards on 5x5.* leave out unique"):
        next(generate(65, "master", size="3x2", unique=True))


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (65, {"grade": "hrad"}, "did you mean 'hard'"),
        (65, {"cards": 64}, "too many to count"),
        (65, {"cards": 3}, "no choice"),
        (65, {"cards": 12.5}, "whole number"),
        (65, {"cards": 20, "size": "4x4"}, "holds 0 to 16"),
        (65, {"size": "2x2"}, "too small"),
        (65, {"seed": -1}, "a seed is"),
        (65, {"count": -1}, "count must"),
        (65, {"jobs": 0}, "jobs must"),
        (65, {"chain": True}, "game 52"),
        (52, {"unique": True}, "only games? 65"),
        (52, {"size": "5x5"}, "8 files"),
        (52, {"suits": "RRRRRRRR"}, "home"),
        (66, {}, "unknown game"),
    ],
)
def test_a_bad_request_is_refused_before_any_search(game, arguments, message):
    with pytest.raises(InputError, match=message):
        generate(game, **{"grade": "easy"} | arguments)


def disguised(position, cell_to, card_to):
    cards = {cell_to(*divmod(cell, 8)): card_to(card) for cell, card in position.grid.cards().items()}
    grid = Grid(position.grid.files, position.grid.ranks, (None,) * 64).changed(cards)
    piles = {"stock": tuple(map(card_to, position.stock))} if position.game == 52 else {}
    return replace(position, grid=grid, **piles)


def test_a_puzzle_in_disguise_is_recognised():
    square, ranks4 = collection(65, "medium")[0].position, collection(52, "expert")[0].position
    rename = dict(zip("RYGB", "YGBR", strict=True))
    mirror = dict(zip("RYGB", "BGYR", strict=True))
    twins = [
        (square, disguised(square, lambda rank, file: 8 * rank + 3 - file, lambda card: card)),
        (square, disguised(square, lambda r, f: 8 * f + r, lambda c: Card(9 - c.value, rename[c.suit]))),
        (
            ranks4,
            disguised(ranks4, lambda r, f: 8 * (3 - r) + 7 - f, lambda c: c._replace(value=5 - c.value)),
        ),
    ]
    recoloured = disguised(ranks4, lambda r, f: 8 * r + f, lambda c: c._replace(suit=mirror[c.suit]))
    twins.append((ranks4, parse(recoloured.code, suits="BGYRRYGB")))
    for original, twin in twins:
        assert twin != original
        assert analyse(twin).luck == pytest.approx(analyse(original).luck)
        assert likeness(twin) == likeness(original)
    assert likeness(recoloured) != likeness(ranks4)
    assert likeness(replace(ranks4, stock=ranks4.stock[::-1])) != likeness(ranks4)
    assert likeness(parse("65:1R2G3B")) != likeness(parse("65:1R2G4B"))
    assert likeness(parse("65:1R2G3B")) != likeness(parse("65:1R2G3R"))


@pytest.mark.slow
def test_dates_keep_their_puzzles():
    for line in (DATA / "daily.txt").read_text().splitlines():
        date, grade, code = line.split()
        puzzle = daily(date, int(code[:2]))
        assert (puzzle.date, puzzle.grade, puzzle.code) == (date, grade, code)


def test_the_week_rises_from_easy_to_master():
    monday = datetime.date(2027, 3, 1)
    week = [daily(monday + datetime.timedelta(days), 52).grade for days in range(7)]
    assert week == ["easy", "medium", "medium", "hard", "hard", "expert", "master"]
    assert daily(datetime.datetime(2027, 3, 1, 23, 59), 52) == daily("2027-03-01", 52)


@pytest.mark.slow
def test_the_default_date_is_the_local_one():
    """At any moment these two zones, 26 hours apart, have different dates."""
    for zone, hours in (("EAST-14", 14), ("WEST+12", -12)):
        offset = datetime.timezone(datetime.timedelta(hours=hours))
        before = datetime.datetime.now(offset).date()
        command = [sys.executable, "-m", "opencards", "daily", "--game", "52", "--method", "luck", "--json"]
        printed = subprocess.run(command, env=os.environ | {"TZ": zone}, capture_output=True, check=True)
        days = {before, datetime.datetime.now(offset).date()}
        assert json.loads(printed.stdout) in [daily(day, 52).to_json() for day in days]


@pytest.mark.parametrize("date", ["2027-02-30", "20270101", "2027-W01-1", "0000-01-01", "tomorrow", ""])
def test_a_bad_date_is_refused(cli, date):
    result = cli("daily", "--date", date)
    assert result.exit_code == 2
    assert "the date cannot be" in result.stderr


def test_the_text_of_daily_hides_the_solution_and_is_a_position_file(cli):
    puzzle = opencards.daily("2027-03-02")
    hidden, shown = (cli("daily", "--date", "2027-03-02", *flags).stdout for flags in ([], ["--solution"]))
    assert not any(step in hidden for step in puzzle.steps)
    assert all(step in shown for step in puzzle.steps)
    russian = cli("daily", "--date", "2027-03-02", "--lang", "ru").stdout
    assert "Добавьте --solution" in russian
    assert parse(hidden) == parse(shown) == parse(russian) == puzzle.position


@pytest.mark.parametrize(
    ("grade", "rules"),
    [
        ("easy", {"lines": "suit+value"}),
        ("easy", {"lines": "suit"}),
        ("medium", {"lines": "run", "wrap": "yes"}),
        ("medium", {"shortest_line": "4"}),
    ],
)
def test_puzzles_by_luck_under_house_rules(grade, rules):
    puzzle = next(opencards.generate(65, grade, seed=1, method="luck", **rules))
    assert rules.items() <= puzzle.position.rules._asdict().items()
    assert puzzle.grade == grade and opencards.verify(puzzle.to_json()).valid
