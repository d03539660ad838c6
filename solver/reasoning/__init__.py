"""Reasoning that a person can follow. It knows no game: each gives a `Reasoner`."""

from solver.reasoning.chain import Chain, Link, length
from solver.reasoning.engine import Turn, in_order_of_play, reason
from solver.reasoning.reasoner import CONTRADICTION, Deduction, Facts, Option, Reasoner, Settled, Supposition
from solver.reasoning.steps import Mark, Step

__all__ = [
    "CONTRADICTION",
    "Chain",
    "Deduction",
    "Facts",
    "Link",
    "Mark",
    "Option",
    "Reasoner",
    "Settled",
    "Step",
    "Supposition",
    "Turn",
    "in_order_of_play",
    "length",
    "reason",
]
