"""The games that the server keeps, in SQLite.

Only the event loop uses the store, so it needs no lock. It never blocks on a lock that another program holds.
"""

import asyncio
import json
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from opencards.play.game_record import Game
from opencards.web.queues import BusyError
from puzzles.errors import InputError, OptionError
from puzzles.language import say
from puzzles.position import Json

T = TypeVar("T")

FORMAT = 1
FILE = "tables.sqlite"
LOCK_SECONDS = 3.0  # that a request waits for a locked database
_MOST_IN_MEMORY = 200

_FINISHED = "CASE WHEN json_valid(game) THEN json_extract(game, '$.outcome') END != 'playing'"
# A write-ahead log outlives a kill without waiting for the disk at every move.
_PREPARE = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, used INTEGER NOT NULL, setup TEXT, game TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS by_use ON tables (used);
CREATE INDEX IF NOT EXISTS finished ON tables (used) WHERE {_FINISHED};
CREATE TABLE IF NOT EXISTS secret (value TEXT NOT NULL, since TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
"""


class GameGoneError(Exception):
    """No game has this id."""


class StaleGameError(Exception):
    """The request was made for a position that has since changed."""


class StoreFullError(Exception):
    """Every game that is kept is unfinished, and there is no room for another."""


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
        self._db.execute("PRAGMA busy_timeout = 0")
        self._replayed: dict[str, StoredGame] = {}  # so that a request need not replay the whole game

    async def get(self, game_id: str, revision: int | None = None) -> StoredGame:
        latest, setup, record = await self._transaction(lambda: self._row(game_id, revision))
        with (
            suppress(sqlite3.OperationalError),
            self._db,
        ):  # A game can be seen even if nothing can be written.
            self._db.execute("UPDATE tables SET used = ? WHERE id = ?", [_now(), game_id])
        stored = self._replayed.get(game_id)
        if stored is None or stored.revision != latest:
            try:
                game = Game.from_json(json.loads(record))
                stored = StoredGame(game, json.loads(setup or "null"), game_id, latest)
            except (InputError, ValueError) as error:
                raise GameGoneError(f"the saved game cannot be read: {error}") from None
        self._remember(stored)
        return stored

    async def put(self, stored: StoredGame) -> None:
        """Store a new game, or the next revision of one."""
        row = [
            stored.id,
            stored.revision,
            _now(),
            json.dumps(stored.setup),
            json.dumps(stored.game.to_json()),
        ]

        def write() -> None:
            self._db.execute("BEGIN IMMEDIATE")
            if stored.revision:
                self._row(stored.id, stored.revision - 1)  # Another request may have got there first.
            else:
                self._make_room()
            self._db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)

        await self._transaction(write)
        self._remember(stored)

    def secret(self, date: str) -> tuple[str, str]:
        """A random text of this server's own, and the `date` that was given when it was first asked for."""
        with self._db:
            insert = "INSERT INTO secret SELECT ?, ? WHERE NOT EXISTS (SELECT * FROM secret)"
            self._db.execute(insert, [secrets.token_hex(16), date])
        value, since = self._db.execute("SELECT value, since FROM secret").fetchone()
        return value, since

    def close(self) -> None:
        self._db.close()

    def _row(self, game_id: str, revision: int | None) -> tuple[int, str | None, str]:
        row = self._db.execute("SELECT revision, setup, game FROM tables WHERE id = ?", [game_id]).fetchone()
        if row is None:
            raise GameGoneError("no such game: it may have been removed as finished or abandoned")
        latest, setup, record = row
        if revision not in (None, latest):
            raise StaleGameError(f"the game has moved on: its revision is now {latest}")
        return latest, setup, record

    def _make_room(self) -> None:
        excess = self._db.execute("SELECT count(*) FROM tables").fetchone()[0] + 1 - self._most
        delete = (
            f"DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE {_FINISHED} ORDER BY used LIMIT ?)"
        )
        if excess > 0 and self._db.execute(delete, [excess]).rowcount < excess:
            raise StoreFullError(
                f"the server holds its limit of {self._most:,} unfinished games. "
                "Its owner can make room with: opencards serve --clear-abandoned DAYS"
            )

    def _remember(self, stored: StoredGame) -> None:
        self._replayed.pop(stored.id, None)
        self._replayed[stored.id] = stored
        if len(self._replayed) > _MOST_IN_MEMORY:
            del self._replayed[next(iter(self._replayed))]

    async def _transaction(self, work: Callable[[], T]) -> T:
        """While the database is locked, other requests go on, and this one tries again."""
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                with self._db:
                    return work()
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
                if time.monotonic() > deadline:
                    raise BusyError(
                        "another program has locked the server's games. Try again shortly"
                    ) from None
            await asyncio.sleep(0.05)


def clear_unused(folder: Path | None, days: int) -> int:
    """Remove the games that nobody has opened for so many days, and give their number."""
    try:
        with closing(_opened(folder)) as db, db:
            return db.execute("DELETE FROM tables WHERE used < ?", [_now() - days * 86_400 * 10**6]).rowcount
    except sqlite3.Error as error:
        raise OptionError(say("tables.no_storage", cause=error), source=str(folder)) from None


def _now() -> int:
    return time.time_ns() // 1000


def _opened(folder: Path | None) -> sqlite3.Connection:
    path = str(folder / FILE) if folder else ":memory:"
    try:
        if folder:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                Path(path).touch(0o600, exist_ok=False)
        db = sqlite3.connect(path, check_same_thread=False)
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise sqlite3.DatabaseError("a newer release wrote it")
        for suffix in ("", "-wal", "-shm") if folder else ():
            with suppress(FileNotFoundError, PermissionError):  # Some file systems have no permissions.
                Path(path + suffix).chmod(0o600)  # The games name their hidden cards.
        db.executescript(_PREPARE)
        with db:
            # `used` may be a count of uses and not a time. Such games are taken as used now, in their order.
            db.execute("UPDATE tables SET used = used + ? WHERE used < 1e12", [_now() - 10**6])
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise OptionError(say("tables.no_storage", cause=cause), source=path) from None
    return db
