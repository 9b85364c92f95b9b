"""Serves the dashboard on loopback, from a thread beside the work."""

import secrets
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from gridsight.core.errors import BadInput, GridsightError, Unavailable, details_of
from gridsight.dashboard.access import AccessGuard
from gridsight.dashboard.analysis_routes import analysis_routes
from gridsight.dashboard.benching import Benching
from gridsight.dashboard.checkup_routes import checkup_routes
from gridsight.dashboard.coaching_routes import coaching_routes
from gridsight.dashboard.guide import Guide
from gridsight.dashboard.live import Live
from gridsight.dashboard.live_routes import live_routes
from gridsight.dashboard.study_routes import study_routes
from gridsight.dashboard.wording import error_text
from gridsight.service.games import load_game

_SEND_BUFFER_BYTES = 2**16
"""It is small, so that a tab that has stopped reading is soon no longer written to."""
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]


@dataclass(frozen=True)
class Dashboard:
    url: str
    live: Live
    guide: Guide


class _Files(StaticFiles):
    """Serves scripts as JavaScript, which Windows' registry may call plain text."""

    def file_response(self, *arguments: Any, **settings: Any) -> Response:
        response = super().file_response(*arguments, **settings)
        if str(arguments[0]).endswith(".js"):
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


def _board_script(name: str) -> Response:
    script = load_game(name).board_script
    return FileResponse(script, media_type="text/javascript") if script else Response(None, 404)


def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        error = BadInput("{loc[1]}: {msg}".format(**error.errors()[0]))
    status = 400 if isinstance(error, BadInput) else 409
    return JSONResponse({"error": error_text(error), **details_of(error)}, status)


@contextmanager
def serve(port: int) -> Iterator[Dashboard]:
    """Serves until the block ends, and then stops what the page started. Port 0 takes any."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise Unavailable(
            f"port {port} is taken or not allowed; choose another with --port"
        ) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    with listener, ExitStack() as stack:
        # One thread each, since every thread that solves has a solver's memory.
        state_thread = stack.enter_context(ThreadPoolExecutor(1))
        analysis_thread = stack.enter_context(ThreadPoolExecutor(1))
        coaching_thread = stack.enter_context(ThreadPoolExecutor(1))
        live, benching = (
            stack.enter_context(closing(Live())),
            stack.enter_context(closing(Benching())),
        )
        app = FastAPI(openapi_url=None)
        app.include_router(live_routes(live, benching, state_thread), prefix="/api")
        app.include_router(analysis_routes(analysis_thread), prefix="/api")
        app.include_router(coaching_routes(analysis_thread, coaching_thread), prefix="/api")
        app.include_router(study_routes(analysis_thread), prefix="/api")
        app.include_router(checkup_routes(live, analysis_thread), prefix="/api")
        app.include_router((guide := Guide(live, benching)).routes(), prefix="/api")
        app.add_api_route("/games/{name}.js", _board_script)
        app.mount("/", _Files(directory=Path(__file__).with_name("static"), html=True))
        for kind in (GridsightError, RequestValidationError, OSError):
            app.add_exception_handler(kind, _refuse)
        server = uvicorn.Server(_config(AccessGuard(app, token, port)))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield Dashboard(f"http://127.0.0.1:{port}/?token={token}", live, guide)
        finally:
            guide.close()
            live.control.stop("the dashboard was closed")
            server.should_exit = True
            thread.join(3)


def _config(app: AccessGuard) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        headers=_HEADERS,
        lifespan="off",
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        ws_max_size=4096,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
