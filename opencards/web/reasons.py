"""Reasoning as the page takes it: a flat list of thoughts, with messages that it puts into any language.

A server gives it on request. A static site is given it beforehand, in the `sealed` field of each puzzle.
"""

import base64
import json
import re
import zlib
from itertools import islice

from opencards.web.settings import SOLVE_MEGABYTES
from puzzles.board import cell_names
from puzzles.language import LANGUAGES, catalogue
from puzzles.notation import parse_code
from puzzles.position import Json, Position
from puzzles.records import move_json
from solver.advice.explanation import Explanation
from solver.advice.hints import steps_for
from solver.limits import Limits
from solver.reasoning import Step
from solver.reasoning.steps import one_by_one
from solver.result import Result
from solver.solve import solve_briefly

MOST_POSITIONS = 2000  # the page's own search serves any others, without reasons
_MOST_GROUPS = 2  # More threads than this cannot be told apart on a phone.


def advice(result: Result, limits: Limits) -> Json:
    """A move that keeps the win and the thoughts that lead to it, or those that show the loss."""
    move, steps = steps_for(result, limits)
    written = None if move is None else move_json(move)
    return {"verdict": result.verdict, "move": written, "thoughts": list(map(_thought, steps))}


def explained(explanation: Explanation) -> Json:
    conclusion = Step(
        explanation.position, "conclusion", 0, explanation.conclusion, (), look=explanation.conclusion
    )
    thoughts = list(map(_thought, [*one_by_one(explanation.steps), conclusion]))
    return {"verdict": explanation.verdict, "complete": explanation.complete, "thoughts": thoughts}


def _thought(step: Step) -> Json:
    return {
        "rule": step.rule,
        "look": step.look.to_json(),
        "focus": cell_names(step.focus),
        "text": step.text.to_json(),
        "cells": cell_names(step.cells),
        "marks": [
            mark.to_json()
            for n, mark in enumerate(step.marks)
            if mark.kind != "not_group" or n < _MOST_GROUPS
        ],
        "depth": step.depth,
    }


def with_advice(puzzle: Json) -> Json:
    """A puzzle or a lesson as a static site holds it."""
    return puzzle | {"sealed": _sealed(parse_code(puzzle["code"]))}


def has_readable_advice(content: bytes) -> bool:
    """Whether the page can tell the advice in a day's file, which an earlier release may have written."""
    try:
        text = zlib.decompress(base64.b64decode(json.loads(content)["sealed"])).decode()
    except (ValueError, KeyError, TypeError, zlib.error):
        return False
    return '"look":' in text and set(re.findall(r'"key":"([^"]+)"', text)) <= catalogue(LANGUAGES[0]).keys()


def _sealed(start: Position) -> str:
    """The advice for each position that can still be won, and each that is one wrong move away.

    The lost ones are many, so they get the room that is left. Compression hides it from a glance.
    """
    limits = Limits(None, SOLVE_MEGABYTES)
    results = {start.code: solve_briefly(start, limits)}
    winnable = [start]
    for position in islice(winnable, MOST_POSITIONS):
        for after in map(position.play, position.legal_moves()):
            if not after.is_solved and after.code not in results:
                results[after.code] = solve_briefly(after, limits)
                winnable += [after] if results[after.code].moves else []
    kept = sorted(results.values(), key=lambda result: not result.moves)[:MOST_POSITIONS]
    by_code = {result.code: advice(result, limits) for result in kept}
    return base64.b64encode(zlib.compress(json.dumps(by_code, separators=(",", ":")).encode(), 9)).decode()
