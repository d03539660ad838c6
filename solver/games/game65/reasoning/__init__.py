"""How a person reasons about game 65: each card needs a way out."""

from solver.games.game65.reasoning.reasoner import Reasoner65

__all__ = ["Reasoner65"]
