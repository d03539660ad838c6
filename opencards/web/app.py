"""The ASGI application, with the page and the API under /api, and running it on a socket."""

import mimetypes
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from opencards.web import puzzle_routes, solitaire_routes, table_routes
from opencards.web.page import CONFIG, INDEX, STATIC, config, index_page
from opencards.web.queues import Queues
from opencards.web.refusals import add_refusals
from opencards.web.series import series_id
from opencards.web.settings import BODY_BYTES, SHUTDOWN_SECONDS, Edition, Settings
from opencards.web.store import GameStore
from puzzles.errors import OptionError, quoted
from puzzles.language import LANGUAGES, catalogue, say
from puzzles.position import Json


class _PageFiles(StaticFiles):
    def file_response(self, *arguments: Any, **named: Any) -> Response:
        """Browsers must ask again each time, or an upgrade would mix old modules with new."""
        response = super().file_response(*arguments, **named)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    edition = Edition(
        settings.title, None if settings.series is None else series_id(settings.series), settings.lang
    )
    queues, store = Queues(settings), GameStore(settings.tables, settings.data)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        queues.close()
        store.close()

    # FastAPI's own pages of documentation load their scripts from another host.
    app = FastAPI(
        title="opencards",
        version=version("opencards"),
        docs_url=None,
        redoc_url=None,
        openapi_url="/api/openapi.json",
        lifespan=lifespan,
    )
    app.state.queues = queues
    add_refusals(app, settings.hosts)
    app.include_router(puzzle_routes.routes(settings, queues, store), prefix="/api")
    app.include_router(solitaire_routes.routes(settings, queues), prefix="/api")
    app.include_router(table_routes.routes(settings, queues, store), prefix="/api")

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    @app.get(f"/{INDEX}", include_in_schema=False)
    async def index() -> HTMLResponse:
        return HTMLResponse(index_page(edition))

    @app.get(f"/{CONFIG}")
    async def configuration() -> Json:
        """The title, the series' id, the language and the limits of this server."""
        limits = {"time_limit": settings.time_limit, "jobs": settings.jobs, "queue": settings.queue}
        limits |= {"tables": settings.tables, "body_bytes": BODY_BYTES}
        return config(edition, server=True, limits=limits)

    @app.get("/language/{lang}.json")
    async def texts(lang: str) -> dict[str, str]:
        """The template of every message in a language, by its key."""
        if lang not in LANGUAGES:
            raise HTTPException(404)
        return catalogue(lang)

    # Some Windows registries call .js plain text, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", _PageFiles(directory=STATIC))
    return app


def listen(host: str, port: int) -> socket.socket:
    """Bound here and not by uvicorn, so that a failure is a plain message and port 0 can be reported."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    except (OSError, UnicodeError):
        raise OptionError(say("site.host", host=quoted(host))) from None
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise OptionError(say("site.port", host=host, port=port, cause=cause)) from None
    # Connections inherit this. Without it, each answer's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=SHUTDOWN_SECONDS)
    )
