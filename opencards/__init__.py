"""Solve, generate and play the games of open playing cards.

Each name is imported on first use, so that importing the package is quick.
"""

from typing import TYPE_CHECKING, Any

from opencards.name_clashes import claim_packages

if TYPE_CHECKING:
    from generators.daily import daily as daily
    from generators.deals import deal as deal
    from generators.duel_puzzle import DuelPuzzle as DuelPuzzle
    from generators.duel_puzzles import generate_duel_puzzles as generate_duel_puzzles
    from generators.generate import generate as generate
    from generators.packs.formats import save_pack as save_pack
    from generators.puzzle import Puzzle as Puzzle
    from opencards.blind_play import PlayerStats as PlayerStats
    from opencards.blind_play import player_stats as player_stats
    from opencards.bundled import collection as collection
    from opencards.game_record import Game as Game
    from opencards.game_record import read_games as read_games
    from opencards.graph_pictures import save_order_graph as save_order_graph
    from opencards.graph_pictures import save_win_graph as save_win_graph
    from opencards.matches import Match as Match
    from opencards.matches import match as match
    from opencards.positions import parse as parse
    from opencards.positions import read as read
    from opencards.positions import render as render
    from opencards.positions import save as save
    from opencards.surveys.results import Survey as Survey
    from opencards.surveys.survey import open_survey as open_survey
    from opencards.surveys.survey import stats as stats
    from opencards.verification import verify as verify
    from puzzles.board import CELL_NAMES as CELL_NAMES
    from puzzles.board import parse_cell as parse_cell
    from puzzles.cards import Card as Card
    from puzzles.errors import IllegalMoveError as IllegalMoveError
    from puzzles.errors import InputError as InputError
    from puzzles.errors import NotationError as NotationError
    from puzzles.errors import OptionError as OptionError
    from puzzles.errors import PositionError as PositionError
    from puzzles.errors import RecordError as RecordError
    from puzzles.games.duel import Duel as Duel
    from puzzles.games.duel import Step as Step
    from puzzles.games.game52.closed import Closed52 as Closed52
    from puzzles.games.game52.closed import Land as Land
    from puzzles.games.game52.closed import Place as Place
    from puzzles.games.game52.referee import Lift as Lift
    from puzzles.games.game52.referee import Move52 as Move52
    from puzzles.games.game52.referee import Position52 as Position52
    from puzzles.games.game65.closed import Closed65 as Closed65
    from puzzles.games.game65.closed import Turn as Turn
    from puzzles.games.game65.referee import Move65 as Move65
    from puzzles.games.game65.referee import Position65 as Position65
    from puzzles.position import Position as Position
    from puzzles.witness import Witness as Witness
    from solver.analysis.graphs import order_graph as order_graph
    from solver.analysis.graphs import win_graph as win_graph
    from solver.analysis.report import Analysis as Analysis
    from solver.analysis.report import Opening as Opening
    from solver.analysis.study import analyse as analyse
    from solver.best_score import BestScore as BestScore
    from solver.players.roster import choose_move as choose_move
    from solver.result import Hint as Hint
    from solver.result import Result as Result
    from solver.solve import hint as hint
    from solver.solve import solve as solve
    from solver.verification.report import Verification as Verification

_NAMES = {
    "generators.daily": "daily",
    "generators.deals": "deal",
    "generators.duel_puzzle": "DuelPuzzle",
    "generators.duel_puzzles": "generate_duel_puzzles",
    "generators.generate": "generate",
    "generators.packs.formats": "save_pack",
    "generators.puzzle": "Puzzle",
    "opencards.blind_play": "PlayerStats player_stats",
    "opencards.bundled": "collection",
    "opencards.game_record": "Game read_games",
    "opencards.graph_pictures": "save_order_graph save_win_graph",
    "opencards.matches": "Match match",
    "opencards.positions": "parse read render save",
    "opencards.surveys.results": "Survey",
    "opencards.surveys.survey": "open_survey stats",
    "opencards.verification": "verify",
    "puzzles.board": "CELL_NAMES parse_cell",
    "puzzles.cards": "Card",
    "puzzles.games.duel": "Duel Step",
    "puzzles.errors": "IllegalMoveError InputError NotationError OptionError PositionError RecordError",
    "puzzles.games.game52.closed": "Closed52 Land Place",
    "puzzles.games.game52.referee": "Lift Move52 Position52",
    "puzzles.games.game65.closed": "Closed65 Turn",
    "puzzles.games.game65.referee": "Move65 Position65",
    "puzzles.position": "Position",
    "puzzles.witness": "Witness",
    "solver.analysis.study": "analyse",
    "solver.analysis.report": "Analysis Opening",
    "solver.best_score": "BestScore",
    "solver.verification.report": "Verification",
    "solver.analysis.graphs": "order_graph win_graph",
    "solver.players.roster": "choose_move",
    "solver.result": "Hint Result",
    "solver.solve": "hint solve",
}
_MODULE_OF = {name: module for module, names in _NAMES.items() for name in names.split()}

claim_packages()


def __dir__() -> list[str]:
    return list(_MODULE_OF)


if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'opencards' has no attribute {name!r}")
        # `import_module` would go round the check for a clash of names.
        globals()[name] = getattr(__import__(_MODULE_OF[name], globals(), fromlist=[name]), name)
        return globals()[name]
