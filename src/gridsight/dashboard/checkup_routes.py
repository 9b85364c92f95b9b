"""The route that runs `doctor`'s checks of this machine."""

import asyncio
from concurrent.futures import Executor

from fastapi import APIRouter

from gridsight.core.errors import BadInput
from gridsight.dashboard.live import Live
from gridsight.dashboard.wording import for_the_page


def checkup_routes(live: Live, solving_thread: Executor) -> APIRouter:
    routes = APIRouter()

    @routes.post("/checkup")
    async def checkup() -> list[dict[str, str]]:
        if live.busy:
            raise BadInput("the checks move the mouse and open a window; stop the game first")
        return await asyncio.wrap_future(solving_thread.submit(_checks))

    return routes


def _checks() -> list[dict[str, str]]:
    from gridsight.service.checkup import check_machine

    return [
        {"check": each.name, "status": each.status.lower(), "detail": for_the_page(each.detail)}
        for each in check_machine()
    ]
