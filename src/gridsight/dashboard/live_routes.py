"""The routes that start, steer and follow play and benchmarks."""

import asyncio
import json
import time
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect

from gridsight.adviser.servers import list_models
from gridsight.adviser.settings import advising_from
from gridsight.dashboard.benching import Benching
from gridsight.dashboard.choices import game_json
from gridsight.dashboard.forms import BenchForm, ControlForm, PlayForm, form_in
from gridsight.dashboard.live import Live
from gridsight.screens.desktop import open_desktop
from gridsight.service.games import all_games
from gridsight.service.settings import load_settings
from gridsight.vision.images import encoded

_POLL_SECONDS = 0.05
_MOST_OF_THE_TIME = 0.02
"""The share of a core, and so of Python's lock, that telling one tab may take from the bot."""


def live_routes(live: Live, benching: Benching, state_thread: Executor) -> APIRouter:
    routes = APIRouter()

    def serialise(after: int) -> tuple[str, int, float]:
        start, play = time.thread_time(), live.state(after)
        text = json.dumps({"hints": live.hints, "play": play, "bench": benching.state()})
        return text, play["last_move"], time.thread_time() - start

    @routes.get("/state")
    async def state() -> Response:
        text, _, _ = await asyncio.wrap_future(state_thread.submit(serialise, 0))
        return Response(text, media_type="application/json")

    @routes.websocket("/events")
    async def events(tab: WebSocket) -> None:
        """Sends only the latest state, so a slow tab skips some and nothing piles up."""
        await tab.accept()
        sent, after = None, 0
        with suppress(WebSocketDisconnect):
            while True:
                cost = 0.0
                if sent != (now := (live.version, benching.version)):
                    text, after, cost = await asyncio.wrap_future(
                        state_thread.submit(serialise, after)
                    )
                    await tab.send_text(text)
                    sent = now
                with suppress(TimeoutError):
                    rest = min(max(cost / _MOST_OF_THE_TIME, _POLL_SECONDS), 2.0)
                    message = await asyncio.wait_for(tab.receive(), rest)
                    if message["type"] == "websocket.disconnect":
                        return

    @routes.get("/frame")
    def frame() -> Response:
        if (latest := live.fetch_frame()) is None:
            return Response(status_code=204)
        if isinstance(latest, bytes):
            return Response(latest, media_type="image/png")
        return Response(encoded(latest, ".jpg"), media_type="image/jpeg")

    @routes.post("/play")
    async def play(request: Request) -> None:
        live.start(await form_in(request, PlayForm))

    @routes.post("/play/control")
    async def control(request: Request) -> None:
        live.apply(await form_in(request, ControlForm))

    @routes.post("/bench")
    async def bench(request: Request) -> None:
        benching.start(await form_in(request, BenchForm))

    @routes.post("/bench/cancel")
    async def cancel() -> None:
        benching.control.stop("Cancel was pressed")

    @routes.post("/bench/dismiss")
    def dismiss(run: int) -> None:
        benching.dismiss(run)

    @routes.get("/choices")
    def choices() -> dict[str, Any]:
        settings = load_settings()
        return {name: game_json(game, settings) for name, game in all_games().items()}

    @routes.get("/windows")
    def windows() -> list[str]:
        with closing(open_desktop(keys=False, titles=True)) as screen:
            return sorted({window.title for window in screen.list_windows()} - {""})

    @routes.get("/models")
    def models(model_url: str | None = None, provider: str | None = None) -> list[str]:
        adviser = advising_from({"model": "any", "model_url": model_url, "provider": provider})
        assert adviser
        return list_models(adviser.url, adviser.provider)

    return routes
