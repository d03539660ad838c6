"""The back end of game 65."""
