"""The table of games that have kernels, and each thread's workspaces for them."""

import threading
from collections.abc import Callable

from puzzles.errors import OptionError
from puzzles.games.solitaire import OpenSolitaire
from puzzles.position import Position
from solver.games.game52.kernel.workspace import Workspace52
from solver.games.game65.kernel.workspace import Workspace65
from solver.kernels.deal import Technique
from solver.workspace import Workspace

WORKSPACES: dict[int, Callable[[], Workspace]] = {65: Workspace65, 52: Workspace52}


class _Workspaces(threading.local):
    def __init__(self) -> None:
        self.by_game = {game: make() for game, make in WORKSPACES.items()}


_own = _Workspaces()


def loaded(position: Position, techniques: Technique = Technique.ALL) -> Workspace:
    """This thread's workspace for the game, holding `position` until the next call."""
    if not isinstance(position, OpenSolitaire):
        raise OptionError("this is for the open solitaires, games 65 and 52 with every card face up")
    workspace = _own.by_game[position.game]
    workspace.load(position, techniques)
    return workspace
