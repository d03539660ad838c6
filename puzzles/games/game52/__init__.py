"""Game 52: every card home."""
