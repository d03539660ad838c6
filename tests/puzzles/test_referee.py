"""The rules of the open solitaires, one by one."""

import pytest

import opencards
from puzzles.cards import parse_card
from puzzles.lines import BOOK_LINES


def shift(source, target, take):
    return opencards.Position65.parse_move({"from": source, "to": target, "take": take.split()})


def take(cells):
    return shift(None, None, cells)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("1R 5R 30R", True), ("3R 30G 3B", True), ("4R 5G 6B 7B", True), ("6R 5G 4B", True), ("7R 8G 1B", False),
     ("7R 8G 7B", False), ("3R 3G", False), ("1R 3G 5B", False)],
)  # fmt: skip
def test_lines(cards, expected):
    assert BOOK_LINES([parse_card(name) for name in cards.split()]) == expected


CROSS = "65:.5G./1R5R8R/.5B."


@pytest.mark.parametrize(
    ("code", "move", "why"),
    [
        (CROSS, take("a2 b2 c2 b1 b3"), None),
        (CROSS + ",crossing=single", take("a2 b2 c2 b1 b3"), "exactly one"),
        (CROSS, take("a2 b2 c2"), None),
        (CROSS + ",removal=forced", take("a2 b2 c2"), "takes all of the line b1 b2 b3"),
        ("65:1R4R8R/2G5G7G", take("a1 b1 c1 a2 b2 c2"), "not a line, or lines that share cards"),
        ("65:1R4R8R2R,crossing=single,removal=forced", take("a1 b1 c1"), "takes all of the line a1 b1 c1 d1"),
        ("65:1R4R8R.", shift("a1", "d1", "b1 c1 d1"), None),
        ("65:1R4R8R.,removal=forced", shift("a1", "d1", "b1 c1 d1"), "no shift while"),
        ("65:1R4R8R.", shift("a1", "d1", "a1 b1 c1 d1"), "no card to take on a1"),
        ("65:1R4R8R.", shift("a1", "e1", "c1 d1 e1"), "off the board"),
        ("65:1R4R8G2R", shift("d1", "c1", "a1 b1 c1"), "c1 is not empty"),
        ("65:1R4R8G2R,overlay=yes", shift("d1", "c1", "a1 b1 c1"), None),
        ("65:1R4R8R/5G..", shift("a1", "b1", "a2 b2 c2"), "must include the one shifted"),
        ("65:1R4R8R", take(""), "not a line"),
    ],
)
def test_game_65(code, move, why):
    position = opencards.parse(code)
    assert (move in set(position.legal_moves())) == (why is None)
    if why:
        with pytest.raises(opencards.IllegalMoveError, match=why):
            position.play(move)
    else:
        assert position.play(move).grid.cards().keys() == position.grid.cards().keys() - move.group


@pytest.mark.parametrize(
    ("options", "move", "why"),
    [
        ("", {"card": "1R", "to": "h1", "lift": "g1", "lift_to": "d1"}, None),
        ("", {"card": "1Y", "to": "b1"}, "the card to play is 1R"),
        ("", {"card": "1R", "to": None}, "must go to h1, not to the hand"),
        ("", {"card": "1R", "to": "h1"}, "g1 must be lifted"),
        ("", {"card": "1R", "to": "h1", "lift": "a1", "lift_to": "f1"}, "only g1 can"),
        ("", {"card": "1R", "to": "h1", "lift": "g1", "lift_to": None}, "must go to d1"),
        (
            "",
            {"card": "1R", "to": "h1", "lift": "g1", "lift_to": "d1", "chain": [{"lift": "e1"}]},
            "nothing can",
        ),
        (",chain=yes", {"card": "1R", "to": "h1", "lift": "g1", "lift_to": "d1"}, "c1 or e1 must be lifted"),
        (
            ",chain=yes",
            {"card": "1R", "to": "h1", "lift": "g1", "lift_to": "d1", "chain": [{"lift": "e1"}]},
            None,
        ),
    ],
)
def test_game_52(options, move, why):
    position = opencards.parse(f"52:10G.10Y.10R.10B.,stock=1R1B1Y1G{options}")
    move = position.parse_move(move)
    assert (move in set(position.legal_moves())) == (why is None)
    if why:
        with pytest.raises(opencards.IllegalMoveError, match=why):
            position.play(move)


def test_a_card_in_hand_with_an_empty_home_goes_before_the_stock():
    position = opencards.parse("52:..10G1B10B.10Y1R,stock=1Y1G,hand=10R")
    assert [move.to_json() for move in position.legal_moves()] == [
        {"card": "10R", "to": "a1", "lift": None, "lift_to": None}
    ]


def test_moves_are_described_for_a_real_board():
    assert (
        str(opencards.solve(opencards.parse("65:3R3G./..3B")))
        == "1. 3B c1 -> c2, take a2 b2 c2 (three 3s): 3R 3G 3B"
    )
    covering = opencards.parse("65:4R5G8Y6B,overlay=yes")
    assert covering.describe(shift("d1", "c1", "a1 b1 c1")).endswith(
        "(run 4-5-6): 4R 5G 6B, and the covered 8Y"
    )
