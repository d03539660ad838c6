"""The rules of each game, and the table of them."""

from puzzles.moved import offering

__getattr__ = offering("puzzles.games.registry")
