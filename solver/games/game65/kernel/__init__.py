"""The compiled searches of game 65."""
