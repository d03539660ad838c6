"""A variant in one file. Try: opencards solve --rules examples/fours.py fours:1R2R3R4R"""

from collections.abc import Sequence

import opencards


@opencards.register
class Fours(opencards.Position65):
    """Game 65 in which a line needs four cards."""

    game = "fours"

    def is_line(self, cards: Sequence[opencards.Card]) -> bool:
        return len(cards) >= 4 and super().is_line(cards)
