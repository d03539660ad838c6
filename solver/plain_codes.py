"""A short cut for batches: from a code, as we print it, straight to a survey's kernel and on to a result.

Making a position and refereeing it take several times as long as the search. So of codes that differ only in
their cards, just the first is read in full. Whatever is unusual or hard is left to `solve`.
"""

import re
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from puzzles.cards import BOTH_DECKS
from puzzles.games.registry import OptionValues
from puzzles.notation import parse_line
from puzzles.position import Json, Position
from solver.backend import backend_of
from solver.defaults import Verdict
from solver.kernels.deal import LOST, WON
from solver.kernels.survey import SEARCH
from solver.kernels.table import new_table
from solver.kernels.workspace import QUICK_WORK
from solver.result import Result

_CELL = re.compile(r"([1-8]0?[RYGB]|\.)")
_NUMBER_OF = {".": 0} | {str(card): number for number, card in enumerate(BOTH_DECKS, 1)}
_ROW = np.dtype([(name, np.int64) for name in ("nodes", "length", "verdict", "reason")])
_MOST_FORMS = 32  # each has a workspace, of which it touches about a megabyte


class Answer(NamedTuple):
    record: Json  # as `Result.to_json` gives it
    outline: Result  # of another position, with the same headline


class _Form:
    """The codes of one game, size and set of rules, whose cards fill the board and then the first pile."""

    def __init__(self, example: Position, ending: str) -> None:
        self.example, self.ending, grid = example, ending, example.grid
        self.workspace = backend_of(example).space()
        self.workspace.load(example)
        self.workspace.budget["work_limit"] = QUICK_WORK
        self.table, self.rows = new_table(1), np.zeros(1, _ROW)
        self.deals = np.zeros((1, 1 + len(example.PILES), grid.ranks, grid.files), np.uint8)
        places = np.arange(self.deals.size).reshape(self.deals.shape[1:])
        piled = len(next(iter(example.piles.values()), ()))
        self.places = np.append(places[0, ::-1], places[1:].ravel()[:piled])
        self.sound = np.zeros(1, bool)
        self.outlines: dict[tuple[Verdict, int], Answer] = {}

    def read(self, cells: list[str]) -> bool:
        self.deals.put(self.places, np.frombuffer(bytes(map(_NUMBER_OF.__getitem__, cells)), np.uint8))
        self.sound[0] = False
        self.workspace.mark_sound(self.deals, self.sound)
        return bool(self.sound[0])

    def answer(self, cards: str) -> Answer | None:
        started = time.monotonic()
        self.workspace.survey(self.table, 0, 0, self.deals, self.rows)
        nodes, _, status, reason = self.rows.item()
        moves = self.workspace.checked_win() if status == WON else None
        if moves is None and (status != LOST or reason != SEARCH):
            return None
        key: tuple[Verdict, int] = ("unsolvable", 0) if moves is None else ("solvable", len(moves))
        if key not in self.outlines:
            outline = Result(self.example, key[0], (), None, None, "dfs", 0, 0)
            self.outlines[key] = Answer(outline.to_json(), replace(outline, moves=(None,) * key[1]))
        record, outline = self.outlines[key]
        seconds = round(time.monotonic() - started, 6)
        own = {"code": cards + self.ending, "moves": moves or [], "nodes": nodes, "seconds": seconds}
        return Answer(record | own, outline)


_FORMS: dict[tuple[object, ...], _Form | None] = {}


def quick_answer(line: str, options: OptionValues) -> Answer | None:
    """What `solve` would find for a line of a batch, or None. A bad line may raise the reader's error."""
    parts = _CELL.split(line)
    key, cells, cards = (*parts[::2], *options.items()), parts[1::2], line.removesuffix(parts[-1])
    if key not in _FORMS:
        if len(_FORMS) == _MOST_FORMS:
            return None
        _FORMS[key] = _form_of(parse_line(line, options), cards, cells)
    form = _FORMS[key]
    return form.answer(cards) if form and form.read(cells) else None


def _form_of(example: Position, cards: str, cells: list[str]) -> _Form | None:
    if not (example.is_open_solitaire and backend_of(example).space and example.code.startswith(cards)):
        return None
    ending = example.code.removeprefix(cards)
    form = _Form(example, ending)
    fits = len(cells) == len(form.places) and not _CELL.search(ending)
    return form if fits and form.workspace.can_answer_alone() and form.read(cells) else None
