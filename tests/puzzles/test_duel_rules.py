"""The rules of games 1, 4, 18 and 48. Every expected value is worked out from the rule book."""

from dataclasses import replace
from itertools import product

import pytest

from generators.deals import deal
from puzzles.board import CELL_NAMES, parse_cell
from puzzles.errors import IllegalMoveError, OptionError, PositionError
from puzzles.notation import parse_code

PASS = {"from": None, "to": None}
RESIGN = {"resign": True}
SOUTH, NORTH, NOBODY = (0,), (1,), ()
KINGS = {1: "a1=sx1R h8=nx1B", 4: "a1=sx1R h8=nx10B", 18: "a1=sx1B h8=nx10B", 48: ""}
# Cells of each suit in games 1 and 4, with room around them.
CELL_OF_SUIT = {"R": "d6", "Y": "c6", "G": "c3", "B": "d3"}


def table(game, cards, kings=None, /, **options):
    """A position from words such as "d4=s8R". The kings stand in two corners unless they are given."""
    placed = dict(word.split("=") for word in f"{KINGS[game] if kings is None else kings} {cards}".split())
    rows = ("".join(placed.get(f"{file}{rank}", ".") for file in "abcdefgh") for rank in range(8, 0, -1))
    return parse_code(f"{game}:{'/'.join(rows)}", options)


def step(position, move):
    return position.parse_move({"from": move[:2], "to": move[2:]} if isinstance(move, str) else move)


def after(position, *moves):
    for move in moves:
        position = position.play(step(position, move))
    return position


def allows(position, move):
    """Whether the move is legal, on which the list of moves and `play` must agree."""
    listed = step(position, move) in position.legal_moves()
    if listed:
        after(position, move)
    else:
        with pytest.raises(IllegalMoveError):
            after(position, move)
    return listed


def targets(position, source):
    return {CELL_NAMES[move.target] for move in position.legal_moves() if move.source == parse_cell(source)}


def cells(names):
    return set(names.split())


def face_up(position):
    """The board without its kings, in the words that `table` reads."""
    stacks = position.stacks.items()
    return {f"{CELL_NAMES[cell]}={'+'.join(map(str, stack))}" for cell, stack in stacks if not stack[0].down}


def captures(game, card, enemy, suit, **options):
    target = CELL_OF_SUIT[suit]
    source = f"{target[0]}{int(target[1]) - 1}"
    return allows(table(game, f"{source}=s{card} {target}=n{enemy}", **options), source + target)


def suits_where(game, card, enemy, **options):
    return "".join(suit for suit in "RYGB" if captures(game, card, enemy, suit, **options))


# Games 1 and 4


@pytest.mark.parametrize(
    ("card", "enemy", "suits"),
    [
        *(("8R", f"{value}R", "RYGB") for value in range(2, 8)),
        *(("8R", f"8{suit}", "RYGB") for suit in "YGB"),
        *(("8R", enemy, "R") for enemy in ("2Y", "5G", "7B")),
        ("2Y", "8R", "Y"),
        ("2R", "8R", ""),
    ],
)
def test_on_which_cells_one_card_beats_another(card, enemy, suits):
    assert suits_where(1, card, enemy) == suits


@pytest.mark.parametrize(
    ("equal", "twin", "other_suit"), [("any", "RYGB", "RYGB"), ("identical", "RYGB", "R"), ("none", "", "R")]
)
def test_equal_values(equal, twin, other_suit):
    assert suits_where(4, "3R", "30R", equal=equal, kings="capture") == twin
    assert suits_where(4, "3R", "30G", equal=equal, kings="capture") == other_suit
    assert suits_where(4, "3R", "20R", equal=equal, kings="capture") == "RYGB"


def test_the_zero_adds_no_value():
    assert suits_where(4, "3R", "40R") == ""
    assert suits_where(4, "4R", "30R") == "RYGB"


def test_only_game_4_needs_capturing_kings_for_equal_none():
    assert suits_where(1, "8R", "8G", equal="none") == "R"
    with pytest.raises(PositionError, match="kings=capture"):
        deal(4, 0, equal="none")


def test_the_suits_cross_over_at_the_middle_line():
    for rank, layout in ((4, "RYGBBGYR"), (5, "BGYRRYGB")):
        for (file, suit), mover in product(zip("abcdefgh", layout, strict=True), "RYGB"):
            source, target, enemy = f"{file}{rank - 1}", f"{file}{rank}", "G" if mover == "R" else "R"
            position = table(1, f"{source}=s2{mover} {target}=n7{enemy}")
            assert allows(position, source + target) == (mover == suit)


@pytest.mark.parametrize("suits", ["BBBYBBBB", "B" * 19 + "Y" + "B" * 44])
def test_another_layout_of_suits(suits):
    assert targets(table(1, "d5=s2Y d6=n8R e6=n7R c6=n6R", suits=suits), "d5") & cells("c6 d6 e6") == {"d6"}


@pytest.mark.parametrize("game", [1, 4, 18])
def test_a_card_steps_one_cell_and_not_onto_its_own_side(game):
    position = table(game, "d4=s4R e5=s2R")
    assert targets(position, "d4") == cells("c3 d3 e3 c4 e4 c5 d5")
    assert targets(position, "a1") == cells("a2 b2 b1")
    assert not allows(position, "d4d6")


@pytest.mark.parametrize("game", [1, 4, 18])
def test_range_any_slides_and_does_not_jump(game):
    position = table(game, "b1=s2R b4=s3G e1=n4R", range="any")
    assert targets(position, "b1") == cells("b2 b3 c1 d1 a2 c2 d3 e4 f5 g6 h7")
    assert targets(position, "a1") == cells("a2 a3 a4 a5 a6 a7 a8 b2 c3 d4 e5 f6 g7")


def test_range_any_captures_only_the_first_card_in_its_way():
    position = table(1, "b1=s8R b5=n2R b7=n4R", range="any")
    assert allows(position, "b1b5")
    assert not allows(position, "b1b7")


def test_a_capture_removes_the_enemy_and_is_optional():
    position = table(1, "d4=s7R d5=n2R")
    assert face_up(after(position, "d4d5")) == {"d5=s7R"}
    assert face_up(after(position, "d4d3")) == {"d3=s7R", "d5=n2R"}


def test_the_sides_move_in_turn():
    position = table(1, "d4=s7R f6=n2R")
    assert not allows(position, "f6f5")
    assert allows(after(position, "d4d3"), "f6f5")
    assert not allows(after(position, "d4d3"), "d3d2")


@pytest.mark.parametrize("game", [1, 4, 18])
def test_any_card_that_takes_the_king_wins(game):
    won = after(table(game, "g7=s1G"), "g7h8")
    assert (won.outcome, won.winners) == ("over", SOUTH)
    assert not allows(won, "h8h7")
    assert after(table(game, "b2=n2G", turn="2"), "b2a1").winners == NORTH


@pytest.mark.parametrize("game", [1, 4])
@pytest.mark.parametrize(("kings", "may"), [("peaceful", False), ("capture", True)])
def test_a_king_captures_nothing_or_anything(game, kings, may):
    position = table(game, "c5=n4G", "d4=sx1R e5=nx1B", kings=kings)
    assert [allows(position, "d4c5"), allows(position, "d4e5")] == [may, may]
    if may:
        assert after(position, "d4e5").winners == SOUTH


DECOYS = "a1=sx1R b1=sx1G h8=nx1B g8=nx1Y"


def test_only_the_true_king_counts_under_decoys_yes():
    position = table(1, "g7=s2Y", DECOYS, decoys="yes")
    assert after(position, "g7h8").winners == SOUTH
    assert after(position, "g7g8").outcome == "playing"
    assert after(position, "g7g8", "h8h7", "g8h7").winners == SOUTH


def test_both_face_down_cards_must_fall_under_decoys_both():
    position = table(1, "g7=s2Y", DECOYS, decoys="both")
    captures = [move for move in position.legal_moves() if move.target in position.cells_of(1)]
    assert captures
    for move in captures:
        assert position.describe(move).endswith("captures one of the two kings")
        after = position.play(move)
        assert (after.outcome, len(after.face_down(1))) == ("playing", 1)
    last = table(1, "g7=s2Y a1=sx1R h8=nx1Y", decoys="both")
    assert last.play(last.parse_move({"from": "g7", "to": "h8"})).winners == (0,)


def test_either_face_down_card_counts_under_decoys_either():
    position = table(1, "g7=s2Y", DECOYS, decoys="either")
    assert after(position, "g7h8").winners == after(position, "g7g8").winners == SOUTH


def test_a_decoy_has_no_suit_or_value():
    assert not allows(table(1, "b2=n2R", DECOYS, decoys="yes", suits="GGGGGGGG"), "b1b2")


def test_the_seed_hides_the_king_among_its_two_cells():
    starts = [deal(1, seed, decoys="yes") for seed in range(24)]
    assert len({start.code for start in starts}) == 4
    assert len({start.view().code for start in starts}) == 1
    assert starts[0].view().code.count("xx") == 4


# Passes and the endings without a result

BOXED_IN = "a2=n2R b2=n4R b1=n3B"


@pytest.mark.parametrize("game", [1, 4, 18])
def test_only_a_player_with_no_move_passes(game):
    position = table(game, BOXED_IN)
    assert [move.to_json() for move in position.legal_moves()] == [PASS]
    passed = after(position, PASS)
    assert (passed.board, passed.turn) == (position.board, 1)
    assert not allows(passed, PASS)


def test_a_pass_in_game_48():
    position = table(48, "a1=s1R c2=n20R", suits="GGGGGGGG")
    assert [move.to_json() for move in position.legal_moves()] == [PASS]


@pytest.mark.parametrize("game", [1, 4, 18])
def test_the_third_occurrence_of_a_position_is_a_draw(game):
    there_and_back = ["a1a2", "h8h7", "a2a1", "h7h8"]
    nearly = after(table(game, ""), *there_and_back, *there_and_back[:3])
    assert nearly.outcome == "playing"
    drawn = after(nearly, "h7h8")
    assert (drawn.outcome, drawn.winners) == ("over", NOBODY)
    assert after(parse_code(nearly.code), "h7h8").outcome == "playing"  # a code has no history


def test_a_repetition_needs_the_same_side_to_move():
    triangle = [
        "a1a2",
        "h8h7",
        "a2b1",
        "h7h8",
        "b1a1",
        "h8h7",
        "a1a2",
        "h7h8",
        "a2b1",
        "h8h7",
        "b1a1",
        "h7h8",
    ]
    assert after(table(1, ""), *triangle).outcome == "playing"


def test_repetition_does_not_tell_a_king_from_its_decoy():
    swap = ["a1a2", "h8h7", "b1a1", "h7h8", "a2b2", "h8h7", "b2b1", "h7h8"]
    assert after(table(1, "", DECOYS, decoys="yes"), *swap, *swap).outcome == "over"


@pytest.mark.parametrize("game", [1, 4, 18])
def test_the_hundredth_quiet_turn_is_a_draw_even_if_it_is_a_pass(game):
    assert after(table(game, "", quiet="98"), "a1a2").outcome == "playing"
    for drawn in (
        after(table(game, "", quiet="98"), "a1a2", "h8h7"),
        after(table(game, BOXED_IN, quiet="99"), PASS),
    ):
        assert (drawn.outcome, drawn.winners) == ("over", NOBODY)


@pytest.mark.parametrize(
    ("game", "cards", "move", "options"),
    [
        (1, "d4=s7R d5=n2R", "d4d5", {}),
        (18, "d4=s3R c5=n30G e5=n30B", "d4d5", {}),
        (48, "a1=s1R a3=n20R h8=n30R", "a1a3", {}),
        (48, "a1=s1R a3=s2R h8=n30R", "a1a3", {"own": "yes"}),
    ],
)
def test_a_card_removed_or_covered_restarts_the_count(game, cards, move, options):
    position = after(table(game, cards, quiet="99", **options), move)
    assert (position.quiet, position.outcome) == (0, "playing")


def test_a_stalled_game_48_is_counted():
    cards = "a1=s1R+n40G h5=n20R"
    there_and_back = ["a1a2", "h5h6", "a2a1", "h6h5"]
    assert after(table(48, cards), *there_and_back * 2).winners == SOUTH
    assert after(table(48, cards, quiet="99"), "a1a2").winners == SOUTH
    assert after(table(48, cards, quiet="99", giveaway="yes"), "a1a2").winners == NORTH


# Game 18


@pytest.mark.parametrize(
    ("others", "left"),
    [
        ("c5=n10R e5=n40R", ""),
        ("c5=n30G e5=s3B", "e5=s3B"),
        ("c6=n20G e4=n40B", ""),
        ("d6=n20G d7=n10Y", ""),
        ("c5=n10R e5=n40R f5=n20R c6=n30G e4=n30B", ""),
        ("c5=s1R e5=s4R", "c5=s1R e5=s4R"),
        ("c5=n40G e5=n40B", "c5=n40G e5=n40B"),
        ("c5=n10R f5=n40R", "c5=n10R f5=n40R"),
        ("c5=n10R e5=n40R f5=n20G", "f5=n20G"),
        ("f2=n20G g2=s2Y h2=n20B", "f2=n20G g2=s2Y h2=n20B"),
        ("c5=n10R e5=n40R e6=n40G e7=s4B", "e6=n40G e7=s4B"),
    ],
)
def test_enemies_leave_the_lines_through_the_moved_card(others, left):
    assert face_up(after(table(18, f"d4=s3R {others}"), "d4d5")) == cells(f"d5=s3R {left}")


def test_a_king_is_in_no_line():
    assert len(after(table(18, "d4=s3B c5=n20B", "a1=sx1B e5=nx10B"), "d4d5").stacks) == 4
    assert len(after(table(18, "c5=n20B e5=n30B", "d4=sx1B h8=nx10B"), "d4d5").stacks) == 4


def test_a_king_steps_on_nothing():
    position = table(18, "c5=n20B b5=n30B a5=n40B", "d4=sx1B e5=nx10B", overlay="both")
    assert targets(position, "d4") == cells("c3 d3 e3 c4 e4 d5")


OVERLAY = "d4=s3R c5=n10R d5=n20G e5=s4R"


@pytest.mark.parametrize(
    ("overlay", "left"),
    [("covered", "c5=n10R d5=s3R e5=s4R"), ("both", "d5=s3R e5=s4R"), ("line", "d5=s3R+n20G e5=s4R")],
)
def test_overlay(overlay, left):
    assert face_up(after(table(18, OVERLAY, overlay=overlay), "d4d5")) == cells(left)
    assert not allows(table(18, OVERLAY), "d4d5")
    # There is no line, or the only enemy in it is out of sight.
    assert not allows(table(18, "d4=s3R d5=n20R", overlay=overlay), "d4d5")
    assert not allows(table(18, "d4=s3R c5=s1R d5=n20R e5=s4R", overlay=overlay), "d4d5")
    # A step to an empty cell works as ever.
    assert face_up(after(table(18, "d4=s3R c5=n10R e5=n20R", overlay=overlay), "d4d5")) == {"d5=s3R"}


def test_a_covered_card_is_free_once_the_top_card_leaves():
    covered = after(table(18, OVERLAY, overlay="line"), "d4d5")
    assert not allows(covered, "d5d6")
    assert allows(after(covered, "h8h7", "d5d4"), "d5d6")


def test_only_a_lone_card_can_be_covered():
    assert not allows(table(18, "d4=s3R c5=n10R d5=n20G+s1Y e5=s4R", overlay="line"), "d4d5")


def test_a_line_removes_only_the_top_of_a_stack():
    position = table(18, "d4=s3R c5=n10R+s1Y e5=s4R+n20G", overlay="line")
    assert face_up(after(position, "d4d5")) == cells("c5=s1Y d5=s3R e5=s4R+n20G")


# Game 48


@pytest.mark.parametrize(("enemy", "files"), [("10B", "abcd"), ("30R", "abcd"), ("20Y", "a")])
def test_on_which_files_a_red_one_lands(enemy, files):
    landed = (f for f in "abcd" if allows(table(48, f"{f}1=s1R {f}6=n{enemy} h8=n40R"), f"{f}1{f}6"))
    assert "".join(landed) == files


def test_a_card_stops_on_empty_cells_of_its_suit_and_does_not_jump():
    position = table(48, "a1=s1R a4=s2G f8=n20R")
    assert targets(position, "a1") == cells("a2 a3 h1 h8")
    assert targets(table(48, "a1=s1R f8=n20R", suits="GGRGGGGG"), "a1") == cells("c1 c3")


def test_a_stack_moves_and_is_owned_by_its_top_card():
    position = after(table(48, "a1=s1R+n40G a5=n10B+s2Y e5=n10Y h1=s3Y"), "a1a5")
    assert face_up(position) == cells("a5=s1R+n40G+n10B+s2Y e5=n10Y h1=s3Y")
    assert position.scores == (2, 0)
    assert not allows(position, "a5d5")
    assert after(position, "e5a5").scores == (0, 2)


@pytest.mark.parametrize(
    ("cards", "outcome"),
    [
        ("a1=s1R c8=n20G", "over"),
        ("a1=s1R+n30G c8=n20G+s4R", "over"),
        ("a1=s1R c8=n20R", "playing"),
        ("a1=s1R c8=n10G", "playing"),
        ("a1=s1R h7=n20G", "playing"),
        ("f1=s1R c8=n20G", "playing"),
    ],
)
def test_game_48_ends_when_no_top_card_could_land_on_an_enemy(cards, outcome):
    assert table(48, cards).outcome == outcome


@pytest.mark.parametrize(
    ("cards", "options", "scores", "winners"),
    [
        ("a1=s1R+n10Y+n10B c8=n20G+s4R+n40B", {}, (2, 1), SOUTH),
        ("a1=s1R+n10Y c8=n20G+s4R", {}, (1, 1), NOBODY),
        ("a1=s1R+n10Y+n10B c8=n20G+s4R+n40B", {"own": "yes"}, (3, 10), NORTH),
        ("a1=s1R+n10Y+n10B c8=n20G+s4R+n40B", {"giveaway": "yes"}, (2, 1), NORTH),
        ("a1=s1R+n10Y+n10B c8=n20G+s4R+n40B", {"giveaway": "yes", "own": "yes"}, (3, 10), SOUTH),
        ("a1=s1R+n10Y", {}, (1, 0), SOUTH),
        ("a1=s1R+n10Y", {"giveaway": "yes"}, (1, 0), NORTH),
        ("a1=n10R+s1Y", {"giveaway": "yes"}, (0, 1), SOUTH),
    ],
)
def test_the_count_of_game_48(cards, options, scores, winners):
    position = table(48, cards, **options)
    assert (position.outcome, position.scores, position.winners) == ("over", scores, winners)


def test_own_yes_lands_on_its_own_side_as_on_an_enemy():
    cards = "b1=s1R b3=s1G d1=s2Y f8=n20R"
    assert not allows(table(48, cards), "b1b3")
    assert not allows(table(48, cards, own="yes"), "b1d1")
    assert "b3=s1R+s1G" in face_up(after(table(48, cards, own="yes"), "b1b3"))


def test_giveaway_compels_a_landing_on_an_enemy():
    cards = "a1=s1R a5=n20R c1=s1G"
    assert allows(table(48, cards), "c1c2")
    position = table(48, cards, giveaway="yes", own="yes")
    assert [allows(position, move) for move in ("a1a5", "c1c2", "a1c1", PASS)] == [True, False, False, False]
    assert allows(table(48, "a1=s1R h5=n20R", giveaway="yes"), "a1a2")


@pytest.mark.parametrize("giveaway", ["no", "yes"])
def test_the_player_who_resigns_game_48_loses(giveaway):
    for turn, winners in ("1", NORTH), ("2", SOUTH):
        resigned = after(table(48, "a1=s1R+n40G a5=n20R", giveaway=giveaway, turn=turn), RESIGN)
        assert (resigned.outcome, resigned.winners) == ("over", winners)
        assert parse_code(resigned.code).winners == winners
        assert not allows(resigned, RESIGN)


@pytest.mark.parametrize("game", [1, 4, 18])
def test_only_game_48_has_resigning(game):
    assert not allows(table(game, ""), RESIGN)


# Start positions

# They are part of the rules: a failure here is never mended by changing this table.
STARTS = {
    "1": (
        "n4Gn3Bn4Rn3Yn1Yn2Rnx1Bn2G/n8Gn7Bn8Rn7Yn5Yn6Rn5Bn6G",
        "s6Ys5Rs6Bs5Gs7Gs8Bs7Rs8Y/s2Ysx1Rs2Bs1Gs3Gs4Bs3Rs4Y",
    ),
    "1 decoys=yes": (
        "n4Gn3Bn4Rn3Ynx1Bn2Rnx1Yn2G/n8Gn7Bn8Rn7Yn5Yn6Rn5Bn6G",
        "s6Ys5Rs6Bs5Gs7Gs8Bs7Rs8Y/s2Ysx1Rs2Bsx1Gs3Gs4Bs3Rs4Y",
    ),
    "1 range=any": (
        "n3Bn4Gn7Yn6Rn4Rn1Yn2Gnx1B/n5Bn8Gn3Yn8Rn2Rn5Yn6Gn7B",
        "s7Rs2Ys1Gs2Bs4Bs7Gs4Ys5R/sx1Rs6Ys3Gs6Bs8Bs5Gs8Ys3R",
    ),
    "1 range=any decoys=yes": (
        "n5Bn4Gnx1Bn6Rn4Rn7Yn2Gnx1Y/n3Bn8Gn5Yn8Rn2Rn3Yn6Gn7B",
        "s7Rs2Ys3Gs2Bs4Bs7Gs4Ys3R/sx1Rs6Ysx1Gs6Bs8Bs5Gs8Ys5R",
    ),
    "1 deck=2": (
        "n30Gn30Bn40Rn40Yn20Yn20Rnx10Bn10G/n70Gn70Bn80Rn80Yn60Yn60Rn50Bn50G",
        "s50Ys50Rs60Bs60Gs80Gs80Bs70Rs70Y/s10Ysx10Rs20Bs20Gs40Gs40Bs30Rs30Y",
    ),
    "1 deck=2 decoys=yes": (
        "n30Gn30Bn40Rn40Yn20Yn20Rnx10Gnx10B/n70Gn70Bn80Rn80Yn60Yn60Rn50Bn50G",
        "s50Ys50Rs60Bs60Gs80Gs80Bs70Rs70Y/sx10Ysx10Rs20Bs20Gs40Gs40Bs30Rs30Y",
    ),
    "1 deck=2 range=any": (
        "n30Bn30Gn40Yn60Rn40Rn60Yn10Gnx10B/n50Bn70Gn20Yn80Rn20Rn80Yn50Gn70B",
        "s70Rs10Ys80Gs20Bs40Bs20Gs30Ys50R/sx10Rs50Ys40Gs60Bs80Bs60Gs70Ys30R",
    ),
    "1 deck=2 range=any decoys=yes": (
        "nx10Gn50Gn40Yn60Rn20Rn20Ynx10Bn50B/n70Bn30Gn80Yn80Rn40Rn60Yn70Gn30B",
        "s50Rs50Ys60Gs40Bs80Bs20Gs70Ys70R/sx10Rs30Ys80Gs20Bs60Bs40Gsx10Ys30R",
    ),
    "4": (
        "n20Gn20Bn20Rn20Yn10Yn10Rnx10Bn10G/n40Gn40Bn40Rn40Yn30Yn30Rn30Bn30G",
        "s3Ys3Rs3Bs3Gs4Gs4Bs4Rs4Y/s1Ysx1Rs1Bs1Gs2Gs2Bs2Rs2Y",
    ),
    "4 range=any": (
        "n20Bn20Gn40Yn30Rn20Rn10Yn10Gnx10B/n30Bn40Gn20Yn40Rn10Rn30Yn30Gn40B",
        "s4Rs1Ys1Gs1Bs2Bs4Gs2Ys3R/sx1Rs3Ys2Gs3Bs4Bs3Gs4Ys2R",
    ),
    "18": (
        "n20Yn20Rn20Bn20Gn10Gnx10Bn10Rn10Y/n40Yn40Rn40Bn40Gn30Gn30Bn30Rn30Y",
        "s3Ys3Rs3Bs3Gs4Gs4Bs4Rs4Y/s1Ys1Rsx1Bs1Gs2Gs2Bs2Rs2Y",
    ),
    "18 groups=yes": (
        "n3Yn4Rn3Bn4Gn2Gnx1Bn2Rn1Y/n7Yn8Rn7Bn8Gn6Gn5Bn6Rn5Y",
        "s6Ys5Rs6Bs5Gs7Gs8Bs7Rs8Y/s2Ysx1Rs2Bs1Gs3Gs4Bs3Rs4Y",
    ),
    "18 groups=yes deck=2": (
        "n40Yn40Rn30Bn30Gn10Gnx10Bn20Rn20Y/n80Yn80Rn70Bn70Gn50Gn50Bn60Rn60Y",
        "s50Ys50Rs60Bs60Gs80Gs80Bs70Rs70Y/s10Ysx10Rs20Bs20Gs40Gs40Bs30Rs30Y",
    ),
    "18 range=any": (
        "n30Bn20Gnx10Bn30Rn20Yn20Bn30Yn20R/n30Gn40Rn10Yn40Bn40Gn10Rn40Yn10G",
        "s1Gs4Ys1Rs4Gs4Bs1Ys4Rs3G/s2Rs3Ys2Bs2Ys3Rsx1Bs2Gs3B",
    ),
    "18 groups=yes range=any": (
        "n2Gn2Rn3Bnx1Bn8Rn7Yn5Yn6G/n1Yn5Bn6Rn8Gn7Bn3Yn4Rn4G",
        "s3Gs3Rs4Ys8Bs7Gs5Rs6Bs2Y/s5Gs6Ys8Ys7Rs2Bs4Bsx1Rs1G",
    ),
    "18 groups=yes deck=2 range=any": (
        "n30Gn80Yn40Rnx10Bn20Rn50Bn10Gn60Y/n50Gn80Rn20Yn70Bn70Gn40Yn60Rn30B",
        "s40Bs50Rs30Ys80Gs80Bs10Ys70Rs60G/s50Ys20Gs60Bsx10Rs20Bs30Rs70Ys40G",
    ),
    "48": (
        "n20Rn20Yn20Gn20Bn10Bn10Gn10Yn10R/n40Rn40Yn40Gn40Bn30Bn30Gn30Yn30R",
        "s3Rs3Ys3Gs3Bs4Bs4Gs4Ys4R/s1Rs1Ys1Gs1Bs2Bs2Gs2Ys2R",
    ),
}


def group(odd, even, zero=""):
    return {f"{value}{zero}{suit}" for value in range(1, 9) for suit in (odd if value % 2 else even)}


def armies_and_kings(game, options):
    zero = "0" * (options.get("deck") == "2")
    if game == 1 or "groups" in options:
        red, blue = ("RY", "BG") if zero else ("RG", "BY")
        armies = [group(red, blue, zero), group(blue, red, zero)]
        if "decoys" in options:
            return armies, [{card for card in army if card[0] == "1"} for army in armies]
        return armies, [{f"1{zero}R"}, {f"1{zero}B"}]
    armies = [{f"{value}{zero}{suit}" for value in "1234" for suit in "RYGB"} for zero in ("", "0")]
    return armies, {4: [{"1R"}, {"10B"}], 18: [{"1B"}, {"10B"}], 48: [set(), set()]}[game]


def read(name):
    game, *options = name.split()
    return int(game), dict(option.split("=") for option in options)


def captures_at_once(start):
    for position in start, replace(start, mover=1):
        yield from (move for move in position.legal_moves() if len(position.play(move).stacks) < 32)


@pytest.mark.slow
@pytest.mark.parametrize("name", STARTS)
def test_a_start_never_changes(name):
    game, options = read(name)
    north, south = STARTS[name]
    assert deal(game, 0, **options).code.split(",")[0] == f"{game}:{north}/{'......../' * 4}{south}"


@pytest.mark.parametrize("start", ["fixed", "random"])
@pytest.mark.parametrize("name", STARTS)
def test_each_army_starts_on_its_two_ranks(name, start):
    game, options = read(name)
    position = deal(game, 5, start=start, **options)
    assert position.turn == 0
    armies, kings = armies_and_kings(game, options)
    for side, (back, front) in enumerate([(range(8), range(8, 16)), (range(56, 64), range(48, 56))]):
        pieces = {cell: position.board[cell][0] for cell in (*back, *front)}
        assert {piece.owner for piece in pieces.values()} == {side}
        assert {str(piece.card) for piece in pieces.values()} == armies[side]
        where = back if start == "fixed" else pieces
        assert {str(pieces[cell].card) for cell in where if pieces[cell].down} == kings[side]
    assert len(position.stacks) == 32


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in STARTS if read(name)[0] != 18])
def test_cards_start_on_their_own_suit_only_if_they_slide(name):
    game, options = read(name)
    for cell, card in deal(game, 0, **options).grid.cards().items():
        suit = ("BGYRRYGB" if game != 48 and cell >= 32 else "RYGBBGYR")[cell % 8]
        assert (card.suit == suit) == (game == 48 or "range" in options)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in STARTS if name != "48"])
def test_nobody_can_capture_at_the_start_under_any_option(name):
    game, options = read(name)
    board = deal(game, 0, **options).board
    if game == 18:
        variants = [{"overlay": overlay} for overlay in ("no", "covered", "both", "line")]
    else:
        pairs = product(("peaceful", "capture"), ("any", "identical", "none"))
        variants = [{"kings": k, "equal": e} for k, e in pairs if (game, k, e) != (4, "peaceful", "none")]
    for variant in variants + [{"decoys": decoys, "equal": "any"} for decoys in ("either", "both")] * (
        "decoys" in options
    ):
        start = deal(game, 0, **options | variant)
        assert start.board == board
        # Four cards with values from 3, 5 and 7 face each other there, so two must be equal.
        unavoidable = name == "1 deck=2 range=any decoys=yes" and variant["equal"] == "any"
        assert len(list(captures_at_once(start))) == 2 * unavoidable


@pytest.mark.parametrize("name", ["4", "18", "18 range=any", "48"])
def test_equal_armies_stand_alike(name):
    game, options = read(name)
    board = deal(game, 0, **options).board
    assert all(board[cell][0].card.value == board[63 - cell][0].card.value for cell in range(16))


def test_only_a_random_start_follows_the_seed():
    assert len({deal(4, seed).code for seed in range(5)}) == 1
    assert len({deal(4, seed, start="random").code for seed in (1, 2, 3, 3)}) == 3


def test_a_fixed_start_follows_other_suits_or_is_refused():
    assert "".join(card.suit for card in deal(48, 0, suits="RRYYGGBB").grid.at[:8]) == "RRYYGGBB"
    with pytest.raises(OptionError, match="start=random"):
        deal(48, 0, suits="RRRRRRRR")
