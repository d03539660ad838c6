"""Game 48 at a table."""

from opencards.web.games.duel import DuelHost, corners
from puzzles.games.duels.referee import Duel
from puzzles.position import Json


class Host48(DuelHost):
    EXAMPLES = corners(
        48,
        (".", "."),
        slide="..n30R./..../...s2R d1 a1",
        stop="..n30R./..../s2R... a1 c1",
        alike="..../s2R..n20G/.... a2 d2",
        ground="..n10Y./..../s3G... a1 c3",
        stack="..../s2R+n20G..n40R+s1R/.... a2 d2",
    )

    def removal(self, before: Duel, after: Duel) -> Json:
        """An enemy card that leaves its cell has travelled in a stack."""
        return {}
