"""The routes behind the first-run guide, and the end of an app that has no terminal."""

import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from gridsight.core.control import Control
from gridsight.core.errors import BadInput, NoBoard, Stopped
from gridsight.core.text import sentence
from gridsight.dashboard.jobs import Job
from gridsight.dashboard.wording import for_the_page
from gridsight.service.guiding import LOOK_SECONDS, find_game, note_guide_seen, readiness


def _readiness() -> dict[str, Any]:
    found = readiness()
    return asdict(found) | {"lack": found.lack and sentence(for_the_page(found.lack))}


class Guide:
    def __init__(self, play: Job, bench: Job) -> None:
        self.owner: Control | None = None
        """If the page may end the program, this is what it stops."""
        self._play, self._bench, self._search = play, bench, Control()
        self._tabs, self._left_at = 0, time.monotonic()

    def seconds_unattended(self) -> float:
        """Gives the time since the last tab closed. A benchmark is worth waiting for."""
        if self._tabs or self._bench.busy:
            self._left_at = time.monotonic()
        return time.monotonic() - self._left_at

    def close(self) -> None:
        self._search.stop("the search was ended")

    def routes(self) -> APIRouter:
        routes = APIRouter(prefix="/guide")
        routes.get("")(self._describe)
        routes.get("/readiness")(_readiness)
        routes.post("/find")(self._find)
        routes.post("/cancel")(self.close)
        routes.post("/seen")(note_guide_seen)
        routes.post("/quit")(self._quit)
        routes.websocket("/presence")(self._count_a_tab)
        return routes

    def _describe(self) -> dict[str, Any]:
        return {"can_quit": self.owner is not None, "look_seconds": LOOK_SECONDS}

    def _find(self) -> dict[str, str | None]:
        """Answers once a game is in view. A second search ends the first."""
        if self._play.busy:
            raise BadInput("a game is running already; stop it first")
        self.close()
        self._search = search = Control()
        try:
            return {"game": find_game(search, LOOK_SECONDS).name}
        except NoBoard as cause:
            # Without its reading, the refusal keeps the remedy that suits a screen.
            raise NoBoard(str(cause)) from None
        except Stopped:
            return {"game": None}

    def _quit(self) -> None:
        if not self.owner:
            raise BadInput("this dashboard was started from a terminal; end it there")
        self.owner.stop("Quit was pressed")

    async def _count_a_tab(self, tab: WebSocket) -> None:
        await tab.accept()
        self._tabs += 1
        try:
            with suppress(WebSocketDisconnect):
                while (await tab.receive())["type"] != "websocket.disconnect":
                    pass
        finally:
            self._tabs -= 1
