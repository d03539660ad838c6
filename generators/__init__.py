"""How to make a position: seeded deals, certified puzzles and packs."""

from puzzles.moved import forward

_MOVED = {"duel_puzzle": "puzzle", "duel_puzzles": "generate", "duel_request": "request"}
forward(__name__, {old: f"{__name__}.{new}" for old, new in _MOVED.items()})
