"""Reasoning as the page takes it: a flat list of thoughts, with messages that it puts into any language."""

from collections.abc import Iterator, Sequence

from puzzles.board import Cell, cell_names
from puzzles.language import Message, say
from puzzles.position import Json
from solver.advice.explanation import Explanation, why_lost
from solver.advice.stages import Reason, reason_for_a_move
from solver.limits import Limits
from solver.reasoning import Step
from solver.result import Result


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
    return {"verdict": result.verdict, "move": why.move and why.move.to_json(), "thoughts": thoughts}


def explained(explanation: Explanation) -> Json:
    thoughts = [*_thoughts(explanation.steps), _thought(explanation.conclusion, ())]
    return {"verdict": explanation.verdict, "complete": explanation.complete, "thoughts": thoughts}


def _thoughts(steps: Sequence[Step], depth: int = 0) -> Iterator[Json]:
    for step in steps:
        yield _thought(step.text, step.cells, depth)
        yield from _thoughts(step.steps, depth + 1)


def _thought(text: Message, cells: Sequence[Cell], depth: int = 0) -> Json:
    return {"text": text.to_json(), "cells": cell_names(cells), "depth": depth}
