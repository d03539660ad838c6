"""Game 65 with hidden cards."""
