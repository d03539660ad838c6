"""The rules of the design that a linter of imports cannot hold."""

import ast
import re
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("puzzles", "solver", "generators", "opencards")
    for path in (ROOT / package).rglob("*.py")
}
MOST_BRANCHES = 8
NUMBERS = {1, 4, 18, 48, 52, 65}
GAME_TYPE = re.compile(
    r"\b((Position|Closed|Move|Game)\d+|\w+Game|\w*Solitaire|Duel|Step|Turn|Place|Land|(CLOSED_)?GAMES|DUELS)\b"
)
OWN_FOLDER = re.compile(r"\.games\.(game\d+|capture|duels|kings|armies)\b|\.recipes\.(game\d+|duels)\b")


def branches(source):
    """The lines that test a game's type or number, or look one up in a table of numbers."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass"):
            asks = GAME_TYPE.search(ast.unparse(node.args[1]))
        elif isinstance(node, ast.Compare):
            text, values = (
                ast.unparse(node),
                (each.value for each in ast.walk(node) if isinstance(each, ast.Constant)),
            )
            named = {int(value) for value in values if str(value).isdigit()}
            asks = (
                GAME_TYPE.search(text)
                or named & {52, 65}
                or (named & NUMBERS and re.match(r"\S*\bgame (==|!=|(not )?in) ", text))
            )
        elif isinstance(node, ast.MatchClass | ast.MatchValue):
            asks = GAME_TYPE.search(ast.unparse(node)) or ast.unparse(node) in ("52", "65")
        elif isinstance(node, ast.Dict):
            asks = {52, 65} <= {key.value for key in node.keys if isinstance(key, ast.Constant)}
        else:
            continue
        if asks:
            yield node.lineno


@pytest.mark.parametrize(
    "source",
    [
        "isinstance(position, Position52 | Closed52)",
        "position.game != 48",
        "number == '65'",
        "game in DUELS",
        "kind.game not in (1, 4)",
        "type(position) is Position65",
        "{65: one, 52: other}[game]",
        "match position:\n case Duel(): pass",
    ],
)
def test_a_branch_is_noticed(source):
    assert list(branches(source))


def test_shared_code_does_not_ask_which_game_it_has():
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for module, path in SOURCES.items()
        if not OWN_FOLDER.search(module)
        for line in branches(path.read_text("utf-8"))
    ]
    assert len(found) <= MOST_BRANCHES, "\n".join(found)


def imports(module):
    """Those inside functions and those for annotations too."""
    for node in ast.walk(ast.parse(SOURCES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield (
                    f"{node.module}.{alias.name}" if f"{node.module}.{alias.name}" in SOURCES else node.module
                )


@pytest.mark.slow
def test_no_import_goes_round_in_a_circle():
    graph = nx.DiGraph((module, other) for module in SOURCES for other in imports(module) if other in SOURCES)
    assert graph.has_edge("solver.engines.portfolio", "solver.engines.cpsat")  # one inside a function
    assert next(nx.simple_cycles(graph), None) is None


def test_no_test_imports_a_benchmark():
    tests = (ROOT / "tests").rglob("*.py")
    assert not [
        path for path in tests if re.search(r"^\s*(from|import) benchmarks", path.read_text("utf-8"), re.M)
    ]
