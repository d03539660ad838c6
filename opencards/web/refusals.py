"""The one place where errors become HTTP answers, and the checks of a request's sender and size."""

import asyncio
import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from opencards.web.queues import BusyError
from opencards.web.settings import BODY_BYTES
from opencards.web.store import GameGoneError, StaleGameError, StoreFullError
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


def add_refusals(app: FastAPI, hosts: Sequence[str]) -> None:
    app.add_middleware(_BodyLimit)
    app.add_middleware(_OwnPageOnly, hosts=[name.lower() for name in hosts])
    ours = (InputError, BusyError, GameGoneError, StaleGameError, StoreFullError, sqlite3.Error)
    for kind in (*ours, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case InputError() if "/api/tables" in request.url.path:
            return _bad_input(error, reason=_reason(error))
        case GameGoneError():
            return refusal(410, str(error))
        case StaleGameError():
            return refusal(409, str(error))
        case InputError():
            return _bad_input(error)
        case RequestValidationError():
            return refusal(400, _first_fault(error.errors()[0]), line=None)
        case BusyError():
            return refusal(503, str(error), {"Retry-After": "2"})
        case StoreFullError():
            return refusal(507, str(error), full=True)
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


class _OwnPageOnly:
    """Keeps web pages elsewhere out. Such a page sends its own Origin, or points a name of its own at us."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str]) -> None:
        self.app, self.hosts = app, hosts
        self.by_name = TrustedHostMiddleware(app, ["localhost", *hosts], www_redirect=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        host, origin = headers.get("host", ""), headers.get("origin")
        answer: ASGIApp = self.by_name
        with suppress(ValueError):
            ip_address(_name_in(f"//{host}"))  # Nobody can point an address at us, as they can a name.
            answer = self.app
        # A proxy may pass on its own Origin with our Host.
        if origin not in (None, f"http://{host}", f"https://{host}") and not any(
            fnmatch(_name_in(origin or ""), pattern) for pattern in self.hosts
        ):
            answer = refusal(403, f"the page at {quoted(origin)} is not this server's: see --allow-host")
        await answer(scope, receive, send)


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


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

        try:
            await self.app(scope, counting, send)
        except asyncio.CancelledError:
            # The time for a shutdown is up. uvicorn would log a traceback for each request.
            if scope["type"] != "http":
                raise
            with suppress(RuntimeError):  # The answer may have begun.
                await refusal(503, "the server is shutting down")(scope, receive, send)
