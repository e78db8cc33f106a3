"""Serve a built book on loopback under a sub-path, as GitHub Pages does. For tests."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

PREFIX = "/some/course/"


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path.startswith(PREFIX):
            super().do_GET()
        else:
            self.send_error(404)

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.replace(PREFIX, "/", 1))

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served(book: Path) -> Iterator[str]:
    """The book's address, which ends in a slash. Nothing is compressed."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=book)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()
