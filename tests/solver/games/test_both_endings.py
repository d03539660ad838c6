"""`solve` answers for both endings of game 52."""

import json
from collections import Counter

import pytest

import opencards
from solver.limits import Limits
from solver.solve import solve_within, with_stricter_readings
from tests.solver.games.test_stock_ending import HELD, ending_with_stock
from tests.support.exhaustive import truth, verdict
from tests.support.positions import position52

LOST_AT_THE_TABLE = opencards.deal(52, 58)


def stops_in_time(position, moves):
    try:
        return ending_with_stock(position).replay(moves)[-1].is_solved
    except opencards.IllegalMoveError:
        return False


@pytest.mark.parametrize(("engine", "deals"), [("auto", 300), ("reference", 100), ("cpsat", 60)])
def test_both_answers_are_the_referees(engine, deals):
    met = Counter()
    for position in [opencards.parse(HELD), *(position52(seed, 2) for seed in range(deals))]:
        result = opencards.solve(position, engine=engine)
        assert result.verdict == verdict(position)
        if result.verdict == "unsolvable":
            assert verdict(ending_with_stock(position)) == "unsolvable"
            assert "wins_with_last_card" not in result.to_json()
            continue
        expected = verdict(ending_with_stock(position)) == "solvable"
        assert result.wins_with_last_card is result.to_json()["wins_with_last_card"] is expected
        assert position.replay(result.moves)[-1].is_solved
        assert stops_in_time(position, result.moves) == expected
        first = solve_within(position, Limits(None, 100), engine)
        met[expected, first.moves == result.moves] += 1
    assert met[True, True]
    assert met[False, True]
    assert met[True, False] or engine == "reference"  # the first win is sometimes replaced


def test_a_shortest_win_stays_shortest_and_a_hint_starts_the_win_for_both():
    for position in (position52(seed, 2) for seed in range(150)):
        if verdict(position) == "solvable" and not position.is_solved:
            plain, shortest = opencards.solve(position), opencards.solve(position, shortest=True)
            assert len(shortest.moves) == truth(position).par
            assert shortest.wins_with_last_card is plain.wins_with_last_card
            assert opencards.hint(position).move == plain.moves[0]
            best = opencards.solve(position, best_score=True)
            assert (best.best_moves, best.wins_with_last_card) == (plain.moves, plain.wins_with_last_card)
            assert all(opencards.verify(each.to_json()).valid for each in (plain, shortest, best))


def test_a_limit_leaves_the_second_answer_open():
    first = solve_within(LOST_AT_THE_TABLE, Limits(None, 100))
    result = with_stricter_readings(first, Limits(None, 100, work=0), "reference")
    assert (result.verdict, result.moves) == ("solvable", first.moves)
    assert result.to_json()["wins_with_last_card"] is None
    assert "A limit stopped the search" in str(result)


def test_the_text_gives_both_answers_and_what_the_player_knows(cli):
    english = cli("solve", LOST_AT_THE_TABLE.code)
    assert english.exit_code == 0
    for text in english.stdout, str(opencards.solve(LOST_AT_THE_TABLE)):
        assert "If play stops there, the deal is lost." in text
        assert "knows the stock" in text
    russian = cli("solve", LOST_AT_THE_TABLE.code, "--lang", "ru").stdout
    assert "последней карт" in russian
    assert "знает порядок карт" in russian
    assert cli("solve", LOST_AT_THE_TABLE.code, "--end", "stock").exit_code == 1
    assert "knows" not in cli("solve", "65:3R3G3B").stdout


def test_a_batch_answers_as_single_solves_do(cli, tmp_path):
    positions = [opencards.deal(52, seed, size=(8, 2)) for seed in range(60)] + [LOST_AT_THE_TABLE]
    (tmp_path / "deals.txt").write_text("".join(f"{each.code}\n" for each in positions))
    records = list(map(json.loads, cli("solve", "--batch", "deals.txt", "--json").stdout.splitlines()))
    answers = [record.get("wins_with_last_card") for record in records]
    assert answers == [opencards.solve(each).wins_with_last_card for each in positions]
    assert set(answers) == {True, False, None}
    lines = cli("solve", "--batch", "deals.txt").stdout.splitlines()
    assert [line.endswith("; lost if play stops with the last card") for line in lines] == [
        answer is False for answer in answers
    ]
