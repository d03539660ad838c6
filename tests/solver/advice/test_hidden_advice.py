"""What advice, `solve` and `verify` say where cards are unknown, against the referee."""

import json
from dataclasses import replace
from itertools import permutations

import pytest

import opencards
from puzzles.cards import BOTH_DECKS
from puzzles.seeds import Stream
from solver.abilities import HiddenCards
from solver.advice.best_move import advised_turn, best_move
from solver.advice.hidden import advise, lost_for_certain
from solver.analysis.blind import range_in_words
from solver.games.game65.chances import dealt_with, unseen_cards
from solver.players.roster import random_player
from tests.solver.games.test_blind_chance import RULES, late, true_chance, unseen

SMALL = "52:10B.10G.10Y.10R.,face=stock"


@pytest.mark.parametrize(
    ("bounds", "words"),
    [
        ((0.625, 0.625), "62.5%"),
        ((0.99996, 0.99996), "99.996%"),
        ((0.000391, 0.000391), "1 in 2,600"),
        ((0, 0.000391), "under 1 in 2,500"),
        ((0, 0.036), "under 1 in 27"),
        ((0.00111, 0.0165), "between 1 in 910 and 1 in 60"),
        ((0.0476, 0.741), "between 4.7% and 75%"),
        ((0.5, 0.9914), "between 50% and 99.2%"),
        ((0.951, 1), "at least 95%"),
    ],
)
def test_a_range_is_rounded_outwards(bounds, words):
    assert range_in_words(bounds) == words


@pytest.mark.slow
@RULES
def test_the_outlook_and_the_faults_are_the_referee_s(rules):
    faults = set()
    for seed in range(24):
        position = late(seed, rules)
        advice, best = advise(position), true_chance(position.view())
        assert (advice.chance, advice.win_possible) == (pytest.approx(best), best > 0)
        assert (advice.verdict == "unsolvable") == (not best) == bool(lost_for_certain(position))
        assert advice.move in position.legal_moves()
        for move in position.legal_moves() if best else ():
            after, fault = true_chance(position.view().play(move)), advice.fault(move)
            expected = "threw_away" if not after else "lower_chance" if after < 0.99 * best else None
            assert (fault and fault.kind) == expected
            faults.add(expected)
    assert "threw_away" in faults or rules["chain"] == "yes"


@pytest.mark.parametrize("game", [52, 65])
def test_advice_does_not_peek(game):
    position = opencards.deal(game, 5, size="8x3", face="stock" if game == 52 else "down")
    other = HiddenCards.required(position).sample(position.view(), Stream(1))
    assert other != position
    assert advise(other).to_json() == advise(position).to_json()


@pytest.mark.slow
@pytest.mark.parametrize(("game", "face"), [(52, "stock"), (52, "down"), (65, "down")])
def test_a_chance_that_is_too_small_to_measure_is_not_zero(game, face):
    advice = advise(opencards.deal(game, 2, face=face))
    assert advice.win_possible
    assert advice.bounds[1] > 0
    assert all(each.chance > 0 and each.chance_interval[1] > 0 for each in advice.ranking)
    assert " 1 in " in " ".join(advice.outlook)
    assert "score to play for" in advice.outlook[-1]
    assert "Выиграть ещё можно" in advice.as_text("ru")


def test_the_outlook_needs_no_card_to_be_drawn():
    advice = opencards.hint(SMALL)
    assert (advice.move, advice.chance) == (None, 0.625)
    assert 6 < advice.score < 8
    assert str(advice).startswith("Draw the top card")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("52:10Y.10R.10G.10B.,face=stock,end=stock", "4 cards are astray and the stock holds 4"),
        ("52:10B1Y10G.10Y.10R.,face=stock", "10B on a1"),
        ("52:xx1Y10G.xx.xx.,hand=10R,stock=1Rxx", "face-down card on a1"),
        ("65:3R5Gxx", "3R on a1 can no longer be moved"),
        ("65:xx.xx", "only 2 cards are left"),
        ("65:3R3G5B/xx..,turned=c2", "no order of the unseen cards"),
    ],
)
def test_a_lost_game_is_told_why(code, words):
    result, advice = opencards.solve(code), opencards.hint(code)
    assert (result.verdict, result.blind_bounds) == ("unsolvable", (0, 0))
    assert words in result.reason
    assert advice.outlook[0] == f"The game is lost for certain: {result.reason}."
    assert "наверняка проиграна" in advice.as_text("ru")
    assert opencards.verify(result.to_json()).valid


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"removal": "optional", "wrap": "yes"}, {"overlay": "yes"}], ids=str)
def test_game_65_is_called_lost_only_if_every_deal_is(options):
    lost = 0
    for seed in range(150):
        stream = Stream(seed)
        cards = stream.shuffled([card for card in BOTH_DECKS if card.value < 4])
        rows = ["".join(f"x{cards.pop()}" if stream.below(6) else "." for _ in range(3)) for _ in range(3)]
        position = opencards.parse(f"65:{'/'.join(rows)}", **options)
        while len(position.down) > 3:
            position = position.play(random_player(position, seed + len(position.down)))
        # Only the cards that are face down are unseen, as in a full deal.
        in_play = [card.face for card in (*position.grid.at, *dict(position.down).values()) if card]
        gone = [card for card in BOTH_DECKS if in_play.count(card.face) <= card.zero]
        seen = replace(position, taken=(tuple(gone),)).view()
        deals = [dealt_with(seen, order) for order in permutations(unseen_cards(seen))]
        is_lost = all(opencards.solve(deal).verdict == "unsolvable" for deal in deals)
        assert bool(lost_for_certain(seen)) == is_lost, seen.code
        lost += is_lost
    assert 0 < lost < 150


@pytest.mark.slow
def test_closed_game_52_is_called_lost_only_if_it_is():
    lost = 0
    for seed in range(120):
        position = opencards.deal(52, seed, size="8x2", face="down", at_home=seed % 8)
        while position.outcome == "playing" and not lost_for_certain(position):
            position = position.play(random_player(position, seed))
        if position.outcome == "playing":
            lost += 1
            assert opencards.solve(position).verdict == "unsolvable", position.code
    assert lost > 10


def test_solve_gives_the_chance_where_the_stock_is_unknown(cli):
    run = cli("solve", SMALL, "--json")
    data = json.loads(run.stdout)
    assert (run.exit_code, data["verdict"], data["blind_bounds"]) == (3, "unknown", [0.625, 0.625])
    assert "62.5%" in cli("solve", SMALL).stdout
    assert opencards.solve(f"{SMALL},stock=1R1G1B1Y").verdict == "solvable"
    assert opencards.verify(data).valid


@pytest.mark.parametrize(
    "change",
    [
        {"blind_chance": 0.6},
        {"blind_bounds": [0.7, 0.8]},
        {"blind_bounds": [0.7, 0.6]},
        {"blind_bounds": [0, 2]},
        {"verdict": "unsolvable"},
        {"code": f"{SMALL},stock=1R1G1B1Y", "limit": "time"},
        {"verdict": "unsolvable", "witness": {"kind": "stranded", "cells": ["a1"], "cards": ["10B"]}},
    ],
    ids=str,
)
def test_a_false_chance_is_refused(change):
    assert opencards.verify(opencards.solve(SMALL).to_json() | change).problems


@pytest.mark.slow
def test_bounds_that_are_too_narrow_are_not_proved():
    data = opencards.solve(unseen(opencards.deal(52, 3, face="stock", at_home=5))).to_json()
    low, high = data["blind_bounds"]
    assert 0 < low < high < 1
    assert opencards.verify(data).valid
    report = opencards.verify(data | {"blind_bounds": [low * 1.5, high]})
    assert (report.problems, len(report.unproved)) == ([], 1)


@pytest.mark.parametrize("seed", range(3))
def test_best_plays_the_turn_that_advice_names(seed):
    position = opencards.deal(52, seed, size="8x3", by_the_book=True)
    while position.outcome == "playing":
        turn = best_move(position.view())
        assert turn == advised_turn(position.view())[0]
        position = position.play(turn)


def test_a_hint_says_when_it_has_looked_at_hidden_cards():
    assert "knows the hidden cards" in str(opencards.hint("65:x3Rx3G./..x3B"))
    assert "\n" not in str(opencards.hint("65:3R3G./..3B,face=down"))
