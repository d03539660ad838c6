"""Game 18: lines against the king."""
