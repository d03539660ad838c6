"""The depth-first engine, and the witnesses that its pruning rules give."""

from functools import cache

from puzzles.games.registry import GAMES
from puzzles.notation import parse_code
from puzzles.position import Position
from puzzles.witness import Witness
from solver.abilities import CompiledScore, CompiledSearch
from solver.engines.findings import Findings
from solver.kernels.bits import cells_of
from solver.kernels.deal import LOST, STOPPED, WON, Technique
from solver.kernels.table import new_table
from solver.kernels.workspace import Space
from solver.limits import Limits

_TABLE_MEGABYTES = 256  # for a best score; only the part that a search fills is ever touched


def loaded(position: Position, techniques: Technique = Technique.ALL) -> Space:
    """This thread's workspace for the game, which holds `position` until the next call."""
    return CompiledSearch.required(position).space.reused(position, techniques)


def depth_first(position: Position, limits: Limits, techniques: Technique = Technique.ALL) -> Findings:
    workspace = loaded(position, techniques)
    status = workspace.search(limits)
    nodes = workspace.nodes
    if status == WON:
        return Findings(0, 0, workspace.win(), "dfs", nodes)
    if status == LOST:
        return Findings(1, 1, None, "dfs", nodes, doomed=cells_of(workspace.found["witness"]))
    return Findings(1, 0, None, "dfs", nodes, limit=limits.reached)


def least_shortfall(
    position: Position, known: Findings, limits: Limits, techniques: Technique = Technique.ALL
) -> Findings:
    """Branch and bound, from what is `known`. Switching off a technique never changes a settled answer."""
    table = new_table(min(limits.megabytes, _TABLE_MEGABYTES))
    workspace = CompiledScore.required(position).shortfall.reused(position, techniques)
    status, found = workspace.search(table, known.best, known.floor, limits), workspace.found
    best = int(found["best"])
    return Findings(
        best,
        int(found["floor"]) if status == STOPPED else best,
        known.moves if best == known.best else workspace.best_play(position),
        "dfs",
        workspace.nodes,
        limits.reached if status == STOPPED else None,
    )


def find_witness(position: Position, loss: Findings, limits: Limits) -> Witness | None:
    """A short reason for a loss, if the pruning rules see one before any choice is made."""
    if not CompiledSearch.of(position):
        return None
    if loss.doomed is None:
        loss = depth_first(position, Limits(None, limits.megabytes, work=0))
    if not (cells := loss.doomed):
        return None
    witness = position.witness(cells[:1]) or position.witness(cells)
    if witness is None:
        raise AssertionError(f"the referee rejects the kernel's witness for {position.code}")
    return witness


@cache
def prepare(*kinds: type[Position]) -> None:
    """Compile or load the search of these games, or of all, so that no later call waits for the compiler."""
    for kind in kinds or GAMES.values():
        if search := CompiledSearch.of_game(kind):
            depth_first(parse_code(search.space.EXAMPLE), Limits(None, 1))
