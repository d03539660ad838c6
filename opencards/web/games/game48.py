"""Game 48 at a table."""

from opencards.web.games.duel import DuelHost
from puzzles.games.duel import Duel
from puzzles.position import Json


class Host48(DuelHost):
    def removal(self, before: Duel, after: Duel) -> Json:
        """An enemy card that leaves its cell has travelled in a stack."""
        return {}
