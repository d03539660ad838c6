"""Grades: bands of `luck`, the chance that random play wins. Logic puzzles use the same names."""

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.language import say

METHODS = ("luck", "logic")  # what a grade measures

# Each grade's least luck. A master puzzle has any luck above 0.
GRADES = {"easy": 1e-1, "medium": 1e-2, "hard": 1e-3, "expert": 1e-4, "master": 0.0}


def grade_of(luck: float) -> str | None:
    """None for a position that cannot be won."""
    return next((grade for grade, least in GRADES.items() if luck >= least and luck > 0), None)


def grade_words(grade: str, *, by_luck: bool) -> str:
    """A grade as a reader sees it. The two methods share their names, so a grade by luck says so."""
    return say("generators.graded_by_luck" if by_luck else "generators.graded", grade=grade)


def check_method(method: str) -> None:
    if method not in METHODS:
        advice = suggestion(str(method), METHODS)
        raise OptionError(say("logic.unknown_method", method=quoted(method), advice=advice))
