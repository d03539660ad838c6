"""Engines for game 52."""
