"""The depth-first engine, and the witnesses that its pruning rules give."""

from functools import cache

from puzzles.board import Cell
from puzzles.position import Position
from puzzles.witness import Witness
from solver.games.lookup import SPACES, example, loaded
from solver.kernels.bits import cells_of
from solver.kernels.deal import LOST, WON, Technique
from solver.limits import Limits
from solver.result import Answer


def depth_first(position: Position, limits: Limits, techniques: Technique = Technique.ALL) -> Answer:
    workspace = loaded(position, techniques)
    status = workspace.search(limits)
    nodes = workspace.nodes
    if status == WON:
        return Answer("dfs", "solvable", nodes, workspace.win())
    if status == LOST:
        return Answer("dfs", "unsolvable", nodes, doomed=cells_of(workspace.deal["witness"]))
    return Answer("dfs", "unknown", nodes, limit=limits.reached)


def find_witness(position: Position, loss: Answer, limits: Limits) -> Witness | None:
    """A short reason for a loss, if the pruning rules see one before any choice is made."""
    cells = _doomed_cells(position, limits) if loss.doomed is None else loss.doomed
    if not cells and (opening := loaded(position).opening(position)):
        cells = _doomed_cells(position.replay(opening)[-1], limits)
    if not cells:
        return None
    witness = position.witness(cells[:1]) or position.witness(cells)
    if witness is None:
        raise AssertionError(f"the referee rejects the kernel's witness for {position.code}")
    return witness


def _doomed_cells(position: Position, limits: Limits) -> list[Cell] | None:
    return depth_first(position, Limits(None, limits.megabytes, work=0)).doomed


@cache
def prepare() -> None:
    """Compile or load the search of every game, so that only a first run waits for the compiler."""
    for game in SPACES:
        depth_first(example(game), Limits(None, 1))
