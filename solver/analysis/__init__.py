"""The figures of a position: counted, or sampled."""

from puzzles.moved import offering

__getattr__ = offering("solver.analysis.report")
