import pytest

from puzzles.games.game65.deductions import Checker65
from puzzles.language import translated
from puzzles.notation import parse_code
from solver.games.game65 import deductions as rules
from solver.games.game65.reasoning import Reasoner65
from solver.reasoning import reason
from tests.support.positions import MIXES_65, rich_boards
from tests.support.reasoning import json_of
from tests.support.soundness65 import audit, sample

# For each rule, a position that it is needed for, and words of its step.
NEEDING = {
    "stranded": ("65:.40Y.40G40R/...../....5Y", "5Y on e1 fits into no line"),
    "no_move": ("65:30G1R20R20Y10Y30R3R2G", "no shift makes one"),
    "must_take": (
        "65:..../4G.40B./.20G3R40R/.4R..,removal=forced,overlay=yes",
        "3R on c2 and 40R on d2 already stand",
    ),
    "only_way": (
        "65:...../..1R7G./.10G.1G2R/..4R..",
        "4R on c1 has only one way out: with 2R on e2 and 1R on c3",
    ),
    "blocked": (
        "65:3Y4Y.70R.8R80R70G/5G5B80G30Y.20B.40G",
        "5B goes first, by a move that does not need c1 empty",
    ),
    "deadlock": ("65:1G/2Y/10G/30R/1Y/1R/40R/20R", "2Y on a7 and 1G on a8 are now waiting"),
    "partners": ("65:..../.70G../.5R8G./.50Y5G60G", "50Y on b1 and 5G on c1"),
    "would_strand": (
        "65:20R2R30R...../....80R70R60Y.",
        "take 60Y on g1 and 2R on b2 in one move and leave 20R",
    ),
    "waiting": (
        "65:3R..80B50R/.8R50G2B5G/.30G10B7R50Y/....10G",
        "leave with 5G on e3, or after it",
    ),
    "counting": ("65:.20R4R/10Y40Y1R/10R.7Y/50R2R20Y", "3 at a time, and that never adds up to 10."),
    "two_for_two": ("65:.2R1Y.4Y/30R..10Y5R/5Y1R20R40R.", "needs 5Y on a1 or 30R on a2"),
    "queue": ("65:60R20Y60Y1Y30Y10R2Y6R", "leave before 60Y on c1"),
}


def test_a_step_names_no_shift_that_could_never_be_made():
    """6G could also join 5G and 7G on e2, but that cell is cleared only after they have left."""
    chain = reason(Reasoner65(parse_code("65:.6G7G5R./2G..5G4G/4B2B4Y7R6R/2Y..8G.")))
    assert any("with 6G on b4 and 7G on c4, by shifting 5G to a4." in step.text for step in chain.steps)


def test_every_rule_has_a_position():
    assert NEEDING.keys() == Checker65.LEVELS.keys()


@pytest.mark.parametrize("rule", NEEDING)
def test_a_rule_alone_makes_its_step(rule):
    class Without(Reasoner65):
        def deductions(self, known, level):
            return (each for each in super().deductions(known, level) if each.rule != rule)

    code, words = NEEDING[rule]
    position, level = parse_code(code), Checker65.LEVELS[rule]
    chain = reason(Reasoner65(position), level=level)
    assert chain.complete and not reason(Without(position), level=level).complete
    step = next(step for step in chain.steps if step.rule == rule)
    assert words in step.text and translated(step.text, "ru") != step.text
    assert Checker65(position).check(json_of(chain)["steps"])[:3] == (chain.conclusion, level, None)


@pytest.mark.slow
@pytest.mark.parametrize("mix", range(8))
def test_no_deduction_strikes_out_a_win(mix):
    counts = [audit(sample(seed)) for seed in range(mix, 160, 8)]
    assert not [name for each in counts for name in each if name.startswith("FAULT")]
    assert any(each["solved"] for each in counts) and any(each["lost"] for each in counts)


def test_the_audit_sees_an_unsound_rule(monkeypatch):
    def forgetful(ways, live):
        return (each._replace(needs=0) for each in rules.only_way(ways, live))

    monkeypatch.setitem(rules.RULES, 3, (forgetful,))
    assert any(name.startswith("FAULT: only_way") for seed in range(100) for name in audit(sample(seed)))


def test_a_standing_line_is_taken_not_shifted():
    chain = reason(Reasoner65(parse_code("65:1R2R3R.")))
    assert [move.to_json() for move in chain.moves] == [
        {"from": None, "to": None, "take": ["a1", "b1", "c1"]}
    ]


def test_an_empty_board_is_solved():
    position = parse_code("65:.../...")
    chain = reason(Reasoner65(position))
    assert (chain.conclusion, chain.steps, chain.moves) == ("solved", (), ())
    assert Checker65(position).check([], []).conclusion == "solved"


def test_where_several_win_it_says_what_is_forced():
    position = parse_code("65:1R2R3R...../......../8B8Y8G..8B8Y8G")
    chain = reason(Reasoner65(position))
    data = json_of(chain)
    assert (data["conclusion"], data["forced"]) == ("several", [["a3", "b3", "c3"]])
    assert data["free"] == ["a1", "b1", "c1", "f1", "g1", "h1"]
    assert position.replay(chain.moves)[-1].is_solved


@pytest.mark.parametrize("options", MIXES_65)
def test_a_board_rich_in_lines_ends_within_its_work(options):
    data = json_of(reason(Reasoner65(rich_boards(options)[0]), work=30_000))
    assert (data["conclusion"], data["steps"], len(data["free"])) == ("limit", [], 64)
