"""The games in progress, in memory. Only the event loop uses the store, so it needs no lock."""

import secrets
from collections import OrderedDict
from copy import copy
from dataclasses import dataclass, field, replace

from opencards.game_record import Game
from puzzles.position import Json


class TableGoneError(Exception):
    """No game has this id."""


class StaleTableError(Exception):
    """The request was made for a position that has since changed."""


@dataclass(frozen=True)
class Table:
    game: Game
    setup: Json | None  # what would deal another game like it
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    revision: int = 0

    def successor(self) -> "Table":
        """A copy to play on, so that a failed or overtaken request changes nothing."""
        game = copy(self.game)
        game.moves, game.positions = list(game.moves), list(game.positions)
        return replace(self, game=game, revision=self.revision + 1)


class Tables:
    def __init__(self, most: int) -> None:
        self._most = most
        self._by_id: OrderedDict[str, Table] = OrderedDict()  # the longest unused first

    def get(self, table_id: str, revision: int | None = None) -> Table:
        if table_id not in self._by_id:
            raise TableGoneError(
                f"no such game: the server keeps the {self._most} last used, and none over a restart"
            )
        self._by_id.move_to_end(table_id)
        table = self._by_id[table_id]
        if revision not in (None, table.revision):
            raise StaleTableError(f"the game has moved on: its revision is now {table.revision}")
        return table

    def put(self, table: Table) -> None:
        self._by_id[table.id] = table
        if len(self._by_id) > self._most:
            self._by_id.popitem(last=False)
