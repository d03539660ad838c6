"""Game 52 with hidden cards."""
