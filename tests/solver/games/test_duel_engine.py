"""The kernels of the games for two against the referee, and the players built on them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import opencards
from puzzles.errors import OptionError
from puzzles.games.duels.referee import PASS
from puzzles.seeds import Stream
from solver.games.duels.players import LEVELS, PLAYERS, think
from solver.games.duels.workspace import DuelBoard
from solver.players.roster import random_player
from tests.support.duel_samples import (
    EVERY_RULE_SET,
    huddle,
    name_of,
    played,
    position_of,
    shuffled_about,
    swapped_decoys,
)

GAMES = (1, 4, 18, 48)
every_rule_set = pytest.mark.parametrize("rule_set", EVERY_RULE_SET, ids=name_of)


def count_alike(workspace, position, depth):
    """The number of move sequences, if the two agree on the moves at every step."""
    moves = sorted(position.legal_moves())
    assert [prospect.move for prospect in workspace.prospects()] == moves, position.code
    if depth == 1:
        return len(moves)
    count = 0
    for move in moves:
        workspace.play(move)
        count += count_alike(workspace, position.play(move), depth - 1)
        workspace.undo()
    return count


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_same_moves_to_depth_3_from_the_start_and_in_mid_game(game):
    for position in (opencards.deal(game, 0), played(game, {}, seed=1, turns=16)):
        assert count_alike(DuelBoard(position), position, 3) > 5000


@pytest.mark.slow
@every_rule_set
def test_the_same_moves_to_depth_3_at_close_quarters(rule_set):
    game, options = rule_set
    seed, cards = EVERY_RULE_SET.index(rule_set), 2 if options.get("range") == "any" else 4
    positions = (huddle(game, options, seed + 100 * n, cards, side=4 if cards > 2 else 3) for n in range(9))
    position = next(each for each in positions if each.outcome == "playing")
    assert count_alike(DuelBoard(position), position, 3) > 0


@pytest.mark.slow
@every_rule_set
def test_the_same_moves_and_scores_through_a_game(rule_set):
    """It prefers moves that gain something, since the rules differ in those."""
    seed = EVERY_RULE_SET.index(rule_set)
    position, stream = played(*rule_set, seed, turns=30), Stream(seed)
    workspace = DuelBoard(position)
    for _ in range(60):
        count_alike(workspace, position, 1)
        prospects = [each for each in workspace.prospects() if not each.wins] or workspace.prospects()
        if not prospects:
            break
        sharp = [each for each in prospects if each.gain or position.board[each.move.target or 0]]
        choices = sharp if sharp and stream.below(4) else prospects
        prospect, side = choices[stream.below(len(choices))], position.mover
        after = position.play(prospect.move)
        workspace.play(prospect.move)
        assert prospect.gain == after.lead_of(side) - position.lead_of(side)
        assert prospect.wins == (after.winners == (side,))
        assert tuple(workspace.board["score"]) == after.scores
        assert workspace.board["word"].tolist() == DuelBoard(after).board["word"].tolist()
        position = after


@pytest.mark.parametrize("game", GAMES)
def test_the_same_endings_by_repetition_and_quiet_turns(game):
    cards = "a1 s2R c3 s1G d8 n1B g7 n1Y" if game == 48 else "a1 sxx c3 s2G h8 nxx g7 n2Y"
    position = shuffled_about(position_of(game, cards), seed=1, turns=7)
    assert any(position.play(move).is_stalled for move in position.legal_moves())
    count_alike(DuelBoard(position), position, 2)
    late = replace(position, quiet=98, earlier=())
    assert count_alike(DuelBoard(late), late, 3) < count_alike(
        DuelBoard(replace(late, quiet=0)), replace(late, quiet=0), 3
    )


@pytest.mark.parametrize("name", PLAYERS)
def test_a_player_takes_a_win_and_passes_when_it_must(name):
    position = position_of(1, "a1 sx1R d4 s2Y e5 nx1B c5 n2G")
    assert position.play(PLAYERS[name](position, 0)).winners == (0,)
    assert PLAYERS[name](position_of(1, "a1 sx1R a2 n2G b2 n3B b1 n4G h8 nx1B"), 0) == PASS


@pytest.mark.parametrize("name", PLAYERS)
def test_no_move_is_chosen_in_a_finished_game(name):
    with pytest.raises(OptionError, match="over"):
        PLAYERS[name](position_of(1, "a1 sx1R d4 s2Y"), 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["greedy", "bot1", "bot2", "bot"])
def test_swapping_king_and_decoy_changes_no_choice(name):
    for seed in range(12):
        options = {"decoys": "yes", "range": ("step", "any")[seed % 2]}
        for position in (played(1, options, seed, 40), huddle(1, options, seed)):
            swapped = swapped_decoys(position)
            assert swapped != position or len(position.face_down(0) + position.face_down(1)) == 2
            assert PLAYERS[name](position, seed) == PLAYERS[name](swapped, seed)


@pytest.mark.slow
def test_a_choice_depends_only_on_the_view_and_the_seed():
    tasks = [(played(game, {}, seed, 10), seed) for game in GAMES for seed in range(3)]
    alone = [think(position, seed, LEVELS["bot"]) for position, seed in tasks]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda task: think(*task, LEVELS["bot"]), tasks[::-1])) == alone[::-1]
    start = opencards.deal(1, 0)
    for name in ("greedy", "bot"):
        assert len({PLAYERS[name](start, seed) for seed in range(12)}) > 1


def test_a_level_stops_at_its_nodes():
    for name in ("bot2", "bot3", "bot4"):
        level = LEVELS[name]
        assert level.nodes <= think(opencards.deal(4, 0), 0, level).nodes <= level.nodes + 10


def test_the_bot_takes_a_draw_when_lost_and_avoids_one_when_ahead():
    lost = position_of(1, "a1 sx1R c3 n2G c4 n3B d3 n4G d2 n5B h8 nx1B")
    for move in lost.legal_moves():
        again = (lost.play(move).board, 1)
        repeating = replace(lost, quiet=3, earlier=(again, (lost.board, 0), again))
        assert PLAYERS["bot"](repeating, 0) == move
    ahead = replace(lost, mover=1)
    usual = PLAYERS["bot"](ahead, 0)
    again = (ahead.play(usual).board, 0)
    assert PLAYERS["bot"](replace(ahead, quiet=3, earlier=(again, (ahead.board, 1), again)), 0) != usual


def test_the_bot_ends_game_48_by_the_quiet_turns_only_when_ahead():
    cards = "a1 s2R+n3R+n4R h8 n1B+s3B c3 s1G g7 n1Y"
    for seed in range(4):
        ahead = position_of(48, cards, quiet="99")
        assert ahead.play(PLAYERS["bot"](ahead, seed)).winners == (0,)
        behind = position_of(48, cards, quiet="99", turn="2")
        assert behind.play(PLAYERS["bot"](behind, seed)).winners != (0,)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("other", [random_player, PLAYERS["greedy"]], ids=["random", "greedy"])
def test_the_bot_beats_the_simple_players(game, other):
    for seat in (0, 1):
        position, stream = opencards.deal(game, 0), Stream(seat)
        while position.outcome == "playing":
            player = PLAYERS["bot"] if position.turn == seat else other
            position = position.play(player(position.view(), stream.next()))
        assert position.winners == (seat,)
