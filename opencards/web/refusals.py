"""The one place where errors become HTTP answers, and the limit on the size of a request."""

import sqlite3
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from opencards.web.queues import QueueFullError
from opencards.web.settings import BODY_BYTES
from opencards.web.tables.reasons import reason_in
from opencards.web.tables.store import StaleTableError, TableGoneError
from puzzles.errors import InputError, quoted


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None, **more: Any) -> JSONResponse:
    # A lone surrogate, which JSON can spell, cannot be sent back as UTF-8.
    return JSONResponse({"error": cause.encode(errors="replace").decode(), **more}, status, headers)


def add_refusals(app: FastAPI) -> None:
    app.add_middleware(_BodyLimit)
    ours = (InputError, QueueFullError, TableGoneError, StaleTableError, sqlite3.Error)
    for kind in (*ours, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> JSONResponse:
    match error:
        case InputError() if "/api/tables" in request.url.path:
            return refusal(400, str(error), line=error.line, reason=reason_in(error.cause))
        case TableGoneError():
            return refusal(410, str(error))
        case StaleTableError():
            return refusal(409, str(error))
        case InputError():
            return refusal(400, str(error), line=error.line)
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
