"""The compiled board and searches of games 1, 4, 18 and 48."""
