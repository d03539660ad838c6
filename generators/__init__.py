"""How to make a position: seeded deals, certified puzzles and packs."""
