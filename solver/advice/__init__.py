"""Reasons for a player: an explanation, a hint in stages, and the review of a game."""
