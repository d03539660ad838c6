"""How to win a game: compiled search, A*, CP-SAT and exact counts."""
