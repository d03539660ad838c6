"""Best play of game 52 with the stock unseen, against a plain expectimax on the referee."""

import _thread
import json
import threading
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest

import opencards
from opencards.play.game_record import Game
from puzzles.cards import PLAIN_DECK
from puzzles.seeds import Stream
from solver.analysis.intervals import share_interval
from solver.games.game52.chances import Blind52
from solver.limits import Limits
from solver.players.roster import random_player
from tests.support import DATA
from tests.support.hidden import OTHER_SUITS

CASES = [json.loads(line) for line in (DATA / "blind.jsonl").read_text("utf-8").splitlines()]
RULES = pytest.mark.parametrize(
    "rules", [{"chain": chain, "end": end} for chain in ("no", "yes") for end in ("hand", "stock")], ids=str
)


@cache
def true_chance(position):
    if moves := list(position.legal_moves()):
        best = 0
        while moves and best < 1:
            after = position.play(moves.pop())
            best = max(best, true_chance(replace(after, hands=(tuple(sorted(after.hands[0])),))))
        return best
    if position.outcome != "playing":
        return float(position.is_solved)
    seen = Counter(card.face for card in (*position.grid.at, *position.hands[0], *position.stock) if card)
    unseen = [card for card in PLAIN_DECK[: 4 * position.grid.ranks] if seen[card.face] < 2]
    return mean(true_chance(replace(position, stock=(card, *position.stock[1:]))) for card in unseen)


def unseen(position):
    return replace(position, stock=(None,) * len(position.stock))


def late(seed, rules, left=4):
    """A game of two or three ranks with few cards to draw, often in mid-turn, and mostly not yet lost."""
    suits = OTHER_SUITS if seed % 3 == 0 else "RYGBBGYR"
    position = opencards.deal(52, seed, size=(8, 2 + seed % 2), face="stock", suits=suits, **rules)
    careful, number = "bot" if rules["chain"] == "no" else "random", 0
    while len(position.stock) > left or (position.turned is not None and seed % 4 < 2):
        player = "random" if number % 7 == 6 else careful
        position, number = position.play(opencards.choose_move(position, player, seed + number)), number + 1
    return position


def written(seed, rules):
    """As no game leaves it: cards are held whose homes are empty, and any of the stock are named."""
    stream, start = Stream(seed), late(4 * seed + seed % 2, rules, left=6)
    grid, taken = start.grid, 1 + stream.below(2) + (rules["chain"] == "yes")
    hand, stock = [*start.hands[0], *start.stock[:taken]], start.stock[taken:]
    for cell in stream.shuffled(list(grid.cards()))[: stream.below(3)]:
        hand.append(grid.at[cell])
        grid = grid.changed({cell: None})
    stock = tuple(card if stream.below(5) == 0 else None for card in stock[:-1])
    return opencards.parse(replace(start, grid=grid, hands=(tuple(hand),), stock=(*stock, None)).code)


def test_the_figures_of_the_cases(cli, tmp_path):
    (tmp_path / "codes.txt").write_text("".join(f"{case['code']}\n" for case in CASES))
    result = cli("analyse", "--blind", "--batch", "codes.txt", "--json")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [row["blind_chance"] for row in rows] == pytest.approx([case["blind_chance"] for case in CASES])
    assert [row["pairings"] for row in rows] == [case["pairings"] for case in CASES]


@pytest.mark.slow
@RULES
@pytest.mark.parametrize(
    "make", [lambda seed, rules: unseen(late(seed, rules)), written], ids=["late", "written"]
)
def test_the_chance_is_the_referee_s(make, rules):
    chances = set()
    for seed in range(16):
        position = make(seed, rules)
        chance = opencards.analyse(position, blind=True).blind_chance
        assert chance == pytest.approx(true_chance(position), abs=1e-12), position.code
        is_lost = opencards.verify({"code": position.code, "verdict": "unsolvable"}).valid
        assert is_lost == (chance == 0), position.code
        chances.add(chance)
    assert len(chances) > (1 if rules == {"chain": "yes", "end": "hand"} else 2)


@RULES
def test_a_hint_and_the_bot_play_perfectly(rules):
    for seed in range(6):
        seen = late(seed, rules).view()
        if best := true_chance(seen):
            hint = opencards.hint(seen)
            assert hint.to_json()["exact"]
            assert ("for certain" if best == 1 else "exact count") in str(hint)
            assert "no move has a better chance" in opencards.hint(seen, level=2).text
            for each in hint.ranking:
                assert each.chance == pytest.approx(true_chance(seen.play(each.move)))
            for move in (hint.move, opencards.choose_move(seen, "bot", seed)):
                assert true_chance(seen.play(move)) == pytest.approx(best)


def test_the_order_of_a_stock_that_is_written_in_full_plays_no_part():
    position = opencards.parse(CASES[5]["code"])
    shuffled = replace(position, stock=position.stock[::-1])
    for each in (shuffled, opencards.parse(position.code, face="stock")):
        assert opencards.analyse(each, blind=True).blind_chance == pytest.approx(CASES[5]["blind_chance"])


@pytest.mark.slow
def test_a_count_that_does_not_fit_gives_bounds_that_hold():
    position = unseen(opencards.deal(52, 0, size="8x4", face="stock"))
    data = opencards.analyse(position, blind=True, memory_limit=1).to_json()
    assert data["blind_chance"] is None
    assert 0.005 < data["blind_bounds"][0] < 0.0138633 < data["blind_bounds"][1] < 0.5
    assert data["blind_bounds"] == [
        data["blind_player"]["interval"][0],
        data["blind_all_seeing"]["interval"][1],
    ]


@pytest.mark.slow
@RULES
def test_best_play_lies_between_the_guesses_and_the_solver(rules):
    for seed in range(16):
        position = written(seed, rules)
        odds, _ = Blind52.reused(position).rates([position], 2000, Limits(None, 1))
        quick, seeing = odds.player, odds.all_seeing
        assert (quick.games, seeing.undecided) == (2000, 0)
        assert share_interval(quick.wins, 0, 2000, 0.9999)[0] <= true_chance(position), position.code
        assert true_chance(position) <= share_interval(seeing.wins, 0, 2000, 0.9999)[1], position.code
        assert quick.wins <= seeing.wins


@pytest.mark.parametrize("end", ["hand", "stock"])
def test_the_guesses_do_not_peek_at_the_order_that_the_kernel_holds(end):
    """Only a player who looks ahead could beat best play, and in these deals the solver does."""
    gains = []
    for seed in range(4):
        position = unseen(opencards.deal(52, seed, size="8x3", face="stock", end=end, at_home=1))
        (best,) = Blind52.reused(position).chances([position], Limits(None, 64))
        odds, _ = Blind52.reused(position).rates([position], 3000, Limits(None, 1))
        low, high = share_interval(odds.player.wins, 0, 3000, 0.9999)
        assert low <= best <= high / 0.9
        gains.append(odds.all_seeing.interval[0] - best)
    assert max(gains) > 0.05


@pytest.mark.slow
@pytest.mark.parametrize("ranks", [5, 8])
def test_the_bot_does_not_peek_and_plays_as_advice_does(ranks):
    position = opencards.deal(52, 1, size=(8, ranks), by_the_book=True, at_home=ranks // 2)
    for seed in range(3):
        move, shown = opencards.choose_move(position, "bot", seed), position.stock[:1]
        other = replace(position, stock=(*shown, *Stream(seed).shuffled(list(position.stock[1:]))))
        assert opencards.choose_move(other, "bot", seed) == move
        moves = [move, opencards.hint(position.view()).move]
        first, second = Blind52.reused(position.view()).chances(
            list(map(position.view().play, moves)), Limits(None, 1), guessing=True
        )
        assert first == pytest.approx(second, rel=1e-6, abs=0)
        position = position.play(move)


@pytest.mark.slow
def test_a_limit_and_ctrl_c_end_a_count():
    position = unseen(opencards.deal(52, 0, size="8x6", face="stock"))
    assert Blind52.reused(position).chances([position], Limits(0.1, 256)) is None
    assert Blind52.reused(position).chances([position], Limits(None, 256, work=10_000)) is None
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        Blind52.reused(position).chances([position], Limits(60, 1024))


def test_a_full_board_that_reasoning_refutes_is_lost_in_every_order():
    from solver.games.game52.reasoning import Reasoner52
    from solver.reasoning import reason

    refuted = 0
    for seed in range(20):
        position = opencards.deal(52, seed, face="stock")
        for number in range(seed % 4 * 4):
            position = position.play(random_player(position, number))
        if position.turned is None and reason(Reasoner52(unseen(position)), level=3).conclusion == "lost":
            assert opencards.solve(unseen(position)).verdict == "unsolvable"
            refuted += 1
    assert refuted > 3


def test_the_bot_wins_more_than_the_sampler():
    wins = Counter()
    for seed in range(40):
        for player in ("bot", "sampler"):
            game = Game(opencards.deal(52, seed, size="8x2", face="stock"), (player,), seed)
            while game.position.outcome == "playing":
                game.play(game.computer_move())
            wins[player] += game.position.is_solved
    assert wins["bot"] > wins["sampler"]


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (["65:3R3G3B"], "game 65 has no count of the chance with the stock unseen"),
        (["--game", "52", "--seed", "1", "--face", "down"], "game 52 with its layout face up"),
        (["--game", "4", "--seed", "1"], "game 4 has no count of the chance with the stock unseen"),
    ],
)
def test_other_games_are_refused(cli, position, message):
    result = cli("analyse", "--blind", *position)
    assert result.exit_code == 2
    assert message in result.stderr
