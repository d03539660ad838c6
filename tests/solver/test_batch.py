"""Codes that are solved together get what `solve` gives, and the check of their wins is the referee's."""

import json
import random
from collections import Counter

import numpy as np
import pytest

import opencards
from opencards.surveys.deals import planes_of
from puzzles.errors import InputError
from puzzles.notation import parse_line
from solver import batch
from solver.abilities import CompiledSearch
from solver.kernels.bits import mask_of
from solver.kernels.deal import WON
from solver.limits import Limits

RULES = [
    (65, {}, {}),
    (65, {"size": "5x5", "cards": 20}, {"crossing": "single"}),
    (65, {"size": "6x4", "crossing": "single"}, {"crossing": "all"}),
    (65, {"size": "6x5", "removal": "forced"}, {}),
    (65, {"size": "6x5", "removal": "forced", "crossing": "single"}, {"overlay": "yes"}),
    (65, {"size": "5x4", "overlay": "yes", "wrap": "yes"}, {}),
    (65, {"lines": "suit+value", "crossing": "single"}, {}),
    (65, {"size": "8x6", "shortest_line": "4", "overlay": "yes", "wrap": "yes"}, {}),
    (52, {"size": "8x3"}, {}),
    (52, {"size": "8x2"}, {"end": "stock"}),
    (52, {"at_home": 6, "chain": "yes"}, {}),
    (52, {"size": "8x3", "chain": "yes"}, {}),
]


def misspelt(code, rng):
    place = rng.randrange(len(code))
    return code[:place] + rng.choice(["", *"0158RGBr./"]) + code[place + rng.randrange(2) :]


@pytest.mark.parametrize(("game", "settings", "options"), RULES)
def test_each_result_is_that_of_solve(game, settings, options):
    rng, solved = random.Random(1), set()
    codes = [opencards.deal(game, seed, **settings).code for seed in range(60)]
    lines = [line for code in codes for line in (misspelt(code, rng), code)]
    for results in batch.solve_together(lines, options, Limits(None, 1000)):
        for place, text in zip(results.places, results.as_json(), strict=True):
            result = opencards.solve(parse_line(lines[place], options))
            assert text == json.dumps(result.to_json() | {"seconds": json.loads(text)["seconds"]})
            assert results.template.summary == result.summary
            solved.add(place)
    assert len(solved) > 15


def test_a_game_in_progress_does_not_disturb_the_new_deals_after_it():
    lines = ["52:.10R.10Y.10B.10G,stock=1Y1B1G1R", "52:10R.10Y.10B..10G,stock=1Y1B1G1R"]
    lines += ["52:10B.10G.10Y..10R,stock=1R1G1B1Y", "52:10B.10G.10Y.10R.,stock=1R1G1B1Y"]
    (results,) = batch.solve_together(lines, {}, Limits(None, 1000))
    assert results.places == [3]
    assert json.loads(*results.as_json())["moves"] == opencards.solve(lines[3]).to_json()["moves"]


def corrupted(game, win, rng):
    """The words of a win, with one fault."""
    width = 2 if game == 65 else 1
    moves = np.array(win).reshape(-1, width)
    one, other = rng.randrange(len(moves)), rng.randrange(len(moves))
    match rng.randrange(4):
        case 0:
            moves[[one, other]] = moves[[other, one]]
        case 1:
            moves = np.delete(moves, one, 0)
        case 2 if game == 65:
            moves[one, 0] = rng.choice([-1, moves[other, 0] & ~63 | moves[one, 0] & 63, rng.randrange(4096)])
        case _ if game == 65:
            cell = mask_of([rng.randrange(64)])
            moves[one, 1] ^= cell
            moves[other, 1] ^= cell * rng.randrange(2)
        case _:
            byte = 0xFF << 8 * rng.choice([0, 2])
            moves[one] = moves[one] & ~byte | moves[other] & byte
    return [
        max(word, -1) if at % width < width - 1 else word for at, word in enumerate(moves.ravel().tolist())
    ]


def referee_accepts(position, text):
    try:
        return position.replay(map(position.parse_move, json.loads(f"[{text}]")))[-1].is_solved
    except (InputError, ValueError):
        return False


@pytest.mark.parametrize(("game", "settings", "options"), RULES)
def test_the_check_accepts_only_what_the_referee_does(game, settings, options):
    rng, tally = random.Random(2), Counter()
    for seed in range(200):
        position = opencards.deal(game, seed, **settings | options)
        deals, space = planes_of(position)[None], CompiledSearch.required(position).space
        # The wins under looser rules have the faults that are hardest to see.
        looser = (
            {"removal": "optional", "overlay": "yes", "crossing": "all"} if game == 65 else {"end": "hand"}
        )
        for searched in position, parse_line(position.code, looser):
            rows, wins = space.reused(searched).survey_all(deals, Limits(None, 64))
            win = wins[0, 1 : 1 + wins[0, 0]].tolist() if rows["verdict"][0] == WON else []
            for words in [win, *(corrupted(game, win, rng) for _ in range(12))] if win else []:
                wins[0, : 1 + len(words)] = len(words), *words
                accepted = batch._accepted(position, deals, wins, np.arange(1))[0]
                (printed,) = batch._moves_json(space, wins)
                assert referee_accepts(position, printed) or not accepted
                assert accepted or words is not win or not referee_accepts(position, printed)
                tally[accepted] += 1
        if tally[True] > 10 and tally[False] > 100:
            return
    pytest.fail(f"too few wins were tried: {tally}")
