"""The rules of each game, and the table of them."""
