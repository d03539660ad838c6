"""Grades: bands of `luck`, the chance that random play wins."""

# Each grade's least luck. A master puzzle has any luck above 0.
GRADES = {"easy": 1e-1, "medium": 1e-2, "hard": 1e-3, "expert": 1e-4, "master": 0.0}


def grade_of(luck: float) -> str | None:
    """None for a position that cannot be won."""
    return next((grade for grade, least in GRADES.items() if luck >= least and luck > 0), None)
