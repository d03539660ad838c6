"""Kernels say truly what they write, and the shared ones are compiled for the game that is loaded."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import solver
from solver.games.game65 import moves, search
from solver.kernels.space import register_space

ROOT = Path(solver.__file__).parents[1]


def root_of(node):
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", None)


def written_by(function, module):
    """The names whose fields it assigns, or that it hands to a kernel that may write them."""
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            yield root_of(node)
        elif isinstance(node, ast.Call) and hasattr(
            called := vars(module).get(root_of(node.func)), "py_func"
        ):
            parameters = ast.parse(inspect.getsource(called.py_func)).body[0].args.args
            for parameter, argument in zip(parameters, node.args, strict=True):
                if ast.unparse(parameter.annotation) == "Written":
                    yield root_of(argument)


def test_no_kernel_writes_a_part_that_it_takes_as_read():
    checked = 0
    for path in (ROOT / "solver").rglob("*.py"):
        if ": Read" not in (text := path.read_text("utf-8")):
            continue
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for function in (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)):
            read = {each.arg for each in function.args.args if getattr(each.annotation, "id", "") == "Read"}
            assert not read & set(written_by(function, module)), (module.__name__, function.name)
            checked += len(read)
    assert checked > 100


def test_an_edit_to_a_game_s_kernel_gives_its_memory_a_new_type(monkeypatch):
    mark = register_space(search)
    assert register_space(search) == mark
    monkeypatch.setattr(moves.list_slots.py_func, "__code__", root_of.__code__)
    assert register_space(search) != mark
