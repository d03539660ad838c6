"""Exports against the referee, by CP-SAT and by CaDiCaL, and the way from an answer back to moves."""

import itertools
import json
import os
import random
import re
import shutil
from dataclasses import replace

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

import opencards
from solver.export.dimacs import Cnf
from solver.export.problems import problem_text
from tests.support import ROOT
from tests.support.exhaustive import verdict
from tests.support.outside_solvers import by_cadical, tally
from tests.support.positions import position52, position65, rich_boards
from tests.support.soundness52 import hand_written

WON = "65:3R3G./..3B"
ODD = [
    "65:.",
    "65:3R",
    "52:........,stock=,hand=1R10R1Y10Y1G10G1B10B",
    "52:........,stock=,hand=1R10R1Y10Y1G10G1B10B,chain=yes,end=stock",
    "52:10R.10Y1Y10B.1B.,stock=1R,hand=1G10G,suits=RRYYGGBB,end=stock",  # its model holds a constant
]
needs_cadical = pytest.mark.skipif(
    not (shutil.which("cadical") or os.environ.get("CI") or os.environ.get("OPENCARDS_REQUIRE_BROWSER")),
    reason="cadical is not installed",
)


def small_positions():
    yield from (position65(seed, 10) for seed in range(80))
    for seed in range(120):
        position = position52(seed, 2)
        position = replace(position, rules=position.rules._replace(end=("hand", "stock")[seed // 2 % 2]))
        yield hand_written(position, random.Random(seed)) if seed % 2 else position
    yield from map(opencards.parse, ODD)


def solved(path):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format(path.read_text())
    solver.parameters.num_workers = 1
    return solver.solve(model), solver.response_proto


@pytest.mark.slow
def test_the_cpsat_model_is_complete_in_itself(tmp_path):
    for position in small_positions():
        opencards.export(position, path := tmp_path / "deal.pbtxt")
        status, response = solved(path)
        assert status == (cp_model.OPTIMAL if verdict(position) == "solvable" else cp_model.INFEASIBLE), (
            position
        )
        if status == cp_model.OPTIMAL:
            for answer in str(response), list(response.solution):
                assert opencards.decode(position, answer, format="cpsat").positions()[-1].is_solved


@needs_cadical
def test_cadical_agrees_with_the_referee():
    for position in small_positions():
        assert by_cadical(position) == verdict(position), position


@pytest.mark.slow
@needs_cadical
def test_cadical_gives_our_verdict_on_larger_positions():
    assert tally(64) == {"solvable": 32, "unsolvable": 32}


def test_a_cnf_has_just_the_solutions_of_its_model():
    model = cp_model.CpModel()
    x, y, flag = model.new_int_var(-1, 2, "x"), model.new_int_var(1, 3, "y"), model.new_bool_var("flag")
    model.add(2 * x - y == -1).only_enforce_if(flag)
    model.add(x > y).only_enforce_if(~flag)
    model.add(True)
    model.add_bool_or([False, flag, ~flag])
    cnf = Cnf(model)
    clauses = [list(map(int, clause.split())) for clause in cnf.clauses]
    signed = itertools.product(*((number, -number) for number in range(1, cnf.count + 1)))
    found = [cnf.values(each) for each in map(set, signed) if all(map(each.intersection, clauses))]
    assert sorted(each[:3] for each in found) == [[0, 1, 1], [1, 3, 1], [2, 1, 0]]
    assert max(abs(literal) for clause in clauses for literal in clause) == cnf.count


@pytest.mark.parametrize("game", [65, 52])
def test_the_header_counts_and_every_variable_of_the_model_is_named(cli, game):
    text = cli("export", "--game", game, "--seed", 1, "--size", "8x2").stdout
    clauses = [list(map(int, line.split())) for line in text.splitlines() if line[0] not in "cp"]
    variables, count = map(int, re.search(r"^p cnf (\d+) (\d+)$", text, re.MULTILINE).groups())
    assert len(clauses) == count and max(abs(each) for clause in clauses for each in clause) <= variables
    names = dict(re.findall(r"^c var (\d+) (.+)", text, re.MULTILINE))
    assert len(set(names.values())) == len(names) == int(re.search(r"Variables from (\d+)", text)[1]) - 1


def test_the_binary_model_is_the_one_in_text(tmp_path):
    for name in "deal.pb", "deal.pbtxt":
        opencards.export(opencards.deal(52, 1), tmp_path / name)
    binary = cp_model_pb2.CpModelProto.FromString((tmp_path / "deal.pb").read_bytes())
    assert binary.constraints
    assert binary == text_format.Parse((tmp_path / "deal.pbtxt").read_text(), cp_model_pb2.CpModelProto())


@pytest.mark.parametrize(
    "answer", [b"c hello\ns SATISFIABLE\nv 1 2\nv 3 0\n", b"SAT\r\n1 2 3 0\r\n", "v 1 2 3 0".encode("utf-16")]
)
def test_an_answer_becomes_a_result_that_verifies(cli, tmp_path, answer):
    (path := tmp_path / "answer").write_bytes(answer)
    result = json.loads(cli("decode", WON, "--answer", path, "--json").stdout)
    assert result["moves"] == [{"from": "c1", "to": "c2", "take": ["a2", "b2", "c2"]}]
    assert opencards.verify(result).valid


@pytest.mark.parametrize(
    ("answer", "format", "cause"),
    [
        ("", "cnf", "is empty"),
        ("c\ns UNSATISFIABLE", "cnf", "line 2: the solver says UNSATISFIABLE"),
        ("p cnf 3 5", "cnf", "'p' is not a literal"),
        ("s SATISFIABLE\nv -1 0", "cnf", "gives no win"),
        ("v 1 0", "cpsat", "status: OPTIMAL"),
        ("status: INFEASIBLE", "cpsat", "says INFEASIBLE"),
        ("status: OPTIMAL\nsolution: [1, 1]", "cpsat", "has 2 values"),
    ],
)
def test_a_bad_answer_is_refused(cli, tmp_path, answer, format, cause):
    (path := tmp_path / "answer").write_text(answer)
    result = cli("decode", WON, "--answer", path, "--format", format)
    assert result.exit_code == 2
    assert cause in result.stderr and str(path) in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "format", "cause"),
    [
        (rich_boards({})[0], "cnf", "over 100 lines"),
        (opencards.deal(65, 3, overlay=True), "cnf", "over 100,000 possible moves"),
        (opencards.deal(52, 1, face="down"), "cnf", "face=up"),
        (opencards.deal(4, 1), "cpsat", "no model"),
        (WON, "lp", "cnf"),
    ],
    ids=["lines", "moves", "closed", "for two", "format"],
)
def test_a_refusal_writes_nothing(tmp_path, position, format, cause):
    with pytest.raises(opencards.InputError, match=cause):
        opencards.export(position, tmp_path / "deal", format=format)
    assert not list(tmp_path.iterdir())


def follows(clause, clauses):
    """Whether its negation leads to a conflict by unit propagation."""
    false = set(clause)
    while True:
        left = [each - false for each in clauses if false.isdisjoint(-literal for literal in each)]
        units = {-literal for each in left if len(each) == 1 for literal in each}
        if not all(left) or any(-literal in units for literal in units):
            return True
        if not units:
            return False
        false |= units


def test_the_manuals_proof_refutes_todays_export(cli):
    def clauses_in(name):
        lines = (ROOT / "docs/study/proof" / name).read_text().splitlines()
        return [set(map(int, line.split()[:-1])) for line in lines if line[0] not in "cpd"]

    exported = cli("export", "--game", 52, "--size", "8x3", "--seed", 2).stdout
    assert (ROOT / "docs/study/proof/lost.cnf").read_text() == exported
    clauses = clauses_in("lost.cnf")
    assert not follows(set(), clauses)
    for clause in clauses_in("lost.drat"):
        assert follows(clause, clauses)
        clauses.append(clause)
    assert clauses[-1] == set()


@pytest.mark.parametrize(
    ("answer", "format"),
    [
        ("s SATISFIABLE\nv 1\nv 0\ns SATISFIABLE\nv -1 0\ns UNSATISFIABLE", "cnf"),
        ("s SATISFIABLE\nv 1 0\ns SOLUTIONS 1", "cnf"),
        ("SAT\n1\nUNSAT", "cnf"),
        ("status: OPTIMAL\nsolution: [{values}]\nstatus: FEASIBLE\nsolution: [{values}]", "cpsat"),
    ],
)
def test_the_first_model_is_taken_whatever_follows(answer, format):
    values = ", ".join("1" * problem_text(opencards.parse("65:1R2R3R"), "cpsat").count("variables {"))
    assert opencards.decode("65:1R2R3R", answer.format(values=values), format=format).verdict == "solvable"
