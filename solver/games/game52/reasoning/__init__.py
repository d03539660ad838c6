"""Game 52's rules of reasoning."""

from solver.games.game52.reasoning.reasoner import Reasoner52

__all__ = ["Reasoner52"]
