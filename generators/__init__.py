"""How to make a position: seeded deals."""
