"""The games in progress, in SQLite. Only the event loop uses the store, so it needs no lock."""

import json
import secrets
import sqlite3
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path

from opencards.play.game_record import Game
from puzzles.errors import InputError, OptionError
from puzzles.language import say
from puzzles.position import Json

FORMAT = 1
FILE = "tables.sqlite"

# A write-ahead log outlives a kill without waiting for the disk at every move.
_PREPARE = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, used INTEGER NOT NULL, setup TEXT, game TEXT NOT NULL
);
PRAGMA user_version = {FORMAT};
"""
_NOW = "(SELECT coalesce(max(used), 0) + 1 FROM tables)"


class TableGoneError(Exception):
    """No game has this id."""


class StaleTableError(Exception):
    """The request was made for a position that has since changed."""


@dataclass(frozen=True)
class StoredGame:
    game: Game
    setup: Json | None  # what would deal another game like it
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    revision: int = 0

    def successor(self) -> "StoredGame":
        """A copy to play on, so that a failed or overtaken request changes nothing."""
        game = copy(self.game)
        game.moves, game.positions = list(game.moves), list(game.positions)
        return replace(self, game=game, revision=self.revision + 1)


class GameStore:
    """Without a `folder`, nothing outlives the process."""

    def __init__(self, most: int, folder: Path | None = None) -> None:
        self._most, self._db = most, _opened(folder)
        self._replayed: dict[str, StoredGame] = {}  # so that a request need not replay the whole game

    def get(self, table_id: str, revision: int | None = None) -> StoredGame:
        row = self._db.execute("SELECT revision, setup, game FROM tables WHERE id = ?", [table_id]).fetchone()
        if row is None:
            raise TableGoneError(f"no such game: the server keeps the {self._most} last used")
        latest, setup, game = row
        if revision not in (None, latest):
            raise StaleTableError(f"the game has moved on: its revision is now {latest}")
        with self._db:
            self._db.execute(f"UPDATE tables SET used = {_NOW} WHERE id = ?", [table_id])
        if table_id not in self._replayed or self._replayed[table_id].revision != latest:
            try:
                table = StoredGame(Game.from_json(json.loads(game)), json.loads(setup), table_id, latest)
            except (InputError, json.JSONDecodeError) as error:
                raise TableGoneError(f"the saved game cannot be read: {error}") from None
            self._replayed[table_id] = table
        return self._replayed[table_id]

    def put(self, table: StoredGame) -> None:
        row = [table.id, table.revision, json.dumps(table.setup), json.dumps(table.game.to_json())]
        with self._db:
            self._db.execute(f"INSERT OR REPLACE INTO tables VALUES (?, ?, {_NOW}, ?, ?)", row)
            unused = "SELECT id FROM tables ORDER BY used DESC LIMIT -1 OFFSET ?"
            dropped = self._db.execute(unused, [self._most]).fetchall()
            self._db.executemany("DELETE FROM tables WHERE id = ?", dropped)
        self._replayed[table.id] = table
        for (table_id,) in dropped:
            self._replayed.pop(table_id, None)

    def close(self) -> None:
        self._db.close()


def _opened(folder: Path | None) -> sqlite3.Connection:
    path = str(folder / FILE) if folder else ":memory:"
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path, check_same_thread=False)
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise sqlite3.DatabaseError("a newer release wrote it")
        db.executescript(_PREPARE)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise OptionError(say("tables.no_storage", cause=cause), source=path) from None
    return db
