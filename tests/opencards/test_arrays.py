"""Positions as arrays, and the tables of `solve_many` and `analyse_many`."""

import json

import numpy as np
import pytest

import opencards
from opencards import analyse_many, deal_many, from_array, solve_many, to_array
from opencards.surveys import chunks
from opencards.surveys import deals as given
from puzzles.games.plugins import load_rules
from puzzles.seeds import Stream
from solver.limits import Limits
from solver.solve import solve_within
from tests.contract.sandbox import RULES

SMALL = [
    (65, {"size": "5x3", "cards": 12}, {}),
    (65, {"size": "3x4"}, {"removal": "forced", "overlay": "yes"}),
    (52, {"size": "8x2"}, {}),
    (52, {"size": "8x2"}, {"end": "stock"}),
    (52, {"size": "8x1"}, {"chain": "yes", "suits": "RRYYGGBB"}),
    ("fours", {"size": "4x2"}, {}),
    ("pairs", {"size": "3x2"}, {"alike": "suit"}),
    (152, {"size": "8x1"}, {}),
]


@pytest.fixture(autouse=True)
def _own_games():
    for source in RULES:
        load_rules(source)


def played_on(game, shape, rules, count):
    """Every other one is a new deal."""
    stream = Stream(1)
    for seed in range(count):
        position = opencards.deal(game, seed, **shape, **rules)
        for _ in range(seed % 2 * stream.below(9)):
            position = (
                position.play(stream.pick(moves)) if (moves := list(position.legal_moves())) else position
            )
        yield position


@pytest.mark.parametrize(("game", "shape", "rules"), [*SMALL, (65, {}, {}), (52, {}, {})])
def test_seeded_deals_are_those_of_a_survey(game, shape, rules):
    expected = [opencards.deal(game, 7 * 10**10 + n, **shape, **rules) for n in range(20)]
    assert from_array(deal_many(game, 20, 7, **shape, **rules), game, **rules) == expected


@pytest.mark.parametrize(("game", "shape", "rules"), SMALL)
def test_an_array_gives_the_answers_of_solve(game, shape, rules):
    positions = list(played_on(game, shape, rules, 60))
    array = to_array(positions)
    assert from_array(array, game, **rules) == positions
    assert from_array(to_array(positions[3]), game, **rules) == positions[3]
    table = solve_many(np.asfortranarray(array, np.int32), game, **rules)
    for row, position in zip(table.to_pylist(), positions, strict=True):
        result = solve_within(position, Limits(None, 1024))
        reason = (
            (result.witness.kind if result.witness else "search") if result.verdict == "unsolvable" else None
        )
        assert (row["verdict"], row["reason"], row["nodes"]) == (result.verdict, reason, result.nodes)
        assert (row["length"] or 0) == len(result.moves)
    shared = ["deal", "verdict", "reason", "nodes", "length"]
    assert solve_many(positions, jobs=2).select(shared) == table.select(shared)


@pytest.mark.parametrize(("game", "shape", "rules"), SMALL)
def test_figures_are_those_of_analyse(game, shape, rules):
    positions = list(played_on(game, shape, rules, 24))
    for row in analyse_many(to_array(positions), game, **rules).to_pylist():
        expected = opencards.analyse(positions[row.pop("deal")]).to_json()
        assert row == {key: expected[key] for key in row}


def test_what_is_too_large_to_count_is_left_empty():
    (row,) = analyse_many(deal_many(65, 1), effort=0.01).to_pylist()
    assert (row["verdict"], row["exact"], row["luck"], row["sequences"]) == ("solvable", False, None, None)


@pytest.mark.parametrize("game", [65, 52])
def test_a_changed_cell_is_refused_exactly_if_the_referee_refuses_it(game):
    stream, refused = Stream(2), 0
    for deal in deal_many(game, 150, size="8x2" if game == 52 else "6x6"):
        good, cells = deal.copy(), deal.reshape(-1)
        one, other = stream.below(len(cells)), stream.below(len(cells))
        cells[[one, other]] = stream.pick([cells[[other, one]], cells[other], stream.below(65)])
        try:
            expected = opencards.solve(from_array(deal, game)).verdict
        except opencards.PositionError:
            refused += 1
            with pytest.raises(opencards.PositionError, match=r"^row 1: "):
                solve_many(np.stack([good, deal]), game)
        else:
            assert solve_many(np.stack([good, deal]), game)["verdict"][1].as_py() == expected
    assert 20 < refused < 130


@pytest.mark.parametrize(
    ("positions", "game", "words"),
    [
        (np.array([[[1, 2, 3]], [[1, 33, 1]]]), 65, "row 1: .*1R"),
        (np.array([[[1, 2, 3]], [[1, 257, 2]]]), 65, r"row 1: 257 at \[0, 1\] is no card"),
        (np.array([[[1, -1, 3]]], np.int8), 65, "row 0: -1"),
        (np.ones((2, 1, 2)), 65, "not float64"),
        (np.ones((2, 1, 2), bool), 65, "not bool"),
        (np.ma.masked_equal([[[1, 2, 3]]], 2), 65, "masked"),
        (np.zeros((4, 4), int), 65, r"\(deals, ranks, files\).*not \(4, 4\)"),
        (np.zeros((1, 9, 1), int), 65, "1 to 8"),
        (np.zeros((2, 3, 2, 8), int), 65, "give `game`"),
        (deal_many(52, 1)[0], None, r"\(deals, 3, ranks, files\)"),
        (np.zeros((2, 3, 8), int), 52, r"\(deals, 3, ranks, files\)"),
        (np.zeros((2, 3, 2, 4), int), 52, "row 0: "),
        (["65:1R2R3R", "65:9R"], None, "^row 1: "),
        (["65:1R2R3R", None], None, "^row 1: "),
        (["65:1R2R3R"], 52, "row 0: the survey is of game 52"),
        ([opencards.deal(48, 0)], None, "row 0: .*open solitaires"),
    ],
)
def test_bad_deals_are_refused(positions, game, words):
    with pytest.raises(opencards.InputError, match=words):
        solve_many(positions, game)


def test_with_no_game_named_a_stock_is_not_taken_for_a_board():
    deals = [opencards.deal(52, seed) for seed in (58, 1, 2)]
    assert from_array(to_array(deals[0])) == deals[0]
    assert solve_many(to_array(deals))["verdict"].to_pylist() == ["solvable", "unsolvable", "unsolvable"]
    boards = [opencards.deal(65, seed) for seed in range(3)]
    assert from_array(to_array(boards)) == boards


def test_an_array_holds_one_kind_of_position():
    for other in ("65:1R2R", "65:1R2R3R,overlay=yes", "fours:1R2R3R", "65:x1R2R3R,face=down"):
        with pytest.raises(opencards.PositionError, match=r"^row 1: "):
            to_array(["65:1R2R3R", other])


def test_a_variant_that_is_not_registered_is_not_taken_for_its_parent():
    class Never(opencards.Position65):
        def is_line(self, cards):
            return False

    position = Never(*vars(opencards.parse("65:1R2R3R")).values())
    for function in (solve_many, to_array):
        with pytest.raises(opencards.InputError, match="not registered"):
            function([position])


def test_new_deals_become_no_positions_but_for_the_sample(monkeypatch):
    made, position_in = [], chunks.position_in
    for module in (chunks, given):
        monkeypatch.setattr(module, "position_in", lambda *a, **k: made.append(1) or position_in(*a, **k))
    table = solve_many(deal_many(52, 20_000, 1), 52)
    assert len(made) < 100
    survey = opencards.stats(52, 20_000, 1)
    assert table == survey.rows().select(table.column_names)
    assert 0 < survey.cases[0].replayed < survey.solvable


def test_asking_for_the_moves_replays_every_win():
    deals = deal_many(52, 40, size="8x2")
    for row in solve_many(deals, 52, columns="moves").to_pylist():
        start = from_array(deals[row["deal"]], 52)
        end = start.replay(map(start.parse_move, json.loads(row["moves"] or "[]")))[-1]
        assert end.is_solved == row["replayed"] == (row["verdict"] == "solvable")


def test_codes_come_in_any_container_and_a_table_becomes_a_data_frame(tmp_path):
    pandas = pytest.importorskip("pandas")
    codes = ["65:1R2R3R", opencards.deal(52, 1, size="8x1").code]
    table = solve_many(codes)
    (tmp_path / "codes.txt").write_text("\n".join(codes))
    for each in (iter(codes), np.array(codes), pandas.Series(codes), table["code"], tmp_path / "codes.txt"):
        assert solve_many(each) == table
    assert table.to_pandas()["code"].tolist() == codes
    assert solve_many(codes[0]) == table[:1]
    assert solve_many([]) == table[:0] and len(analyse_many(np.zeros((0, 4, 4), int))) == 0


def test_a_survey_of_an_array_is_stored_and_compares_rules(tmp_path):
    deals, settings = deal_many(52, 50, 3, size="8x2"), {"compare": "chain=yes", "columns": "code"}
    survey = opencards.stats(52, codes=deals, out=tmp_path, **settings)
    seeded, shared = opencards.stats(52, 50, 3, size="8x2", **settings), ["case", "code", "verdict", "nodes"]
    assert opencards.open_survey(tmp_path).rows().select(shared) == seeded.rows().select(shared)
    assert survey.position(survey.rows().to_pylist()[3]) == from_array(deals[1], 52, chain=True)
    with pytest.raises(opencards.OptionError, match="other codes"):
        opencards.stats(52, codes=deals[::-1], out=tmp_path, **settings)
