"""The depth-first engine, and the witnesses that its pruning rules give."""

from functools import cache

from puzzles.board import Cell
from puzzles.games.game65.referee import Position65
from puzzles.notation import parse_code
from puzzles.position import Position
from puzzles.witness import Witness
from solver.kernels.bits import cells_of
from solver.kernels.deal import LOST, WON, Technique
from solver.limits import Limits
from solver.result import Answer
from solver.workspaces import loaded


def depth_first(position: Position, limits: Limits, techniques: Technique = Technique.ALL) -> Answer:
    workspace = loaded(position, techniques)
    status = workspace.search(limits)
    nodes = int(workspace.deal["nodes"])
    if status == WON:
        return Answer("dfs", "solvable", nodes, workspace.win())
    if status == LOST:
        return Answer("dfs", "unsolvable", nodes, doomed=cells_of(workspace.deal["witness"]))
    return Answer("dfs", "unknown", nodes, limit=limits.reached)


def find_witness(position: Position, loss: Answer, limits: Limits) -> Witness | None:
    """A short reason for a loss, if the pruning rules see one before any choice is made."""
    cells = _doomed_cells(position, limits) if loss.doomed is None else loss.doomed
    if not cells and isinstance(position, Position65) and (takes := position.compulsory_takes()):
        cells = _doomed_cells(position.replay(takes)[-1], limits)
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
    for code in ("65:.", "52:1R.1G.1B.1Y.,stock=1R1Y1G1B"):
        depth_first(parse_code(code), Limits(None, 1))
