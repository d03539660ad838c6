"""A short cut for batches: from a code, as we print it, straight to a survey's kernel and on to a result.

Making a position and refereeing it take several times as long as the search. So of codes that differ only in
their cards, just the first is read in full. Whatever is unusual or hard is left to `solve`.
"""

import re
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from puzzles.games.registry import OptionValues
from puzzles.notation import parse_line
from puzzles.position import Json, Position
from solver.abilities import CompiledSearch
from solver.defaults import Verdict
from solver.kernels.deal import LOST, WON
from solver.kernels.survey import CELL, SEARCH, read_cells
from solver.kernels.table import new_table
from solver.kernels.workspace import QUICK_WORK
from solver.result import Result

_CELL = re.compile(rb"[1-8]0?[RYGB]|\.")
_ROW = np.dtype([(name, np.int64) for name in ("nodes", "length", "verdict", "reason")])
_MOST_FORMS = 32  # each has a workspace, of which it touches about a megabyte


class Answer(NamedTuple):
    record: Json  # as `Result.to_json` gives it
    outline: Result  # of another position, with the same headline


class _Form:
    """The codes of one game, size and set of rules, whose cards fill the board and then the first pile."""

    def __init__(self, example: Position, line: str, pattern: bytes, options: OptionValues) -> None:
        self.example, self.options, grid = example, options, example.grid
        self.pattern = np.frombuffer(pattern, np.uint8)
        # What follows the last card, as it is given and as it is printed.
        self.given = pattern.rpartition(bytes([CELL]))[2].decode()
        self.ending = example.code[len(line) - len(self.given) :]
        self.workspace = CompiledSearch.required(example).space()
        self.workspace.load(example)
        self.workspace.budget["work_limit"] = QUICK_WORK
        self.table, self.rows = new_table(1), np.zeros(1, _ROW)
        self.deals = np.zeros((1, 1 + len(example.PILES), grid.ranks, grid.files), np.uint8)
        places = np.arange(self.deals.size).reshape(self.deals.shape[1:])
        piled = len(next(iter(example.piles.values()), ()))
        self.places = np.append(places[0, ::-1], places[1:].ravel()[:piled])
        self.cards, self.sound = self.deals.ravel(), np.zeros(1, bool)
        self.outlines: dict[tuple[Verdict, int], Answer] = {}

    def read(self, text: bytes) -> bool:
        self.sound[0] = False
        if read_cells(np.frombuffer(text, np.uint8), self.pattern, self.places, self.cards):
            self.workspace.mark_sound(self.deals, self.sound)
        return bool(self.sound[0])

    def code_of(self, line: str) -> str:
        return line.removesuffix(self.given) + self.ending

    def answer(self, line: str) -> Answer | None:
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
        own = {"code": self.code_of(line), "moves": moves or [], "nodes": nodes, "seconds": seconds}
        return Answer(record | own, outline)


_FORMS: dict[tuple[object, ...], _Form | None] = {}  # by pattern and options; the one used last is last


def quick_answer(line: str, options: OptionValues) -> Answer | None:
    """What `solve` would find for a line of a batch, or None. A bad line may raise the reader's error."""
    text, form = line.encode(errors="replace"), next(reversed(_FORMS.values()), None)
    if not (form and form.options == options and form.read(text)):
        pattern = _CELL.sub(bytes([CELL]), text)
        key = pattern, *options.items()
        if key not in _FORMS and len(_FORMS) == _MOST_FORMS:
            return None
        form = _FORMS[key] = _FORMS.pop(key) if key in _FORMS else _form_of(line, pattern, options)
        if not (form and form.read(text)):
            return None
    return form.answer(line)


def _form_of(line: str, pattern: bytes, options: OptionValues) -> _Form | None:
    example = parse_line(line, options)
    if not (CompiledSearch.of(example) and line.isascii()):
        return None
    form = _Form(example, line, pattern, options)
    is_plain = form.code_of(line) == example.code and not _CELL.search(form.ending.encode())
    fits = is_plain and pattern.count(CELL) == len(form.places)
    return form if fits and form.workspace.can_answer_alone() and form.read(line.encode()) else None
