"""A new game for two in one file. Try: opencards play --rules examples/race.py --game race"""

from collections.abc import Mapping

import opencards
from opencards import Cell, Piece, Stacks, Stream


@opencards.register
class Race(opencards.Duel):
    """Each side deals eight cards to its first rank, and the first to reach the far rank wins.

    A card steps forward, straight or diagonally. Diagonally, it may capture an enemy that is no higher.
    """

    game = "race"
    OPTIONS = (
        opencards.choice("captures", ("lower", "any"), "a card captures one that is no higher, or any"),
        *opencards.Duel.OPTIONS,
    )

    @classmethod
    def start(cls, options: Mapping[str, str], stream: Stream) -> Stacks:
        stacks = {}
        for side, (suit, rank) in enumerate([("R", 0), ("B", 7)]):
            for file, value in enumerate(stream.shuffled(list(range(1, 9)))):
                stacks[8 * rank + file] = (Piece(opencards.Card(value, suit), owner=side),)
        return stacks

    def objection(self, source: Cell, target: Cell) -> str | None:
        if target // 8 - source // 8 != (1, -1)[self.turn]:
            return "a card steps forward"
        if not self.board[target]:
            return None
        if target % 8 == source % 8 or self.board[target][0].owner == self.turn:
            return "a card captures only an enemy, and only diagonally"
        card, enemy = self.grid.at[source], self.grid.at[target]
        if self.rules["captures"] == "lower" and card and enemy and enemy.value > card.value:
            return f"{card} is lower than {enemy}"
        return None

    def decided(self) -> tuple[int, ...] | None:
        for side, far_rank in enumerate([7, 0]):
            if any(cell // 8 == far_rank for cell in self.cells_of(side)) or not self.cells_of(1 - side):
                return (side,)
        return None
