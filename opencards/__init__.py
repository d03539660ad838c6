"""Solve, generate and play the games of open playing cards.

The names that need compiled code are imported on first use, so that importing the package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from generators.deals import deal
from opencards.positions import parse, read, render, save
from puzzles.board import CELL_NAMES, parse_cell
from puzzles.cards import Card
from puzzles.duels.duel import Duel, Step
from puzzles.errors import (
    IllegalMoveError,
    InputError,
    NotationError,
    OptionError,
    PositionError,
    RecordError,
)
from puzzles.game52.closed import Closed52, Land, Place
from puzzles.game52.referee import Lift, Move52, Position52
from puzzles.game65.closed import Closed65, Turn
from puzzles.game65.referee import Move65, Position65
from puzzles.position import Position
from puzzles.witness import Witness
from solver.analysis import Analysis, Opening
from solver.result import Hint, Result

if TYPE_CHECKING:
    from generators.daily import daily
    from generators.duel_puzzles import DuelPuzzle, generate_duel_puzzles
    from generators.generate import generate
    from generators.packs.formats import save_pack
    from generators.puzzle import Puzzle
    from opencards.blind_play import PlayerStats, player_stats
    from opencards.bundled import collection
    from opencards.game_record import Game, read_games
    from opencards.graph_pictures import save_order_graph, save_win_graph
    from opencards.matches import Match, match
    from opencards.surveys.results import Survey
    from opencards.surveys.survey import open_survey, stats
    from opencards.verification import verify
    from solver.analyse import analyse
    from solver.best_score import BestScore
    from solver.checking import Verification
    from solver.graphs import order_graph, win_graph
    from solver.players import choose_move
    from solver.solve import hint, solve

_LAZY = {
    "daily": "generators.daily",
    "DuelPuzzle": "generators.duel_puzzles",
    "generate_duel_puzzles": "generators.duel_puzzles",
    "generate": "generators.generate",
    "save_pack": "generators.packs.formats",
    "Puzzle": "generators.puzzle",
    "PlayerStats": "opencards.blind_play",
    "player_stats": "opencards.blind_play",
    "BestScore": "solver.best_score",
    "collection": "opencards.bundled",
    "Game": "opencards.game_record",
    "read_games": "opencards.game_record",
    "save_order_graph": "opencards.graph_pictures",
    "save_win_graph": "opencards.graph_pictures",
    "Match": "opencards.matches",
    "match": "opencards.matches",
    "Survey": "opencards.surveys.results",
    "open_survey": "opencards.surveys.survey",
    "stats": "opencards.surveys.survey",
    "verify": "opencards.verification",
    "analyse": "solver.analyse",
    "Verification": "solver.checking",
    "order_graph": "solver.graphs",
    "win_graph": "solver.graphs",
    "choose_move": "solver.players",
    "hint": "solver.solve",
    "solve": "solver.solve",
}

__all__ = [
    "CELL_NAMES",
    "Analysis",
    "BestScore",
    "Card",
    "Closed52",
    "Closed65",
    "Duel",
    "DuelPuzzle",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "Land",
    "Lift",
    "Match",
    "Move52",
    "Move65",
    "NotationError",
    "Opening",
    "OptionError",
    "Place",
    "PlayerStats",
    "Position",
    "Position52",
    "Position65",
    "PositionError",
    "Puzzle",
    "RecordError",
    "Result",
    "Step",
    "Survey",
    "Turn",
    "Verification",
    "Witness",
    "analyse",
    "choose_move",
    "collection",
    "daily",
    "deal",
    "generate",
    "generate_duel_puzzles",
    "hint",
    "match",
    "open_survey",
    "order_graph",
    "parse",
    "parse_cell",
    "player_stats",
    "read",
    "read_games",
    "render",
    "save",
    "save_order_graph",
    "save_pack",
    "save_win_graph",
    "solve",
    "stats",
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
