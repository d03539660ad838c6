"""`solve`, `hint` and `verify` in the games for two."""

import json
from dataclasses import replace

import pytest

import opencards
from puzzles.errors import OptionError
from puzzles.games.duels.referee import Step
from solver.backend import backend_of
from solver.games.duels.backend import solve_duel
from solver.games.duels.proofs import KernelProver, RefereeProver, every_case
from solver.limits import Limits
from tests.support.duel_samples import (
    EVERY_RULE_SET,
    best_lead,
    huddle,
    name_of,
    position_of,
    shuffled_about,
    swapped_decoys,
    wins,
)

NO_LIMITS = Limits(None, 1)
WIN_IN_2 = position_of(1, "a8 nx1B c6 s2Y h1 sx1R h4 n2G")
WIN_IN_3 = position_of(1, "a8 nx1B d6 s2Y c5 s3R h1 sx1R h5 n2G")
STACKS = position_of(48, "a1 s2R c3 s1G b5 s3Y h8 n1B+s3B g7 n1Y a7 n4R")


def hint_within(position, limits):
    return backend_of(position).hint(position, limits)


def solved(position, within=None):
    return solve_duel(position, NO_LIMITS, within)


def value(position, plies, attacker=None, unpruned=False):
    prover = KernelProver(position, position.mover if attacker is None else attacker, NO_LIMITS, 1 << 12)
    prover.workspace.deal["unpruned"] = unpruned
    return prover.value(plies)


def drawn_after(position, *moves):
    """The position, in a game that has twice seen what these moves lead to."""
    again = position.replay(moves)[-1]
    twice = ((again.board, again.mover), (position.board[::-1], 1 - again.mover)) * 2
    earlier = twice if again.mover == position.mover else twice[:3]
    return replace(position, earlier=earlier, quiet=len(earlier))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [
        (1, {}),
        (1, {"decoys": "yes", "kings": "capture"}),
        (1, {"decoys": "either"}),
        (1, {"decoys": "both"}),
        (4, {"equal": "identical"}),
        (18, {}),
        (18, {"overlay": "line"}),
    ],
)
def test_wins_match_plain_minimax(game, options):
    lengths = set()
    for seed in range(14):
        position = huddle(game, options, seed, cards=2)
        position = (position, shuffled_about(position, seed, 7), replace(position, quiet=98))[seed % 3]
        expected = next((n for n in (1, 2) if wins(position, position.mover, 2 * n - 1)), None)
        result = solved(position, 2)
        assert (result.wins_in, result.verdict) == (expected, "solvable" if expected else "unsolvable")
        lengths.add(expected)
    assert None in lengths and len(lengths) > 1


def test_longer_wins_match_the_referee():
    lengths = set()
    for seed, game in enumerate((1, 4, 18) * 4):
        cards = ("a8 nx1B h1 sx1R", "a8 nx10B h1 sx1R", "a8 nx10B h1 sx1B")[seed % 3]
        position = position_of(game, f"{cards} {'cf'[seed % 2]}{5 + seed // 3} s2Y")
        prover = RefereeProver(position, 0, NO_LIMITS)
        assert solved(position, 3).wins_in == next(
            (n for n in (1, 2, 3) if prover.wins_within(2 * n - 1)), None
        )
        lengths.add(solved(position, 3).wins_in)
    assert lengths >= {2, 3, None}


@pytest.mark.slow
@pytest.mark.parametrize("rule_set", [each for each in EVERY_RULE_SET if each[0] == 48], ids=name_of)
def test_gains_match_plain_minimax(rule_set):
    for seed in range(6):
        position = huddle(*rule_set, seed, cards=2)
        position = (position, shuffled_about(position, seed, 6), replace(position, quiet=98))[seed % 3]
        if position.outcome == "playing":
            side = position.mover
            assert solved(position, 1).gain == best_lead(position, side, 2) - position.lead_of(side)
            expected = RefereeProver(position, side, NO_LIMITS).value(4)
            assert solved(position, 2).gain == expected - position.lead_of(side)


@pytest.mark.slow
@pytest.mark.parametrize("rule_set", EVERY_RULE_SET, ids=name_of)
def test_the_table_and_the_pruning_change_no_value(rule_set):
    plies = 5 if rule_set[1].get("range") == "any" else 6 if rule_set[0] == 48 else 7
    for seed in range(6):
        position = huddle(*rule_set, seed, cards=3, side=6)
        position = replace(position, quiet=95) if seed % 3 == 0 else position
        position = (shuffled_about(position, seed, 5) if seed == 1 else position).view()
        for attacker in (0, 1):
            assert value(position, plies, attacker) == value(position, plies, attacker, unpruned=True)


def test_a_win_that_needs_a_waiting_move():
    """North's king must step into danger, unless it has a card to spend its turn with."""
    cards = "a8 nx1B c7 s2Y b6 s3R h1 sx1R"
    for more, wins_by_waiting in (("", True), (" h5 n2G", False)):
        prover = KernelProver(position_of(1, cards + more), 0, NO_LIMITS)
        assert (Step(7, 6) in prover.moves_reaching(1, 3)) == wins_by_waiting


def test_the_line_has_the_longest_defence():
    result = solved(WIN_IN_3)
    assert (result.wins_in, len(result.moves), result.headline) == (3, 5, "south wins in 3 moves")
    positions = WIN_IN_3.replay(result.moves)
    assert [solved(position, 3).wins_in for position in positions[:-1:2]] == [3, 2, 1]


def test_a_repetition_or_the_hundredth_quiet_turn_spoils_a_win():
    first, reply, _ = solved(WIN_IN_2).moves
    assert solved(replace(WIN_IN_2, quiet=97), 2).wins_in == 2
    for spoilt in (
        replace(WIN_IN_2, quiet=98),
        drawn_after(WIN_IN_2, first),
        drawn_after(WIN_IN_2, first, reply),
    ):
        assert not wins(spoilt, 0, 3)
        assert solved(spoilt, 2).verdict == "unsolvable"


def test_a_repetition_in_game_48_ends_it_with_the_count():
    position = position_of(48, "a1 s2R+n3R+n4R h8 n1B+s3B c3 s1G g7 n1Y", turn="2")
    changed = 0
    for move in list(position.legal_moves())[::3]:
        repeating = drawn_after(position, move)
        if position.play(move).quiet:
            assert value(repeating, 3) == best_lead(repeating, 1, 3)
            with (prover := KernelProver(repeating, 1, NO_LIMITS)).after(move):
                changed += prover.value(2) != value(position.play(move), 2)
    assert changed


def test_with_unknown_decoys_a_win_must_hold_whichever_is_the_king():
    known = position_of(1, "a8 nx1B h8 nx1Y b7 s2Y h1 sx1R g1 sx1G", decoys="yes")
    assert solved(known, 1).wins_in == 1
    assert solved(known.view(), 3).verdict == "unsolvable"
    both = position_of(1, "a8 nxx a7 nxx b7 s2Y b8 s3R b6 s4Y a6 s5R h1 sxx g1 sxx", decoys="yes")
    result = solved(both)
    assert (result.wins_in, result.code) == (2, both.code)
    assert "whichever" in result.headline and "captures the decoy" in result.steps()[0]
    assert all(wins(case, 0, 3) for case in every_case(both))
    assert opencards.verify(result).checked_by == "referee" and opencards.verify(result)
    # Either of south's two cards might be its king, so north's capture would spoil the win.
    exposed = position_of(1, "a8 nx1B c6 s2Y h1 sx1R f1 sx1G e2 n2G", decoys="yes")
    assert (solved(exposed, 2).wins_in, solved(exposed.view(), 2).wins_in) == (2, None)


def test_what_was_proved_is_said_exactly():
    short = solved(WIN_IN_3, 2)
    assert short.headline == "unsolvable: south cannot force a win within 2 moves"
    assert (short.to_json()["within"], short.to_json()["wins_in"]) == (2, None)
    lost = solved(WIN_IN_3.play(solved(WIN_IN_3).moves[0]))
    assert lost.headline == "unsolvable: south wins in 2 moves, whatever north does"
    assert solved(position_of(1, "a1 sx1R", turn="2")).reason == "the game is over: south has won"


@pytest.mark.parametrize("game", [1, 18, 48])
def test_a_limit_gives_unknown(game):
    start = opencards.deal(game, 0)
    for limits, limit in ((Limits(None, 1, work=500_000), "work"), (Limits(1e-9, 1), "time")):
        result = solve_duel(start, limits, 9)
        assert (result.verdict, result.limit, result.moves) == ("unknown", limit, ())
        assert opencards.verify(result)
        assert hint_within(start, limits).move in start.legal_moves()


@pytest.mark.parametrize("within", [0, 51, 2.0, True, "2"])
def test_a_bad_depth_is_refused(within):
    with pytest.raises(OptionError, match="within"):
        solved(WIN_IN_2, within)


def test_a_hint_keeps_a_win_and_gives_no_decoy_away():
    advice = hint_within(WIN_IN_3, NO_LIMITS)
    assert solved(WIN_IN_3.play(advice.move)).loses_in == 2
    assert str(advice).endswith("(wins in 3 moves)")
    position = position_of(1, "a8 nx1B c8 nx1Y b7 s2Y h1 sx1R g1 sx1G", decoys="yes")
    limits = Limits(None, 1, work=2_000_000)
    assert hint_within(position, limits).to_json() == hint_within(swapped_decoys(position), limits).to_json()
    assert hint_within(position_of(1, "a1 sx1R"), limits).move is None


def test_true_records_pass():
    lost = WIN_IN_3.play(solved(WIN_IN_3).moves[0])
    asked = [(WIN_IN_2, None), (WIN_IN_3, 4), (WIN_IN_3, 2), (lost, None), (STACKS, 1), (STACKS, 3)]
    asked += [(position_of(1, "a1 sx1R", turn=turn), None) for turn in "12"]
    reports = [opencards.verify(json.loads(json.dumps(solved(*each).to_json()))) for each in asked]
    assert all(reports)
    assert {report.checked_by for report in reports} == {"referee", "alpha-beta"}


def line(*moves):
    return [{"from": move[:2], "to": move[2:]} for move in moves]


NO_WIN = {"verdict": "unsolvable", "moves": [], "wins_in": None}


@pytest.mark.parametrize(
    ("position", "within", "change", "problem"),
    [
        (WIN_IN_2, 2, {"wins_in": 1, "looked_ahead": 1}, "should have 1 turn"),
        (WIN_IN_2, 2, {"wins_in": "2"}, "cannot be"),
        (WIN_IN_2, 2, {"wins_in": None}, 'no "wins_in"'),
        (WIN_IN_2, 2, {"within": 1}, "not within 1"),
        (WIN_IN_2, 2, {"moves": 7}, '"moves" cannot be 7'),
        (WIN_IN_2, 2, {"moves": [{"resign": True}]}, "resigns"),
        (WIN_IN_2, 2, {"moves": line("c6b7", "h4h5", "b7b8")}, "do not win"),
        (WIN_IN_2, 2, {"moves": line("c6a8")}, "illegal"),
        (WIN_IN_2, 2, {"moves": line("c6b6", "a8a7", "b6a7")}, "move 1 is not the best"),
        (WIN_IN_2, 2, NO_WIN, "there is one in 2"),
        (WIN_IN_2, 2, NO_WIN | {"verdict": "unknown", "limit": "time"}, "there is one in 2"),
        (WIN_IN_2, 2, NO_WIN | {"verdict": "unknown"}, "no limit"),
        (WIN_IN_2, 2, NO_WIN | {"within": None}, "neither"),
        (WIN_IN_2, 2, NO_WIN | {"loses_in": 1}, "no win can be forced"),
        (
            WIN_IN_2,
            3,
            {"wins_in": 3, "looked_ahead": 3, "moves": line("h1g1", "h4h5", "c6b7", "h5h4", "b7a8")},
            "quicker",
        ),
        (WIN_IN_3, 3, {"wins_in": 2, "looked_ahead": 2, "moves": line("c5b6", "a8a7", "b6a7")}, "no win can"),
        (STACKS, 1, {"gain": 9}, "the line gains"),
        (STACKS, 1, {"gain": 0, "moves": line("b5b4", "a7a6")}, "move 1 is not the best"),
        (
            position_of(48, "a1 s2R a7 n4R h3 n1B"),
            1,
            {"gain": 0, "moves": line("a1a2", "h3e3")},
            "best play gains 1",
        ),
        (
            STACKS,
            1,
            {"verdict": "unsolvable", "moves": [], "gain": None, "looked_ahead": 0},
            "has a best move",
        ),
        (
            position_of(1, "a1 sx1R", turn="2"),
            1,
            {"verdict": "solvable", "wins_in": 0, "reason": None},
            "is over",
        ),
    ],
)
def test_false_records_fail(position, within, change, problem):
    report = opencards.verify(solved(position, within).to_json() | change)
    assert problem in " ".join(report.problems)


def test_a_line_with_a_weak_defence_fails():
    result = solved(WIN_IN_3)
    after = WIN_IN_3.play(result.moves[0])
    weak = next(move for move in after.legal_moves() if solved(after.play(move), 1).wins_in)
    position, moves = after.play(weak), [result.moves[0], weak]
    # South dawdles, so that the line still has the length claimed.
    dawdles = (
        [first, reply, *rest.moves]
        for first in position.legal_moves()
        if position.play(first).outcome == "playing"
        for reply in position.play(first).legal_moves()
        if (rest := solved(position.replay([first, reply])[-1], 1)).wins_in
    )
    record = result.to_json() | {"moves": [move.to_json() for move in moves + next(dawdles)]}
    assert opencards.verify(record).problems == ["move 2 is not the best defence"]


def test_a_check_that_runs_out_of_time_is_not_valid():
    report = opencards.verify(solved(WIN_IN_3), time_limit=1e-9)
    assert (report.valid, report.problems) == (False, [])


def test_the_commands(cli):
    assert cli("solve", WIN_IN_2.code, "--boards").exit_code == 0
    assert cli("solve", WIN_IN_3.code, "--within", 2).exit_code == 1
    assert json.loads(cli("hint", WIN_IN_2.code, "--json").stdout)["move"] == {"from": "c6", "to": "b7"}
