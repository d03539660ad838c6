"""The compiled searches of game 52."""
