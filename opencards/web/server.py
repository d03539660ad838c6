"""Running the application on a socket."""

import os
import socket

import uvicorn
from fastapi import FastAPI

from puzzles.errors import OptionError, quoted
from puzzles.language import say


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
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
