"""Reasoning that a person can follow. It knows no game: each gives a `Reasoner`."""

from solver.reasoning.chain import Chain, Link
from solver.reasoning.engine import reason
from solver.reasoning.reasoner import CONTRADICTION, Deduction, Facts, Reasoner, Settled, Supposition, Told
from solver.reasoning.steps import Step

__all__ = [
    "CONTRADICTION",
    "Chain",
    "Deduction",
    "Facts",
    "Link",
    "Reasoner",
    "Settled",
    "Step",
    "Supposition",
    "Told",
    "reason",
]
