"""The games for two: 1 and 4 (capture the king), 18 (lines against the king) and 48 (stacks)."""
