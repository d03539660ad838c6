"""Reasoning as the page takes it: a flat list of thoughts, with messages that it puts into any language.

A server gives it on request. A static site is given it beforehand, in the `sealed` field of each puzzle.
"""

import base64
import json
import zlib
from collections import deque
from collections.abc import Iterator, Sequence

from opencards.web.settings import SOLVE_MEGABYTES
from puzzles.board import Cell, cell_names
from puzzles.language import Message, say
from puzzles.notation import parse_code
from puzzles.position import Json, Position
from puzzles.records import move_json
from solver.advice.explanation import Explanation, why_lost
from solver.advice.stages import Reason, reason_for_a_move
from solver.limits import Limits
from solver.reasoning import Step
from solver.result import Result
from solver.solve import solve_briefly

MOST_POSITIONS = 2000  # the page's own search serves any others, without reasons


def advice(result: Result, limits: Limits) -> Json:
    """A move that keeps the win and the thoughts that lead to it, or those that show the loss."""
    if result.moves:
        why = reason_for_a_move(result.position, result.moves, limits)
    elif result.verdict == "unsolvable" and (lost := why_lost(result, limits)).complete:
        why = Reason(None, (), lost.conclusion, lost.steps)
    else:
        cells = result.witness.cells if result.witness else ()
        why = Reason(None, cells, say(f"advice.search.{result.verdict}", reason=result.reason or ""))
    thoughts = [*_thoughts(why.steps), _thought(why.conclusion, why.cells)]
    return {"verdict": result.verdict, "move": why.move and move_json(why.move), "thoughts": thoughts}


def explained(explanation: Explanation) -> Json:
    thoughts = [*_thoughts(explanation.steps), _thought(explanation.conclusion, ())]
    return {"verdict": explanation.verdict, "complete": explanation.complete, "thoughts": thoughts}


def _thoughts(steps: Sequence[Step], depth: int = 0) -> Iterator[Json]:
    for step in steps:
        yield _thought(step.text, step.cells, depth)
        yield from _thoughts(step.steps, depth + 1)


def _thought(text: Message, cells: Sequence[Cell], depth: int = 0) -> Json:
    return {"text": text.to_json(), "cells": cell_names(cells), "depth": depth}


def with_advice(puzzle: Json) -> Json:
    """A puzzle or a lesson as a static site holds it."""
    return puzzle | {"sealed": _sealed(parse_code(puzzle["code"]))}


def _sealed(start: Position) -> str:
    """The advice for each position that can still be won, and each that is one wrong move away.

    A puzzle with one solution has few of those. Compressing them also keeps them out of plain sight.
    """
    by_code: dict[str, Json] = {}
    waiting = deque([start])
    while waiting and len(by_code) < MOST_POSITIONS:
        position = waiting.popleft()
        if position.is_solved or position.code in by_code:
            continue
        limits = Limits(None, SOLVE_MEGABYTES)
        by_code[position.code] = found = advice(solve_briefly(position, limits), limits)
        if found["move"]:
            waiting += map(position.play, position.legal_moves())
    return base64.b64encode(zlib.compress(json.dumps(by_code, separators=(",", ":")).encode(), 9)).decode()
