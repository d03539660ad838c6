"""Engines for game 65."""
