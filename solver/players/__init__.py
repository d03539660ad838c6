"""Computer players."""

from puzzles.moved import offering

__getattr__ = offering("solver.players.roster")
