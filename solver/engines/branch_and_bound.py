"""The depth-first engine for a shortfall."""

from puzzles.position import Position
from solver.engines.findings import Findings
from solver.games.lookup import loaded_shortfall
from solver.kernels.deal import STOPPED, Technique
from solver.kernels.table import new_table
from solver.limits import Limits

_TABLE_MEGABYTES = 256  # only the part that a search fills is ever touched


def depth_first(
    position: Position, known: Findings, limits: Limits, techniques: Technique = Technique.ALL
) -> Findings:
    """Add to what is `known`. Switching off a technique never changes a settled answer."""
    table = new_table(min(limits.megabytes, _TABLE_MEGABYTES))
    workspace = loaded_shortfall(position, techniques)
    status, deal = workspace.search(table, known.best, known.floor, limits), workspace.deal
    best = int(deal["best"])
    return Findings(
        best,
        int(deal["floor"]) if status == STOPPED else best,
        known.moves if best == known.best else workspace.best_play(position),
        "dfs",
        known.nodes + workspace.nodes,
        limits.reached if status == STOPPED else None,
    )
