"""How to make a position: seeded deals, certified puzzles and packs."""

from puzzles.moved import forward

forward(
    __name__,
    {
        "duel_puzzle": "generators.puzzle",
        "duel_puzzles": "generators.generate",
        "duel_request": "generators.request",
    },
)
