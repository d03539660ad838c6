"""The depth-first engine for a shortfall: each thread's memory, and the way to the kernels and back."""

import threading
from itertools import takewhile
from typing import Any

from puzzles.board import SIDE
from puzzles.cards import FACE_OF
from puzzles.games.game52.closed import Closed52, Land
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Position65
from puzzles.position import Position
from solver.engines.findings import Findings
from solver.games.game52.closed import steps as steps52
from solver.games.game52.closed.records import as_closed, optional_cell, whole_turns, write_position
from solver.games.game52.kernel import matching
from solver.games.game52.kernel import shortfall as search52
from solver.games.game65.closed.known_cards import all_cards, with_turns
from solver.games.game65.kernel import moves, ordering, slots
from solver.games.game65.kernel import shortfall as search65
from solver.games.game65.kernel import turning as turning65
from solver.games.game65.kernel.workspace import move_of
from solver.kernels.bits import mask_of
from solver.kernels.deal import STOPPED, Technique, new_record
from solver.kernels.jit import Array, Record
from solver.kernels.pages import new_pages
from solver.kernels.table import new_table
from solver.limits import Limits, run_kernel

_TABLE_MEGABYTES = 256  # only the part that a search fills is ever touched


class _Memory(threading.local):
    def __init__(self) -> None:
        parts65 = (moves, ordering, slots, turning65, search65)
        self.of65: Record = new_record([field for part in parts65 for field in part.FIELDS])[0]
        self.of52: Record = new_record([*steps52.FIELDS, *search52.FIELDS])[0]
        self.pages = new_pages(slots.LEVELS, search65.PAGE)
        self.matchings = new_record(list(matching.FIELDS)).repeat(2)


_own = _Memory()


def depth_first(
    position: Position, known: Findings, limits: Limits, techniques: Technique = Technique.ALL
) -> Findings:
    """Add to what is `known`. Switching off a technique never changes a settled answer."""
    table = new_table(min(limits.megabytes, _TABLE_MEGABYTES))
    if isinstance(position, Position65 | Closed65):
        deal = _own.of65
        _write65(deal, position, techniques)
        status = run_kernel(search65.search, deal, table, _own.pages, known.best, known.floor, limits=limits)
    else:
        assert isinstance(position, Position52 | Closed52)
        deal = _own.of52
        write_position(deal, as_closed(position))
        deal["techniques"] = int(techniques)
        status = run_kernel(
            search52.search, deal, table, _own.matchings, known.best, known.floor, limits=limits
        )
    best = int(deal["best"])
    return Findings(
        best,
        int(deal["floor"]) if status == STOPPED else best,
        known.moves if best == known.best else _best_moves(deal, position),
        "dfs",
        known.nodes + int(deal["nodes"]),
        limits.reached if status == STOPPED else None,
    )


def _write65(deal: Record, position: Position65 | Closed65, techniques: Technique) -> None:
    grid, rules, closed = position.grid, position.rules, isinstance(position, Closed65)
    cards = all_cards(position) if isinstance(position, Closed65) else grid.cards()
    turned = position.turned if isinstance(position, Closed65) else None
    deal["face"] = [FACE_OF[cards.get(cell)] for cell in range(SIDE * SIDE)]
    deal["files"], deal["ranks"], deal["overlay"] = grid.files, grid.ranks, rules.overlay == "yes"
    deal["single"] = deal["closed_single"] = rules.crossing == "single"
    deal["forced"] = rules.removal == "forced" and not closed
    deal["closed"], deal["closed_forced"] = closed, rules.removal == "forced"
    deal["shown"], deal["turned"] = mask_of(grid.cards()), mask_of([] if turned is None else [turned])
    # The deadlocked cards include the stranded ones, which `doomed_cards` would else return by themselves.
    deal["techniques"] = int(techniques if rules.overlay == "yes" else techniques & ~Technique.STRANDED)


def _best_moves(deal: Record, position: Position) -> list[Any]:
    length = deal["length"]
    if isinstance(position, Position65 | Closed65):
        removals = list(
            map(move_of, deal["best_cards"][:length].tolist(), deal["best_detail"][:length].tolist())
        )
        return with_turns(position, removals) if isinstance(position, Closed65) else removals
    return _turns(deal["best_steps"][:length].tolist(), deal["lifted"][0] != steps52.NONE)


def _turns(steps: list[Array], mid_turn: bool) -> list[Any]:
    """A turn that has begun can only be ended step by step."""
    ending = (
        1 + len(list(takewhile(lambda step: step[steps52.LIFT] != steps52.NONE, steps))) if mid_turn else 0
    )
    lands = [Land(optional_cell(target), optional_cell(lift)) for _, target, lift in steps[:ending]]
    return [*lands, *whole_turns(steps[ending:])]
