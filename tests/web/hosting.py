"""Servers on the loopback address, for as long as a block lasts."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from opencards.web.app import listen, server_for, url_of


@contextmanager
def serving(app):
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(30)


class _QuietFiles(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass


class CachingHost:
    """Lets browsers keep each file for ten minutes, behind a cache that renews only the service worker."""

    def __init__(self):
        self.state = "up"  # or "down", "silent", "placeholder", or the status of a refusal
        self.woken = threading.Event()
        self.held = {}

    def handler(host):
        class Files(_QuietFiles):
            def do_GET(self):
                if isinstance(host.state, int):
                    return self.send_error(host.state)
                if host.state == "placeholder":
                    return self.answer("text/html", b"<!doctype html><h1>This domain is for sale</h1>")
                if host.state != "up":
                    self.close_connection = True
                    return host.state == "silent" and host.woken.wait()
                if self.path not in host.held or self.path.endswith("/sw.js"):
                    path = Path(self.translate_path(self.path))
                    path = path / "index.html" if path.is_dir() else path
                    if not path.exists():
                        return self.send_error(404)
                    host.held[self.path] = self.guess_type(path), path.read_bytes()
                return self.answer(*host.held[self.path])

            def answer(self, kind, content):
                self.send_response(200)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", len(content))
                self.send_header("Cache-Control", "max-age=600")
                self.end_headers()
                self.wfile.write(content)

        return Files


@contextmanager
def hosting(folder, handler=_QuietFiles):
    """A host that knows nothing of opencards."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
