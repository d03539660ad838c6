"""Game 65 as constraint models."""
