"""Game 52 as constraint models."""
