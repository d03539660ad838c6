"""The one place where errors become HTTP answers, and the limit on the size of a request."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from opencards.web.queues import QueueFullError
from opencards.web.settings import BODY_BYTES
from opencards.web.store import StaleTableError, TableGoneError
from puzzles.errors import InputError, quoted
from puzzles.position import Json

# The refusals that a player can meet at a table, by their message's key: the name and fields of `reason`.
REASONS = {
    "duels.steps": "step",
    "duels.slides": "slide",
    "duels.own_card": "ownCard cell",
    "duels.peaceful_king": "peacefulKing",
    "duels.king_steps": "peacefulKing",
    "duels.not_beaten": "notBeaten card other",
    "duels.cover_needs_line": "coverNeedsLine",
    "duels.cannot_stop": "cannotStop card",
    "duels.cannot_cover": "cannotStop card",
    "duels.must_land": "mustLand",
    "duels.equal_needs_kings": "equalNeedsKings",
    "duels.deck_needs_groups": "deckNeedsGroups",
    "duels.no_start": "suitsStart",
    "game65.must_take": "mustTake cell",
    "game65.take_first": "takeFirst",
    "game65.take_whole": "takeWhole",
    "game65.one_line": "oneLine",
    "game65.decide": "decide cell",
    "game65.include": "include cell",
    "game65.include_shifted": "include cell",
    "game65.face_down": "faceDown cell",
    "game65.no_line": "noLine",
    "game65.overlay_alone": "overlayAlone",
    "game52.to_home": "homes card cells",
    "game52.to_hand": "toHand card",
    "game52.lift_one": "lift cells",
    "game52.stock_alone": "stockAlone",
    "game52.no_light_home": "suitsHomes",
    "game52.no_dark_home": "suitsHomes",
    "rules.not_empty": "occupied cell",
    "rules.suits": "suits",
}


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    # A lone surrogate, which JSON can spell, cannot be sent back as UTF-8.
    body = json.dumps({"error": cause, **more}, ensure_ascii=False, separators=(",", ":"))
    return Response(body.encode(errors="replace"), status, headers, "application/json")


def add_refusals(app: FastAPI) -> None:
    app.add_middleware(_BodyLimit)
    ours = (InputError, QueueFullError, TableGoneError, StaleTableError, sqlite3.Error)
    for kind in (*ours, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case InputError() if "/api/tables" in request.url.path:
            return _bad_input(error, reason=_reason(error))
        case TableGoneError():
            return refusal(410, str(error))
        case StaleTableError():
            return refusal(409, str(error))
        case InputError():
            return _bad_input(error)
        case RequestValidationError():
            return refusal(400, _first_fault(error.errors()[0]), line=None)
        case QueueFullError():
            return refusal(503, str(error), {"Retry-After": "2"})
        case sqlite3.Error():
            return refusal(507, f"the server could not save the game: {error}")
        case HTTPException():
            cause = f"{request.method} {quoted(request.url.path)}: {error.detail.lower()}"
            return refusal(error.status_code, cause, error.headers)
    return refusal(500, "internal fault: the server's log says where. Please report it")


def _bad_input(error: InputError, **more: Any) -> Response:
    return refusal(400, str(error), line=error.line, message=error.placed.to_json(), **more)


def _reason(error: InputError) -> Json | None:
    if error.message.key not in REASONS:
        return None
    name, *fields = REASONS[error.message.key].split()
    values = ((field, error.message.to_json()["values"][field]) for field in fields)
    return {
        "key": name,
        **{field: " or ".join(value) if field == "cells" else value for field, value in values},
    }


def _first_fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not JSON, at character {fault['loc'][-1]}: {fault['ctx']['error']}"
    if names := fault["loc"][1:]:
        return f"{quoted('.'.join(map(str, names)))}: {fault['msg']}"
    return "the body must be a JSON object, sent with Content-Type: application/json"


class _BodyLimit:
    """Counts the bytes as they come, because a chunked request does not state its length."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > BODY_BYTES:
                raise HTTPException(413, f"the body is over the limit of {BODY_BYTES:,} bytes")
            return message

        await self.app(scope, counting, send)
