"""Serve the page to this machine alone, and only to whoever has its address."""

import asyncio
import logging
import os
import secrets
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pebble import concurrent
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ... import browser
from ...options import StrPath
from ...publish.convert import convert
from ...puzzle import PuzzleError
from ..document import Document
from .sheet import LINKS, for_the_page
from .studio import PATIENCE, Page, Studio

LARGEST_MESSAGE, _LARGEST_BODY = 1 << 20, 1 << 10  # bytes; no request of ours has a body
_LOOPBACK, _POLL = "127.0.0.1", 0.3
_PAGE = Path(browser.__file__).parent
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_EXPORTS = ("svg", "pdf", "html", *LINKS)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Guarded(RequestHandler):
    """Every request comes through here, those for no known path too."""

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        headers, port = self.request.headers, self.settings["port"]
        host, token = headers.get("Host"), self.request.path[1:].partition("/")[0]
        # The host is checked because a stranger's name can be made to lead to this machine.
        if not (
            host in (f"{_LOOPBACK}:{port}", f"localhost:{port}")
            and headers.get("Origin", f"http://{host}") == f"http://{host}"
            and secrets.compare_digest(token.encode(), self.settings["token"].encode())
        ):
            raise HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(f"{self._reason}. Open the address that 'edit --web' printed.\n")

    @property
    def studio(self) -> Studio:
        studio: Studio = self.settings["studio"]
        return studio


class _File(_Guarded):
    def get(self, name: str = "") -> None:
        path = _PAGE / (name or "index.html")
        if path.name not in os.listdir(_PAGE) or path.suffix not in _TYPES:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{_TYPES[path.suffix]}; charset=utf-8")
        self.write(path.read_bytes())


class _Elsewhere(_Guarded):
    def get(self) -> None:
        raise HTTPError(404)


class _Export(_Guarded):
    async def get(self, to: str) -> None:
        # The page saves it. Served as what it is, it could run with the editor's rights.
        self.set_header("Content-Type", "application/octet-stream")
        work: Any = concurrent.thread(daemon=True)(convert)
        try:
            puzzle = replace(
                self.studio.document.puzzle, marks=(), side_marks=()
            )  # as the page shows it
            self.write(await asyncio.wrap_future(work(puzzle, to, timeout=PATIENCE)))
        except PuzzleError as error:
            self.set_status(422)
            self.write(for_the_page(str(error)))


class _Socket(_Guarded, WebSocketHandler):
    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._page = Page(self._send)
        self.studio.pages.add(self._page)
        self.studio.greet(self._page)

    def _send(self, text: str) -> None:
        with suppress(WebSocketClosedError):  # the tab may close now, or before this is written
            self.write_message(text).add_done_callback(lambda x: x.cancelled() or x.exception())

    def on_message(self, message: str | bytes) -> None:
        self.studio.hear(self._page, message)

    def on_close(self) -> None:
        self.studio.pages.discard(self._page)


async def _serve(
    document: Document, encodings: StrPath | None, ready: Callable[[str], None]
) -> None:
    sockets, token = bind_sockets(0, _LOOPBACK), secrets.token_urlsafe(24)
    port, studio = sockets[0].getsockname()[1], Studio(document, encodings)
    application = Application(
        [
            (r"/[^/]+/socket", _Socket),
            (rf"/[^/]+/export/({'|'.join(_EXPORTS)})", _Export),
            (r"/[^/]+/([\w.-]*)", _File),
        ],
        default_handler_class=_Elsewhere,
        log_function=lambda _: None,
        websocket_max_message_size=LARGEST_MESSAGE,
        studio=studio,
        token=token,
        port=port,
    )
    server, stop = HTTPServer(application, max_body_size=_LARGEST_BODY), asyncio.Event()
    server.add_sockets(sockets)
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        with suppress(AttributeError, NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
    try:
        ready(f"http://{_LOOPBACK}:{port}/{token}/")
        while not stop.is_set():
            await asyncio.sleep(_POLL)
            studio.poll()
    finally:
        server.stop()
        studio.close()


def serve(document: Document, encodings: StrPath | None, ready: Callable[[str], None]) -> None:
    """Until a signal ends it. `ready` is called with the address."""
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it tells of each refusal
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(document, encodings, ready))
