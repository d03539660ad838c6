"""What every game must do, whatever its rules."""

import random
from collections import Counter
from itertools import islice

import pytest

import opencards
from opencards.play.game_record import Game
from opencards.play.typed_moves import moves_meant
from puzzles.drawing.text import as_text
from puzzles.games.registry import EVERY_KIND
from puzzles.records import move_json

STARTS = [
    (65, {"size": "5x4"}),
    (65, {"size": "4x4", "overlay": "yes", "removal": "forced", "crossing": "single"}),
    (65, {"size": "5x4", "face": "down"}),
    (65, {"size": "5x4", "face": "down", "removal": "optional", "overlay": "yes"}),
    (65, {"size": "5x5", "players": "3", "removal": "optional"}),
    (52, {"size": "8x3"}),
    (52, {"size": "8x2", "chain": "yes"}),
    (52, {"size": "8x3", "face": "down", "chain": "yes"}),
    (52, {"size": "8x2", "face": "stock"}),
    (52, {"size": "8x3", "players": "2", "scoring": "values"}),
    (1, {"decoys": "yes", "range": "any", "start": "random"}),
    (4, {"kings": "capture"}),
    (18, {"overlay": "line", "range": "any", "start": "random"}),
    (48, {"giveaway": "yes"}),
    (48, {"own": "yes"}),
    ("fours", {"size": "8x8"}),
    ("race", {}),
    ("golf", {"size": "3x3"}),
    ("rooks", {"size": "4x4"}),
    ("pairs", {"size": "4x4"}),
    (165, {"size": "5x4"}),
    (152, {"size": "8x2"}),
    (148, {}),
]


@pytest.fixture(scope="module", params=[(start, seed) for start in STARTS for seed in (1, 2)], ids=str)
def game(request, users_games):
    (number, options), seed = request.param
    start, chance = opencards.deal(number, seed, **options), random.Random(seed)
    played = Game(start, ("random",) * start.players)
    while moves := list(played.position.legal_moves()):
        assert len(set(moves)) == len(moves)
        assert len(played.moves) < 3300  # 100 quiet turns for each card
        played.play(chance.choice(moves))
    return played


def test_every_kind_of_game_is_here():
    assert {type(opencards.deal(number, 1, **options)) for number, options in STARTS} == set(EVERY_KIND)


def test_playouts_end(game):
    assert [position.outcome == "playing" for position in game.positions] == [True] * len(game.moves) + [
        False
    ]
    with pytest.raises(opencards.IllegalMoveError):
        game.position.play(game.moves[-1])


def cards_of(position):
    on_board = (piece.card for stack in position.stacks.values() for piece in stack)
    return Counter([*on_board, *(card for pile in position.piles.values() for card in pile)])


def test_no_card_is_lost_or_doubled(game):
    for before, move, after in zip(game.positions, game.moves, game.positions[1:], strict=False):
        assert not cards_of(after) - cards_of(before)
        words = before.describe(move)
        for card in cards_of(before) - cards_of(after):
            assert str(card) in words or "captures the" in words


@pytest.mark.slow
def test_codes_files_moves_and_records_round_trip(game):
    for position in game.positions[:: 1 + len(game.moves) // 20]:
        assert eval(repr(position)) == opencards.parse(as_text(position)) == position
        assert opencards.parse(position.view().code) == position.view()
    again = Game.from_json(game.to_json())
    assert (again.moves, again.position) == (game.moves, game.position)
    assert opencards.verify(game).valid


def test_a_view_has_the_same_moves(game):
    for position in game.positions[:40]:
        assert list(position.view().legal_moves()) == list(position.legal_moves())


@pytest.mark.slow
def test_every_move_can_be_typed(game):
    for position in game.positions[:12]:
        for move in islice(position.legal_moves(), 5):
            data = move_json(move)
            first = next((value for key, value in data.items() if value and key != "card"), None)
            words = (
                first
                if isinstance(first, list)
                else [first or ("hand" if "stock" in position.PILES else "pass")]
            )
            assert move in [position.steps_of(turn)[0] for turn in moves_meant(position, words)]
