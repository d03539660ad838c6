"""Solve and analyse the solitaires of open playing cards.

The names that need compiled code are imported on first use, so that importing the package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from generators.deals import deal
from opencards.positions import parse, read, render, save
from puzzles.board import CELL_NAMES, parse_cell
from puzzles.cards import Card
from puzzles.errors import (
    IllegalMoveError,
    InputError,
    NotationError,
    OptionError,
    PositionError,
    RecordError,
)
from puzzles.game52.referee import Lift, Move52, Position52
from puzzles.game65.referee import Move65, Position65
from puzzles.position import Position
from puzzles.witness import Witness
from solver.analysis import Analysis, Opening
from solver.result import Hint, Result

if TYPE_CHECKING:
    from opencards.graph_pictures import save_order_graph, save_win_graph
    from opencards.verification import verify
    from solver.analyse import analyse
    from solver.checking import Verification
    from solver.graphs import order_graph, win_graph
    from solver.solve import hint, solve

_LAZY = {
    "Verification": "solver.checking",
    "analyse": "solver.analyse",
    "hint": "solver.solve",
    "order_graph": "solver.graphs",
    "save_order_graph": "opencards.graph_pictures",
    "save_win_graph": "opencards.graph_pictures",
    "solve": "solver.solve",
    "stats": "opencards.surveys.survey",
    "generate": "generators.generate",
    "daily": "generators.daily",
    "verify": "opencards.verification",
    "win_graph": "solver.graphs",
}

__all__ = [
    "CELL_NAMES",
    "Analysis",
    "Card",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "Lift",
    "Move52",
    "Move65",
    "NotationError",
    "Opening",
    "OptionError",
    "Position",
    "Position52",
    "Position65",
    "PositionError",
    "RecordError",
    "Result",
    "Verification",
    "Witness",
    "analyse",
    "deal",
    "hint",
    "order_graph",
    "parse",
    "parse_cell",
    "read",
    "render",
    "save",
    "save_order_graph",
    "save_win_graph",
    "solve",
    "verify",
    "win_graph",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'opencards' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
