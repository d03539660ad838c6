"""The rules of the closed games, alone and for several. Expected values come from the rule book."""

from dataclasses import replace

import pytest

from generators.deals import deal
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.notation import parse_code

LEAVE = {"turn": None}


def turn(cell):
    return {"turn": cell}


def take(cells, source=None, target=None):
    return {"from": source, "to": target, "take": cells.split()}


def place(card, target, lift=None):
    return {"card": card, "to": target, "turn": lift}


def land(target, lift=None):
    return {"lift_to": target, "turn": lift}


def after(start, *moves):
    position = parse_code(start) if isinstance(start, str) else start
    for move in moves:
        position = position.play(position.parse_move(move))
    return position


def check_moves(position, *moves):
    assert sorted(map(str, (move.to_json() for move in position.legal_moves()))) == sorted(map(str, moves))
    for move in moves:
        after(position, move)


def refuses(position, move):
    with pytest.raises(IllegalMoveError):
        after(position, move)


def names(cards):
    return " ".join(map(str, cards))


def can_be_won(position, lost):
    if position.is_solved or position in lost:
        return position.is_solved
    lost.add(position)
    return any(can_be_won(position.play(move), lost) for move in position.legal_moves())


# Game 65 alone


@pytest.mark.parametrize("game", [65, 52])
def test_a_closed_deal_is_the_open_one_face_down(game):
    closed, opened = deal(game, 3, face="down"), deal(game, 3)
    assert not closed.grid.cards()
    assert dict(closed.down) == opened.grid.cards()
    assert {card for _, card in closed.view().down} == {None}


def test_a_turn_turns_any_one_card():
    start = parse_code("65:x1Rx5G/x7B.")
    check_moves(start, turn("a1"), turn("a2"), turn("b2"))
    assert after(start, turn("b2")).grid.code == ".5G/.."
    refuses(start, turn("b1"))
    refuses(after(start, turn("b2")), turn("b2"))


def test_a_face_down_card_is_in_no_line():
    position = parse_code("65:3R3Gx3B")
    check_moves(position, turn("c1"))
    refuses(position, take("a1 b1 c1"))


def test_by_default_a_line_must_be_taken_where_it_lies():
    position = after("65:3R3Gx3B/x8Y../5B7B.", turn("c3"))
    check_moves(position, take("a3 b3 c3"))
    refuses(position, turn("a2"))
    refuses(position, take("a1 b1 c1", "c3", "c1"))


def test_under_optional_removal_the_card_may_be_left_taken_or_shifted():
    position = after("65:3R3Gx3B/x8Y../5B7B.,removal=optional", turn("c3"))
    check_moves(position, turn("a2"), take("a3 b3 c3"), take("a1 b1 c1", "c3", "c1"))


def test_a_shift_is_never_forced():
    check_moves(after("65:3R3G./x8Y.x3B", turn("c1")), turn("a1"), take("a2 b2 c2", "c1", "c2"))


def test_cards_turned_earlier_never_move():
    position = after("65:3R3G./x8Y.x3B", turn("c1"), turn("a1"))
    refuses(position, take("a2 b2 c2", "c1", "c2"))
    assert (position.outcome, position.scores) == ("lost", (4,))


def test_a_standing_cluster_may_be_taken_between_turns():
    position = after("65:3R3Gx3B/x8Y.x1R,removal=optional", turn("c2"), turn("a1"), take("a2 b2 c2"))
    check_moves(position, turn("c1"))


def test_a_take_elsewhere_ends_the_chance_to_shift():
    position = after("65:3R3G3B/.../5Y7Y./..x1Y,removal=optional", turn("c1"))
    after(position, take("a2 b2 c2", "c1", "c2"))
    refuses(after(position, take("a4 b4 c4")), take("a2 b2 c2", "c1", "c2"))


@pytest.mark.parametrize(
    ("options", "takes"),
    [
        ("", ["a1 b1 c1 d1 b2 b3"]),
        (",crossing=single", ["a1 b1 c1 d1", "b1 b2 b3"]),
        (",crossing=single,removal=optional", ["a1 b1 c1", "b1 c1 d1", "a1 b1 c1 d1", "b1 b2 b3"]),
    ],
)
def test_crossing_and_removal(options, takes):
    position = after(f"65:.5G../.5Y../1Rx5R8R3R{options}", turn("b1"))
    listed = [move.to_json() for move in position.legal_moves() if move.source is None]
    assert sorted(" ".join(move["take"]) for move in listed) == sorted(takes)


def test_overlay_lands_on_face_up_cards_only():
    shift = take("a2 b2 c2", "a1", "b2")
    assert after("65:6R1G6B/x6Y..,overlay=yes", turn("a1"), shift).outcome == "solved"
    refuses(after("65:6R1G6B/x6Y..", turn("a1")), shift)
    covered = after("65:6Rx1G6B/x6Y..,overlay=yes", turn("a1"))
    check_moves(covered, turn("b2"))
    refuses(covered, shift)


def test_the_solitaire_is_solved_when_the_board_is_empty():
    turned = after("65:x3Rx3Gx3B", turn("a1"), turn("b1"), turn("c1"))
    assert turned.outcome == "playing"
    assert after(turned, take("a1 b1 c1")).winners == (0,)


@pytest.mark.parametrize("options", [{}, {"overlay": "yes"}])
def test_under_optional_removal_a_known_deal_is_as_solvable_as_the_open_one(options):
    verdicts = set()
    grids = ["3R3G./..3B", "1R2G7B/3Y7R7G", "1R2G./7B7R3Y/7G..", "1R8R5G/2B6Y4R", "6R1G6B/6Y..", "1R2R3R4G5B"]
    for grid in grids:
        opened = parse_code(f"65:{grid}", options)
        closed = parse_code(f"65:{grid}", {**options, "face": "down", "removal": "optional"})
        assert len(closed.down) == len(opened.grid.cards())
        verdicts.add((can_be_won(opened, set()), can_be_won(closed, set())))
    assert verdicts == {(True, True), (False, False)}


# Game 65 for several


def test_players_take_one_turn_each():
    positions = [parse_code("65:x1Rx5Gx7Bx2Yx8R,players=3")]
    for cell in "a1", "b1", "c1", "d1":
        positions.append(after(positions[-1], turn(cell)))
    assert [position.turn for position in positions] == [0, 1, 2, 0, 1]


def test_a_player_keeps_what_they_remove_and_gets_no_extra_turn():
    position = after("65:3R3G./x8Yx1Rx3B,players=2,turn=2", turn("c1"))
    check_moves(position, LEAVE, take("a2 b2 c2", "c1", "c2"))
    refuses(position, turn("a1"))
    shifted, left = after(position, take("a2 b2 c2", "c1", "c2")), after(position, LEAVE)
    assert (shifted.turn, shifted.scores, names(shifted.taken[1])) == (0, (0, 3), "3B 3G 3R")
    assert (left.turn, left.scores) == (0, (0, 0))
    refuses(left, take("a2 b2 c2", "c1", "c2"))


def test_forced_removal_binds_several_players_too():
    position = after("65:3R3Gx3Bx8Y,players=2", turn("c1"))
    check_moves(position, take("a1 b1 c1"))
    refuses(position, LEAVE)


def test_a_cluster_left_standing_goes_to_the_next_player_who_still_turns_a_card():
    position = after("65:3R3Gx3Bx8Y,players=2,removal=optional", turn("c1"), LEAVE, take("a1 b1 c1"))
    assert (position.turn, position.scores) == (1, (0, 3))
    check_moves(position, turn("d1"))


def test_within_a_turn_only_a_cluster_with_the_turned_card_goes():
    position = after("65:3R3G3B/.../5Y7Yx1Y/x8B..,players=2,removal=optional", turn("c2"))
    refuses(position, take("a4 b4 c4"))


def test_the_game_ends_with_the_turn_of_the_last_face_down_card():
    position = after("65:5Y7Y1Y/.../3R3Gx3B,players=2,removal=optional", turn("c1"))
    assert (position.outcome, position.winners) == ("playing", ())
    ended = after(position, take("a1 b1 c1"))
    assert (ended.outcome, ended.winners) == ("over", (0,))
    refuses(ended, take("a3 b3 c3"))


@pytest.mark.parametrize(
    ("piles", "winners"),
    [
        ("players=2,taken=8R8G8B,taken2=1R1G1B1Y", (1,)),
        ("players=2,taken=8R8G8B,taken2=1R1G1B", ()),
        ("players=3,taken=8R8G8B,taken3=1R1G1B", (0, 2)),
    ],
)
def test_most_cards_wins(piles, winners):
    ended = after(f"65:x5Y,{piles}", turn("a1"))
    assert (ended.outcome, ended.winners) == ("over", winners)


def test_overlay_is_for_solitaires():
    with pytest.raises(PositionError, match="one player"):
        deal(65, 1, players="2", overlay="yes")


# Game 52. On one rank the homes are: red a1 h1, yellow b1 g1, green c1 f1, blue d1 e1.

RANK = "52:x10G.x10B.x10R.x10Y.,stock=1Y1B1R1G"
# Both homes of 1Y are occupied.
BLOCKED = "52:x10R10Y..x10G.x10B1R,stock=1Y1B1G"


def test_a_placed_card_must_lift_a_face_down_neighbour():
    start = parse_code(RANK)
    check_moves(start, place("1Y", "b1", "a1"), place("1Y", "b1", "c1"))
    for move in place("1Y", "b1"), place("1Y", "b1", "e1"), place("1Y", "g1"), place("1B", "d1", "c1"):
        refuses(start, move)


def test_the_lifted_card_is_turned_and_goes_to_an_empty_home():
    lifted = after(RANK, place("1Y", "b1", "a1"))
    check_moves(lifted, land("f1"))
    refuses(lifted, land(None))
    refuses(lifted, place("1B", "d1", "c1"))
    assert after(lifted, land("f1")).grid.code == ".1Y...10G.."


def test_lifts_go_up_and_down_but_not_diagonally():
    position = deal(52, 1, size="8x3", face="down")
    position = replace(position, stock=tuple(sorted(position.stock, key=lambda card: str(card) != "2G")))
    moves = [move.to_json() for move in position.legal_moves()]
    assert {(move["to"], move["turn"]) for move in moves} == {("c2", c) for c in ("c1", "b2", "d2", "c3")}


def test_a_card_lifted_from_its_home_may_stay_there():
    lifted = after("52:x10R.x10B.x10G.x10Y.,stock=1Y1B1R1G", place("1Y", "b1", "a1"))
    check_moves(lifted, land("a1"), land("h1"))
    assert after(lifted, land("a1")).grid.code == "10R1Y......"


def test_a_face_up_card_is_never_lifted():
    check_moves(parse_code("52:10R.10G.x10Y.x10B.,stock=1Y1B1R1G"), place("1Y", "b1"))


def test_a_card_with_no_empty_home_goes_to_the_hand():
    start = parse_code(BLOCKED)
    check_moves(start, place("1Y", None))
    assert names(after(start, place("1Y", None)).hands[0]) == "1Y"
    lifted = after("52:x10G.x10R.x10B.x10Y1R,stock=1Y1B1G", place("1Y", "b1", "c1"))
    check_moves(lifted, land(None))
    assert after(lifted, land(None)).code == "52:x10G1Y..x10B.x10Y1R,stock=1B1G,hand=10R,face=down"


def test_the_hand_comes_before_the_stock():
    position = parse_code("52:.1Y..x10B.x10Y1R,stock=1B1G,hand=10R10G")
    check_moves(
        position, place("10R", "a1"), place("10G", "c1"), place("10G", "f1", "e1"), place("10G", "f1", "g1")
    )
    refuses(position, place("1B", "d1", "e1"))


def test_a_lifted_card_lifts_only_under_chain():
    refuses(after(RANK, place("1Y", "b1", "a1")), land("f1", "e1"))
    chained = after(f"{RANK},chain=yes,players=2", place("1Y", "b1", "a1"))
    check_moves(chained, land("f1", "e1"), land("f1", "g1"))
    further = after(chained, land("f1", "e1"))
    check_moves(further, land("a1"), land("h1", "g1"))
    assert (further.turn, after(further, land("a1")).turn) == (0, 1)


def test_a_whole_turn_is_its_parts():
    whole = {"card": "1Y", "to": "b1", "lift": "a1", "lift_to": "f1"}
    assert after(RANK, whole) == after(RANK, place("1Y", "b1", "a1"), land("f1"))


def test_other_suits_move_the_homes():
    check_moves(parse_code(f"{RANK},suits=RRYYGGBB"), place("1Y", "d1", "c1"), place("1Y", "d1", "e1"))


@pytest.mark.parametrize("options", [{"face": "down"}, {"face": "stock"}, {"players": "2"}])
def test_suits_that_leave_a_card_without_a_light_home_are_refused(options):
    with pytest.raises(PositionError, match="one dark home and one light"):
        deal(52, 1, suits="RYGBRYGB", **options)


@pytest.mark.parametrize(
    "code",
    [
        "52:x10Y1Yx10G.x10R.x10B.,stock=1R1G1B,turned=b1",
        "52:10Y1Y10G.10R.10B.,stock=1R1G1B,face=stock,turned=c1",
    ],
)
def test_a_card_that_cannot_have_been_lifted_is_refused(code):
    with pytest.raises(PositionError, match="cannot have been lifted"):
        parse_code(code)


def test_an_unknown_stock_does_not_end_the_game():
    position = parse_code("52:xx.xx.xx.xx.,stock=xxxxxxxx")
    assert position.outcome == "playing"
    with pytest.raises(IllegalMoveError, match="not known"):
        after(position, place("1Y", "b1", "a1"))


def test_alone_play_goes_on_after_the_stock_is_out():
    position = parse_code("52:.1Y1G1B10B10G10Y1R,stock=,hand=10R,face=down")
    assert position.outcome == "playing"
    assert after(position, place("10R", "a1")).outcome == "solved"


def test_alone_the_score_is_the_cards_at_home_face_down_or_not():
    lost = parse_code("52:x10Y1Y1G1B10B10Gx10R1R,stock=")
    assert (lost.outcome, lost.scores) == ("lost", (6,))
    assert parse_code("52:x10R1Y1G1B10B10Gx10Y1R,stock=").outcome == "solved"


def test_each_player_has_a_hand_and_one_turn():
    position = after(f"{BLOCKED},players=3", place("1Y", None))
    assert (position.turn, list(map(names, position.hands))) == (1, ["1Y", "", ""])
    lifted = after(position, place("1B", "d1", "e1"))
    assert (lifted.turn, after(lifted, land("c1")).turn) == (1, 2)


def test_a_player_plays_only_from_their_own_hand():
    code = "52:.1Y1G1B10B10G.1R,stock=10Y,hand2=10R,players=2"
    check_moves(parse_code(code), place("10Y", "g1"))
    check_moves(parse_code(f"{code},turn=2"), place("10R", "a1"))


def test_among_several_the_game_ends_with_the_turn_that_empties_the_stock():
    lifted = after("52:.1Y1G1B10B10Gx10Y.,stock=1R,hand2=10R,players=2", place("1R", "h1", "g1"))
    assert (lifted.outcome, lifted.winners) == ("playing", ())
    ended = after(lifted, land("g1"))
    assert (ended.outcome, ended.winners) == ("over", (0,))
    refuses(ended, place("10R", "a1"))


ENDED = "52:3R3Y3G.30B30G30Y./2R2Y2G2B20B20G20Y20R/1R1Y1G1B..10Y10R,stock=,players=3"


@pytest.mark.parametrize(
    ("scoring", "scores", "winners"),
    [("count", (2, 1, 1), (1, 2)), ("values", (2, 3, 3), (0,)), ("values-with-zeros", (20, 3, 30), (0, 1))],
)
def test_whoever_holds_the_most_loses(scoring, scores, winners):
    ended = parse_code(f"{ENDED},hand=10B10G,hand2=3B,hand3=30R,scoring={scoring}")
    assert (ended.outcome, ended.scores, ended.winners) == ("over", scores, winners)


def test_equal_hands_are_a_draw():
    ended = parse_code("52:.1Y1G1B10B10G.1R,stock=,hand=10Y,hand2=10R,players=2")
    assert (ended.outcome, ended.winners) == ("over", ())


def test_players_see_the_hands_and_only_the_card_being_drawn():
    assert parse_code(RANK).view().code == "52:xx.xx.xx.xx.,stock=1Yxxxxxx,face=down"
    assert after(RANK, place("1Y", "b1", "a1")).view().stock == (None,) * 3
    seen = parse_code("52:.1Y..x10B.x10Y1R,stock=1B1G,hand=10R,hand2=10G,players=2").view()
    assert (seen.stock, list(map(names, seen.hands))) == ((None, None), ["10R", "10G"])


def test_with_the_stock_unseen_only_astray_cards_are_lifted():
    position = parse_code("52:10Y.10G.10R.10B.,stock=1Y1R1G1B,face=stock")
    check_moves(position, place("1Y", "b1", "a1"))
    assert position.view().code == "52:10Y.10G.10R.10B.,stock=1Yxxxxxx,face=stock"


@pytest.mark.parametrize("chain", ["no", "yes"])
def test_with_the_stock_unseen_the_game_is_the_open_one(chain):
    opened, blind = (deal(52, 2, size="8x3", chain=chain, face=face) for face in ("up", "stock"))
    while moves := list(opened.legal_moves()):
        opened, blind = opened.play(moves[-1]), blind.play(moves[-1])
        assert (blind.grid, blind.hands, blind.stock) == (opened.grid, (opened.hand,), opened.stock)
        assert (blind.outcome, blind.scores) == (opened.outcome, opened.scores)


def test_game_65_tells_a_move_in_words_that_can_be_followed_with_real_cards():
    start = parse_code("65:3R3G./..x3B,face=down,players=2")
    [first] = start.legal_moves()
    assert start.instructions(first) == "turn the card on c1"
    turned = start.play(first)
    assert sorted(map(turned.instructions, turned.legal_moves())) == [
        "leave 3B on c1",
        "move 3B from c1 to c2, then take a2 b2 c2 (three 3s): 3R 3G 3B",
    ]
