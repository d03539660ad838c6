"""A batch's short cut gives what `solve` gives, and its compiled replay is as strict as the referee."""

import random
from collections import Counter

import numpy as np
import pytest

import opencards
from puzzles.errors import IllegalMoveError, InputError
from puzzles.games.game65.referee import Move65
from puzzles.notation import parse_line
from solver.engines import plain_codes
from solver.engines.dfs import loaded
from solver.games.game65.search import replay
from solver.kernels.bits import cells_of, mask_of


@pytest.fixture(autouse=True)
def _no_forms_yet(monkeypatch):
    monkeypatch.setattr(plain_codes, "_FORMS", {})


def misspelt(code, rng):
    place = rng.randrange(len(code))
    return code[:place] + rng.choice(["", *"0158RGBr./"]) + code[place + rng.randrange(2) :]


@pytest.mark.parametrize(
    ("game", "settings", "options"),
    [
        (65, {}, {}),
        (65, {"size": "5x5", "cards": 20}, {"crossing": "single"}),
        (65, {"size": "6x4", "crossing": "single"}, {"crossing": "all"}),
        (52, {}, {}),
        (52, {"size": "8x2"}, {"end": "stock"}),
    ],
)
def test_a_quick_answer_is_that_of_solve(game, settings, options):
    rng, quick = random.Random(1), 0
    for seed in range(150):
        code = opencards.deal(game, seed, **settings).code
        for line in code, misspelt(code, rng):
            try:
                found = plain_codes.quick_answer(line, options)
            except InputError:
                continue
            if found:
                result = opencards.solve(parse_line(line, options))
                expected = result.to_json() | {"seconds": found.record["seconds"]}
                assert list(found.record.items()) == list(expected.items())
                assert found.outline.headline == result.headline
                quick += 1
    assert quick > 30


def referee_accepts(position, rows):
    moves = [
        Move65(*(None if cell < 0 else cell for cell in (source, target)), frozenset(cells_of(take)))
        for source, target, take in rows.tolist()
    ]
    try:
        return position.replay(moves)[-1].is_solved
    except IllegalMoveError:
        return False


def corrupted(rows, rng):
    rows, one, other = rows.copy(), rng.randrange(len(rows)), rng.randrange(len(rows))
    match rng.randrange(5):
        case 0:
            rows[[one, other]] = rows[[other, one]]
        case 1:
            rows[[one, other], 0] = rows[[other, one], 0]
        case 2:
            rows[one, rng.randrange(2)] = rng.randrange(-1, 64)
        case 3:
            rows[one, 2] ^= mask_of([rng.randrange(64)])
        case _:
            rows = np.delete(rows, one, 0)
    return rows


def test_the_compiled_replay_agrees_with_the_referee_on_wins_and_on_corrupted_ones():
    rng, tally = random.Random(2), Counter()
    for seed in range(40):
        position = opencards.deal(65, seed, size=("8x8", "7x5")[seed % 2], crossing="single")
        moves = opencards.solve(position).moves
        win = np.array([[-1 if c is None else c for c in move[:2]] + [mask_of(move.take)] for move in moves])
        for rows in [win, *(corrupted(win, rng) for _ in range(40))] if moves else []:
            tally[referee_accepts(position, rows), replay(loaded(position).memory, rows.copy())] += 1
    assert not tally[False, True]
    assert tally[False, False] > 1000
    assert tally[True, True] > 100 > 2 * tally[True, False]  # those that may be clusters go to the referee
