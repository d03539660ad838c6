"""The routes of the games that the server keeps."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel

from opencards.play.game_record import Game
from opencards.web.queues import Queue, Queues, while_connected
from opencards.web.real_tables import name_card, reviewed
from opencards.web.settings import HINT_SECONDS, Settings
from opencards.web.store import GameStore
from opencards.web.tables import (
    SetupBody,
    advise,
    lesson_of,
    let_computer_move,
    new_table,
    offers,
    picture_of,
    play_move,
    record_of,
    state_of,
    take_back,
)
from puzzles.position import Json

_REVIEW_FACTOR = 6  # A review weighs every move of a game, so it needs longer than a solve.


class RevisionBody(BaseModel, extra="forbid", strict=True):
    revision: int  # of the state that the client has seen


class TableMoveBody(RevisionBody):
    move: dict[str, Any]


class CardBody(RevisionBody):
    spot: int | str  # a place in the stock, from 1, or a cell
    card: str


def routes(settings: Settings, queues: Queues, store: GameStore) -> APIRouter:
    router = APIRouter()

    async def change(
        table_id: str, revision: int, queue: Queue, action: Callable[[Game], Json | None]
    ) -> Json:
        stored = (await store.get(table_id, revision)).successor()

        def job() -> Json:
            said = action(stored.game)
            return state_of(stored) | (said or {})

        state = await queue.run(job)
        await store.put(stored)
        return state

    @router.get("/games")
    async def games() -> Json:
        """The games that are played at a table, with their options and computer players."""
        return {"games": offers()}

    @router.get("/games/{game}/lesson")
    async def lesson(game: str) -> Json:
        """A game's rules as examples: each a move, with the board before and after it."""
        return {"examples": await queues.quick.run(lambda: lesson_of(game))}

    @router.post("/tables")
    async def open_table(body: SetupBody) -> Json:
        """Deal a game, or start one from a position."""
        stored = await queues.quick.run(lambda: new_table(body))
        state = await queues.quick.run(lambda: state_of(stored))
        await store.put(stored)
        return state

    @router.get("/tables/{table_id}")
    async def look(table_id: str) -> Json:
        """What the players see, and the legal moves."""
        stored = await store.get(table_id)
        return await queues.quick.run(lambda: state_of(stored))

    @router.post("/tables/{table_id}/move")
    async def move(table_id: str, body: TableMoveBody) -> Json:
        """A person's move."""
        return await change(table_id, body.revision, queues.quick, lambda game: play_move(game, body.move))

    @router.post("/tables/{table_id}/card")
    async def card(table_id: str, body: CardBody) -> Json:
        """With real cards: name the one that has come up, or correct an earlier one."""
        naming = partial(name_card, spot=body.spot, card=body.card)
        return await change(table_id, body.revision, queues.quick, naming)

    @router.post("/tables/{table_id}/review")
    async def review(table_id: str, body: RevisionBody, request: Request) -> Json:
        """With real cards: bad luck or bad play, by what the player could know."""
        stored, seconds = await store.get(table_id, body.revision), settings.time_limit * _REVIEW_FACTOR
        return await while_connected(request, queues.searches.run(lambda: reviewed(stored.game, seconds)))

    @router.post("/tables/{table_id}/computer")
    async def computer(table_id: str, body: RevisionBody, request: Request) -> Json:
        """One move of the computer player whose turn it is."""
        moving = change(table_id, body.revision, queues.searches, let_computer_move)
        return await while_connected(request, moving)

    @router.post("/tables/{table_id}/undo")
    async def undo(table_id: str, body: RevisionBody) -> Json:
        """Take back the last move of a person, and the computer's moves since, unless they showed a card."""
        return await change(table_id, body.revision, queues.quick, take_back)

    @router.post("/tables/{table_id}/hint")
    async def hint(table_id: str, body: RevisionBody, request: Request) -> Json:
        """A good move, judged by what the players see."""
        stored, seconds = await store.get(table_id, body.revision), min(settings.time_limit, HINT_SECONDS)
        return await while_connected(request, queues.searches.run(lambda: advise(stored.game, seconds)))

    @router.get("/tables/{table_id}/replay")
    async def replay(table_id: str) -> Json:
        """The state, and what the players saw at the start and after each move."""
        stored = await store.get(table_id)
        return await queues.quick.run(
            lambda: state_of(stored) | {"pictures": list(map(picture_of, stored.game.positions))}
        )

    @router.get("/tables/{table_id}/record")
    async def record(table_id: str) -> Json:
        """A finished game, as `opencards replay` reads it."""
        return record_of((await store.get(table_id)).game)

    return router
