"""The back end of game 52."""
