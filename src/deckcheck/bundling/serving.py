"""The page on the user's own machine."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may give scripts a type that browsers refuse.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".css": "text/css",
        ".svg": "image/svg+xml", ".html": "text/html; charset=utf-8", ".txt": "text/plain; charset=utf-8",
    }  # fmt: skip

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser drops its downloads when a tab is closed or reloaded.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def loopback_server(folder: Path) -> ThreadingHTTPServer:
    """On the same port each time if that is free, since a browser keeps its work by port."""
    handler = partial(_Handler, directory=str(folder.resolve()))
    try:
        return ThreadingHTTPServer(("127.0.0.1", 8417), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)
