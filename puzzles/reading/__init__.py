"""Making sense of positions as people type them. `puzzles.notation` is the way in."""
