"""From a position to its game's workspaces. A game's kernels are imported when they are first needed."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from puzzles.errors import OptionError
from puzzles.games.solitaire import OpenSolitaire
from puzzles.notation import parse_code
from puzzles.position import Position
from solver.kernels.deal import Technique
from solver.kernels.workspace import Rollouts, Shortfall, Space

SPACES = {
    65: "solver.games.game65.kernel.workspace:Space65",
    52: "solver.games.game52.kernel.workspace:Space52",
}
_SHORTFALLS = {
    65: "solver.games.game65.closed.workspace:Shortfall65",
    52: "solver.games.game52.closed.workspace:Shortfall52",
}
_ROLLOUTS = {
    65: "solver.games.game65.closed.workspace:Rollouts65",
    52: "solver.games.game52.closed.workspace:Rollouts52",
}

_imported: Any = cache(resolve_name)


def loaded(position: Position, techniques: Technique = Technique.ALL) -> Space:
    if not isinstance(position, OpenSolitaire):
        raise OptionError("this is for the open solitaires, games 65 and 52 with every card face up")
    kind: type[Space] = _imported(SPACES[position.game])
    return kind.reused(position, techniques)


def loaded_shortfall(position: Position, techniques: Technique = Technique.ALL) -> Shortfall:
    kind: type[Shortfall] = _imported(_SHORTFALLS[position.game])
    return kind.reused(position, techniques)


def loaded_rollouts(position: Position) -> Rollouts:
    kind: type[Rollouts] = _imported(_ROLLOUTS[position.game])
    return kind.reused(position)


def example(game: int) -> Position:
    return parse_code(_imported(SPACES[game]).EXAMPLE)
