"""The computer players of the games for two. A choice depends only on what shows, and on the seed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzles.errors import OptionError
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.referee import Duel, Step
from puzzles.language import say
from puzzles.seeds import Stream
from solver.games.duels.search import SLOT_BYTES, WORK_PER_NODE, choose, new_table
from solver.games.duels.workspace import DuelBoard, Prospect, step_of
from solver.kernels.bits import signed
from solver.limits import Limits


class Level(NamedTuple):
    nodes: int
    noise: int  # the range of the error added to each guess, in hundredths of a card; a power of two less one


LEVELS = {
    "bot1": Level(100, 255),
    "bot2": Level(3_000, 63),
    "bot3": Level(60_000, 3),
    "bot4": Level(500_000, 3),
    "bot5": Level(4_000_000, 3),
}
LEVELS["bot"] = LEVELS["bot3"]

_MOST_SLOTS = 1 << 20


class Choice(NamedTuple):
    move: Step
    value: int  # for the mover, in hundredths of a card
    depth: int  # in plies
    nodes: int


def allowance(position: Duel, nodes: int) -> int:
    """Game 18 gets fewer nodes, because looking for lines makes each about three times as slow."""
    return nodes // 3 if isinstance(position, Game18) else nodes


def think(position: Duel, seed: int, level: Level, limits: Limits | None = None) -> Choice:
    """The bot's move. `limits` can only cut its level short."""
    workspace = _workspace(position)
    deal, limits = workspace.deal, limits or Limits(None)
    deal["seed"], deal["noise"] = signed(Stream(seed).next()), level.noise
    nodes = allowance(position, level.nodes)
    table = new_table(min(nodes, _MOST_SLOTS, int(limits.megabytes * 2**20) // SLOT_BYTES))
    workspace.run(choose, table, limits=limits.share(work=nodes * WORK_PER_NODE))
    choice, value, depth = (int(workspace.found[name]) for name in ("choice", "answer", "depth_reached"))
    return Choice(step_of(choice), value, depth, workspace.nodes)


def greedy(position: Duel, seed: int) -> Step:
    """A win if there is one, else a face-down card, else the largest gain. The seed breaks ties."""

    def priority(prospect: Prospect) -> tuple[bool, bool, int]:
        stack = () if prospect.move.target is None else position.board[prospect.move.target]
        return prospect.wins, bool(stack) and stack[0].down, prospect.gain

    prospects = _workspace(position).prospects()
    most = max(map(priority, prospects))
    best = [prospect.move for prospect in prospects if priority(prospect) == most]
    return best[Stream(seed).below(len(best))]


def _workspace(position: Duel) -> DuelBoard:
    if position.outcome != "playing":
        raise OptionError(say("solver.no_choice"))
    return DuelBoard(position.view())


def _bot(level: Level, position: Duel, seed: int) -> Step:
    return think(position, seed, level).move


PLAYERS: dict[str, Callable[[Duel, int], Step]] = {
    "greedy": greedy,
    **{name: partial(_bot, level) for name, level in sorted(LEVELS.items())},
}
