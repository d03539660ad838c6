"""The rollout kernels against the referee, and the players, hints and statistics that stand on them."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations, product
from statistics import mean

import pytest

import opencards
from opencards.surveys.survey import player_stats
from puzzles.cards import BOTH_DECKS, PLAIN_DECK
from puzzles.games.game52.closed import Land, Place
from puzzles.games.game65.closed import LEAVE, Turn
from puzzles.games.game65.referee import Move65
from puzzles.lines import lines_among
from puzzles.seeds import Stream
from solver.backend import backend_of
from solver.games.game52.closed import steps_after
from solver.games.game52.workspace import optional_cell, write_position
from solver.games.game65.closed import list_removals, show_start
from solver.kernels.bits import bit, cells_of
from solver.kernels.chance import SCORE, WINS
from solver.kernels.jit import entry
from solver.players.blind import Trials
from solver.players.roster import choose_move
from tests.support.hidden import OTHER_SUITS, RULES65, played

OPTIONS65 = [
    {"face": "down", "players": players, **rules._asdict()}
    for players, rules in product("123", RULES65)
    if players == "1" or rules.overlay == "no"
]
OPTIONS65 += [
    {"face": "down", "removal": "forced", **house}
    for house in (
        {"lines": "suit+value", "players": "2"},
        {"lines": "run", "wrap": "yes", "crossing": "single"},
        {"shortest_line": "4", "wrap": "yes", "overlay": "yes"},
    )
]
OPTIONS52 = [
    {**options, "chain": chain}
    for chain in ("no", "yes")
    for options in (
        {"face": "down"},
        {"face": "stock"},
        {"face": "down", "suits": OTHER_SUITS},
        {"face": "down", "end": "stock"},
        {"face": "stock", "end": "stock"},
        {"players": "2"},
        {"players": "3", "scoring": "values"},
        {"players": "8", "scoring": "values-with-zeros"},
    )
]
EVERY_GAME = [*((65, each) for each in OPTIONS65), *((52, each) for each in OPTIONS52)]


def name(options):
    return "-".join(options.values()) if isinstance(options, dict) else str(options)


def referee_count(position, depth):
    return (
        sum(referee_count(position.play(move), depth - 1) for move in position.legal_moves()) if depth else 1
    )


def kernel_count52(memory, k, row, depth):
    steps = steps_after(memory, k, row)
    return steps if depth == 1 else sum(kernel_count52(memory, k + 1, row, depth - 1) for row in range(steps))


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTIONS52, ids=name)
def test_kernel_and_referee_of_52_count_the_same_moves(options):
    for seed in range(12):
        position = played(opencards.deal(52, seed, **options), seed, 6 * seed)
        memory = Trials(position, [], 0).workspace.memory
        write_position(memory, position)
        for depth in 1, 2, 3, 4:
            assert kernel_count52(memory, 0, 0, depth) == referee_count(position, depth), position


def removal(turned, cards, target):
    cells = frozenset(cells_of(cards))
    return (
        Move65(None, None, cells) if target == turned else Move65(turned, target, cells - {turned} | {target})
    )


@entry
def removals_of(memory, turned):
    deal, faces = memory.deal, memory.faces
    show_start(deal, faces)
    return list_removals(deal, faces, memory.removals, turned, deal.up & ~bit(turned), deal.down)


def kernel_removals(position):
    memory = Trials(position, [], 0).workspace.memory
    rows = removals_of(memory, position.turned)
    return [
        removal(position.turned, memory["removals"]["removed"][row], int(memory["removals"]["target"][row]))
        for row in range(rows)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("options", [each for each in OPTIONS65 if each["removal"] == "forced"], ids=name)
def test_kernel_and_referee_of_65_list_the_same_removals_to_depth_3(options):
    """Any face-down card may be turned, so the takes and shifts are all that the kernel has to list."""
    compared = 0
    for seed in range(4):
        level = [opencards.deal(65, seed, **options)]
        while len(level[0].down) > 4 + seed % 2:
            level = [
                level[0].play(choose_move(level[0], "greedy" if seed % 2 else "random", len(level[0].down)))
            ]
        for _ in range(3):
            level = [before.play(move) for before in level for move in before.legal_moves()]
            for position in (each for each in level if each.turned is not None):
                legal = [move for move in position.legal_moves() if isinstance(move, Move65)]
                listed = kernel_removals(position)
                assert (len(listed), set(listed)) == (len(legal), set(legal)), position
                compared += len(legal)
    assert compared > 20


def replay_rollout65(position, memory):
    for cell, cards, target in memory["found"]["path"][: memory["found"]["length"]].tolist():
        position = position.play(Turn(cell))
        assert cards or position.players == 1 or position.turned is None
        position = position.play(removal(cell, cards, target)) if cards else position
    return position


def replay_rollout52(position, memory):
    for k, row in enumerate(memory["found"]["path"][: memory["found"]["length"]]):
        card, *cells = memory["frames"]["steps"][k, row].tolist()
        cells = map(optional_cell, cells)
        position = position.play(
            Place(PLAIN_DECK[card & 31], *cells) if position.turned is None else Land(*cells)
        )
    return position


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), EVERY_GAME, ids=name)
def test_a_rollout_is_a_legal_game_with_the_referee_s_score(game, options):
    for seed in range(6):
        start = opencards.deal(game, seed, **options)
        start = played(start, seed, 7 * seed) if game == 52 else start
        trials = Trials(start, backend_of(start).candidates(start)[-1:], seed)
        trials.run([0], 1)
        end = (replay_rollout65 if game == 65 else replay_rollout52)(start, trials.workspace.memory)
        assert end.outcome != "playing"
        assert trials.tally[0, SCORE] == end.scores[start.turn]
        assert trials.tally[0, WINS] == (start.turn in end.winners)


def test_a_line_that_is_left_standing_goes_to_the_next_player():
    position = opencards.parse("65:1R5R7R./...x2B,players=2,removal=optional,turned=a2")
    assert lines_among(position.grid.cards())
    estimates = {each.move: each for each in opencards.hint(position).ranking}
    assert estimates.pop(LEAVE).score == 0
    assert [each.score for each in estimates.values()] == [3, 3]


def reshuffled(position, seed):
    """The same view, with other cards behind it."""
    stream = Stream(seed)
    cells = [cell for cell, _ in position.down]
    changed = replace(
        position, down=tuple(zip(cells, stream.shuffled([c for _, c in position.down]), strict=True))
    )
    if position.game == 52:
        changed = replace(changed, stock=(*position.stock[:1], *stream.shuffled(position.stock[1:])))
    return changed


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), EVERY_GAME, ids=name)
def test_unseen_cards_never_change_a_choice(game, options):
    for seed in range(4):
        position = played(opencards.deal(game, seed, **options), seed, 9 * seed)
        other = reshuffled(position, seed)
        assert other != position
        for player in "greedy", "sampler":
            move = choose_move(position, player, seed)
            assert move == choose_move(other, player, seed)
            position.play(move)


def test_threads_do_not_disturb_each_other():
    positions = [
        played(opencards.deal(game, seed, face="down"), seed, 20) for game in (65, 52) for seed in range(6)
    ]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(choose_move, positions)) == list(map(choose_move, positions))


def test_estimates_of_65_agree_with_the_exact_odds():
    # The last card clears the board if it is one of the 6 other threes, among 62 cards.
    (estimate,) = opencards.hint(opencards.parse("65:3R3Gxx")).ranking
    assert estimate.chance_interval[0] < 6 / 62 < estimate.chance_interval[1]
    assert estimate.score_interval[0] < 3 * 56 / 62 < estimate.score_interval[1]
    assert estimate.chance_interval[1] - estimate.chance_interval[0] < 0.02
    # With those six gone, it cannot.
    (estimate,) = opencards.hint(opencards.parse("65:3R3Gxx,taken=30R30G3B30B3Y30Y")).ranking
    assert (estimate.chance, estimate.score) == (0, 3)


@pytest.mark.parametrize("zeros", [True, False])
def test_samples_of_52_are_deals_that_could_be(zeros):
    position = played(opencards.deal(52, 3, size="8x2", face="down"), 3, 5)
    seen = position.view() if zeros else opencards.parse(position.view().code.replace("0", ""))
    trials, layouts = Trials(seen, backend_of(seen).candidates(seen), 0), set()
    cells = [cell for cell, _ in position.down]
    for _ in range(300):
        trials.run([0], 1)
        layout = trials.workspace.deal["card"][cells].tolist()
        stock = trials.workspace.deal["stock"][: len(seen.stock)].tolist()
        sample = replace(
            seen,
            down=tuple((cell, BOTH_DECKS[card]) for cell, card in zip(cells, layout, strict=True)),
            stock=tuple(BOTH_DECKS[card] for card in stock),
        )
        opencards.parse(sample.code)  # refuses a third copy, and a deck with a card twice
        layouts.add(tuple(card & 31 for card in layout))
    true_cards = {card.face for _, card in position.down}
    assert all(set(layout) == true_cards for layout in layouts) == zeros
    assert len(layouts) > 0.5 * min(300, len(list(permutations(cells))))


def test_a_hint_with_every_card_known_keeps_the_win():
    position = opencards.deal(65, 4, size="5x5", face="down", overlay="yes")
    while position.outcome == "playing":
        hint = opencards.hint(position)
        assert (hint.verdict, hint.ranking) == ("solvable", ())
        position = position.play(hint.move)
    assert position.is_solved


@pytest.mark.parametrize(
    ("game", "options", "figure", "more_is_better"),
    [
        (65, {"face": "down"}, "score", False),
        (52, {"face": "down"}, "score", True),
        (65, {"players": "2"}, "chance", True),
        (52, {"players": "2"}, "chance", True),
    ],
)
def test_a_hint_ranks_every_move(cli, game, options, figure, more_is_better):
    seen = played(opencards.deal(game, 2, size="8x2", **options), 2, 0).view()
    run = cli("hint", seen.code, "--json")
    data = json.loads(run.stdout)
    assert (run.exit_code, data["verdict"], data["ranked_by"]) == (0, "unknown", figure)
    assert data["move"] == data["ranking"][0]["move"]
    assert {seen.parse_move(each["move"]) for each in data["ranking"]} == set(seen.legal_moves())
    figures = [each[figure] for each in data["ranking"]]
    assert figures == sorted(figures, reverse=more_is_better)
    assert figures[0] != figures[-1]
    assert all(
        low <= each[figure] <= high for each in data["ranking"] for low, high in [each[f"{figure}_interval"]]
    )
    assert "95% intervals" in cli("hint", seen.code).stdout


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("52:xx.xx.xx.x10R.,stock=1Rxxxxxx,players=2", None),
        ("52:x1R.x1Y.x1G.xx.,stock=1Rxx,hand=1Y1G", None),
    ],
)
def test_partly_known_positions_get_a_hint_or_a_reason(code, words):
    position = opencards.parse(code)
    if words is None:
        assert opencards.hint(position).move in position.legal_moves()
    else:
        with pytest.raises(opencards.PositionError, match=words):
            opencards.hint(position)


def test_a_finished_game_has_no_hint():
    hint = opencards.hint(opencards.parse("65:3R4B,players=2"))
    assert (hint.move, str(hint)) == (None, "the game is over")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "size", "better"), [(65, "5x5", -1), (52, "8x4", 1)])
def test_the_solver_beats_the_sampler_which_beats_greedy(game, size, better):
    data = player_stats(game, ["greedy", "sampler"], deals=12, size=size).to_json()
    greedy, sampler, solver = (better * row["mean_score"] for row in (*data["players"], data["solver"]))
    assert greedy < sampler < solver


@pytest.mark.parametrize(("game", "size", "cards"), [(65, "3x3", 9), (52, "8x2", 16)])
def test_an_interval_of_scores_stays_within_the_cards_in_play(game, size, cards):
    data = player_stats(game, ["random"], deals=2, size=size).to_json()
    intervals = [row["score_interval"] for row in (*data["players"], data["solver"])]
    assert all(0 <= low <= high for low, high in intervals)
    assert max(high for _, high in intervals) == cards


def test_statistics_count_the_survey_s_deals_whatever_the_jobs():
    done = []
    stats = player_stats(
        52, ["random", "bot"], deals=16, seed=7, size="8x2", face="stock", progress=done.append
    )
    data = stats.to_json()
    assert (
        data
        == player_stats(52, ["random", "bot"], deals=16, seed=7, size="8x2", face="stock", jobs=2).to_json()
    )
    results = [
        opencards.solve(opencards.deal(52, 7 * 10**10 + n, size="8x2"), best_score=True) for n in range(16)
    ]
    solvable = sum(result.verdict == "solvable" for result in results)
    assert (data["solvable"], data["unsolvable"], data["unknown"], sum(done)) == (
        solvable,
        16 - solvable,
        0,
        16,
    )
    assert data["solver"]["mean_score"] == mean(result.best_score for result in results)
    assert data["interval"][0] < solvable / 16 < data["interval"][1]
    assert "all-seeing" in str(stats)


@pytest.mark.parametrize(
    "change",
    [
        {"game": 1},
        {"players": ["clever"]},
        {"deals": 0},
        {"jobs": 0},
        {"seed": -1},
        {"face": "stock"},
    ],
    ids=str,
)
def test_statistics_refuse_bad_settings(change):
    with pytest.raises(opencards.OptionError):
        player_stats(**{"game": 65, "players": ["greedy"], "deals": 1, "size": "3x3"} | change)
