"""The preview's web server. It holds the site in memory, so it can serve nothing else."""

import mimetypes
import sys
import threading
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from tilelife.errors import TileLifeError
from tilesite.toolchain import templating

LOOPBACK = "127.0.0.1"
EVENTS = "/.tilelife/builds"
HEARTBEAT_SECONDS = 15
# The system's own table may lack these or get them wrong, and Pyodide then cannot start.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}
EMPTY_PAGE = b'<!doctype html><html lang="en"><title>Not built yet</title><body></body></html>'


@dataclass(frozen=True)
class Edition:
    """The last good site, and the report of a failed build since."""

    files: dict[str, bytes]
    report: str = ""
    # Whether more files are on their way.
    unfinished: bool = False
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int) -> None:
        """Claim the port. Connections are refused until `server_activate`."""
        super().__init__((LOOPBACK, port), Handler, bind_and_activate=False)
        # Elsewhere this frees a port that was just closed. On Windows it takes one that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        self.edition = Edition({"404.html": EMPTY_PAGE, "index.html": EMPTY_PAGE})
        self.changed = threading.Condition()
        # The addresses that were wanted while the site was unfinished.
        self.asked: set[str] = set()
        try:
            self.server_bind()
        except OSError as error:
            self.server_close()
            message = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            raise TileLifeError(message) from error
        self.url = f"http://{LOOPBACK}:{self.server_port}/"

    def publish(self, files: dict[str, bytes], unfinished: bool = False) -> None:
        if self.edition.report or files != self.edition.files:
            self._announce(Edition(files, unfinished=unfinished))

    def extend(self, files: dict[str, bytes], unfinished: bool) -> None:
        """Open pages do not reload, so all that they may still ask for is kept."""
        edition = self.edition
        self._announce(replace(edition, files=edition.files | files, unfinished=unfinished))

    def is_awaited(self, name: str) -> bool:
        edition = self.edition
        return edition.unfinished and not {name, f"{name}/index.html"} & edition.files.keys()

    def report(self, report: str) -> None:
        self._announce(Edition(self.edition.files, report))

    def _announce(self, edition: Edition) -> None:
        with self.changed:
            self.edition = edition
            self.changed.notify_all()


class Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page was closed or reloaded.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the builds' reports."""

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path[1:] + "index.html" * path.endswith("/")
        # Another site could point its own name at this machine, and then read the preview.
        if self.headers.get("Host", LOOPBACK).split(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open {self.server.url} instead")
        elif path == EVENTS:
            self._stream_editions()
        elif not self.server.is_awaited(name):
            self._answer(name)
        else:
            self._await(name)

    do_HEAD = do_GET

    def _await(self, name: str) -> None:
        self.server.asked.add(name.removesuffix("index.html").removesuffix("/") + "/")
        if "text/html" in self.headers.get("Accept", ""):
            page = templating.render("waiting.html").encode()
            self._send_file(HTTPStatus.ACCEPTED, "waiting.html", Edition({"waiting.html": page}))
            return
        with self.server.changed:
            self.server.changed.wait_for(lambda: not self.server.is_awaited(name))
        self._answer(name)

    def _answer(self, name: str) -> None:
        edition = self.server.edition
        if name in edition.files:
            self._send_file(HTTPStatus.OK, name, edition)
        elif f"{name}/index.html" in edition.files:
            self._send_headers(HTTPStatus.FOUND, {"Location": quote(f"/{name}/")})
        else:
            self._send_file(HTTPStatus.NOT_FOUND, "404.html", edition)

    def _send_headers(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Cache-Control": "no-cache", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _send_file(self, status: HTTPStatus, name: str, edition: Edition) -> None:
        body = edition.files[name]
        suffix = PurePosixPath(name).suffix
        if suffix == ".html":
            reloader = templating.render("preview.html", edition=edition, events=EVENTS)
            body = body.replace(b"</body>", f"{reloader}</body>".encode())
        kind = MEDIA_TYPES.get(suffix) or mimetypes.guess_type(name)[0]
        headers = {"Content-Type": kind or "application/octet-stream"}
        self._send_headers(status, headers | {"Content-Length": str(len(body))})
        if self.command == "GET":
            self.wfile.write(body)

    def _stream_editions(self) -> None:
        self._send_headers(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        while self.command == "GET":
            sent = self.server.edition
            self.wfile.write(f"retry: 500\ndata: {sent.id}\n\n".encode())
            with self.server.changed:
                if self.server.edition is sent:
                    self.server.changed.wait(HEARTBEAT_SECONDS)
