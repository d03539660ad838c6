"""Games 1 and 4: capture the king."""
