"""Serves a page on loopback, with a witness in it that reports what the judge says."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote

from benchmarks.strangers.pages import Page

Event = dict[str, Any]

_WITNESS = Path(__file__).with_name("witness.js")
_TAG = b'<script src="/_witness"></script>'
# Anything put before the doctype would change how the page is laid out.
_OPENING = re.compile(rb"(\xef\xbb\xbf)?((\s|<!--.*?-->|<\?.*?>)*<!doctype[^>]*>)?", re.I | re.S)
_TYPES = {".html": "text/html", ".htm": "text/html", ".js": "text/javascript"}


class Site(ThreadingHTTPServer):
    def __init__(self, folder: Path, page: Page) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.folder, self.page = folder, page
        self.heard: list[Event] = []
        self.url = f"http://127.0.0.1:{self.server_port}/{quote(page.entry, safe='/?&=%')}"

    def events(self) -> list[Event]:
        return sorted(self.heard, key=lambda event: (event["time"], event["count"]))

    def witness(self) -> bytes:
        judge = f"(dialog) => ({self.page.judge})"
        return f"((JUDGE) => {{\n{_WITNESS.read_text('utf-8')}\n}})({judge});".encode()

    def altered(self, file: Path) -> bytes:
        content = file.read_bytes()
        for probe in self.page.probes:
            if file.samefile(self.folder / probe.file):
                after = probe.after.encode()
                content = content.replace(after, after + probe.insert.encode(), 1)
        if _TYPES[file.suffix] == "text/html":
            place = _OPENING.match(content).end()
            content = content[:place] + _TAG + content[place:]
        return content


class _Handler(SimpleHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        with suppress(ConnectionError):
            if self.path == "/_witness":
                self._send(self.server.witness(), _TYPES[".js"])
            elif file.suffix in _TYPES and file.is_file():
                self._send(self.server.altered(file), _TYPES[file.suffix])
            else:
                super().do_GET()

    def do_POST(self) -> None:
        if self.path != "/_witness":
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.server.heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        with suppress(ConnectionError):
            self._send(b"", "text/plain")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serve(folder: Path, page: Page) -> Iterator[Site]:
    with Site(folder, page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
