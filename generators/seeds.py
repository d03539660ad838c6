"""The stream of seeded numbers."""

from puzzles.seeds import SEEDS, Stream

__all__ = ["SEEDS", "Stream"]
