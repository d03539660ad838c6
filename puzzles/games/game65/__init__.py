"""Game 65: clear the board."""
