"""Serves the live view on loopback, from a thread beside the work."""

import asyncio
import json
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Response, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles

from gridsight.core.errors import Unavailable
from gridsight.dashboard.access import AccessGuard

_POLL_SECONDS = 0.03
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]


class Dashboard:
    """Holds only the latest state, so a slow tab skips states and never holds up the work."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.state = json.dumps({"hints": None})

    def show_hints(self, hints: dict[str, Any]) -> None:
        self.state = json.dumps({"hints": hints})


def _app(dashboard: Dashboard) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/api/state")
    async def state() -> Response:
        return Response(dashboard.state, media_type="application/json")

    @app.websocket("/api/events")
    async def events(connection: WebSocket) -> None:
        await connection.accept()
        sent = None
        with suppress(WebSocketDisconnect):
            while True:
                if sent is not dashboard.state:
                    await connection.send_text(sent := dashboard.state)
                with suppress(TimeoutError):
                    heard = await asyncio.wait_for(connection.receive(), _POLL_SECONDS)
                    if heard["type"] == "websocket.disconnect":
                        return

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


@contextmanager
def serve(port: int) -> Iterator[Dashboard]:
    """Port 0 takes any that is free."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise Unavailable(
            f"port {port} is taken or not allowed; choose another with --port"
        ) from None
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    dashboard = Dashboard(f"http://127.0.0.1:{port}/?token={token}")
    config = uvicorn.Config(
        AccessGuard(_app(dashboard), token, port),
        headers=_HEADERS,
        lifespan="off",
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        ws_max_size=4096,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield dashboard
    finally:
        server.should_exit = True
        thread.join(3)
        listener.close()
