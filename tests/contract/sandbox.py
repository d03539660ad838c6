"""Keeping the games that a test registers from the other tests."""

import sys
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from puzzles.games import registry

EXAMPLES = Path(__file__).parents[2] / "examples"
RULES = [str(path) for path in (*sorted(EXAMPLES.glob("*.py")), Path(__file__).with_name("own_rules.py"))]


@contextmanager
def games_restored():
    tables = ("EVERY_KIND", "NUMBERS", "GAMES", "CLOSED_GAMES", "DUELS", "ALL_OPTIONS", "_BY_NAME")
    kept = [(table, copy(table)) for table in map(vars(registry).get, tables)]
    modules = set(sys.modules)
    try:
        yield
    finally:
        for table, old in kept:
            table.clear()
            (table.extend if isinstance(table, list) else table.update)(old)
        for name in [name for name in sys.modules.keys() - modules if name.startswith("opencards_rules_")]:
            del sys.modules[name]
