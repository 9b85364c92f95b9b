"""The routes that answer a player's questions, and that review their games."""

import asyncio
import base64
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request

from gridsight.core.coach import Review
from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.game import Json
from gridsight.core.options import Command, Effort
from gridsight.dashboard.forms import MAX_UPLOAD_BYTES, body_of
from gridsight.history.records import WATCH
from gridsight.history.store import open_store
from gridsight.service import coaching, reviewing
from gridsight.service.inputs import only_item_in
from gridsight.service.options import OptionsByGame
from gridsight.service.solving import Problem, problem_in

Answer = TypeVar("Answer")

MOST_GAMES_LISTED = 100


def coaching_routes(quick_thread: Executor, slow_thread: Executor) -> APIRouter:
    """What takes seconds has a thread of its own, so that a quick question need not wait."""
    routes = APIRouter()

    @routes.post("/why")
    async def why(request: Request, x: int, y: int) -> dict[str, Any]:
        data = await body_of(request, MAX_UPLOAD_BYTES)
        lesson = await _on(quick_thread, lambda: coaching.explain_cell(_problem(data), (x, y)))
        return lesson.to_json()

    @routes.post("/consider")
    async def consider(request: Request, x: int, y: int, effort: Effort = "normal") -> Json:
        data = await body_of(request, MAX_UPLOAD_BYTES)

        def work() -> Json:
            return coaching.consider_cells(_problem(data, effort), [(x, y)]).to_json()

        return await _on(slow_thread, work)

    @routes.post("/position/file")
    async def position_file(request: Request, suffix: str) -> dict[str, Any]:
        data = await body_of(request, MAX_UPLOAD_BYTES)
        saved = await _on(quick_thread, lambda: coaching.position_file(_problem(data), suffix))
        return {"base64": base64.b64encode(saved).decode()}

    @routes.get("/watched")
    def watched() -> list[dict[str, Any]]:
        with open_store() as store:
            games = (
                {"run": run.number, "number": number, "started": run.started}
                for run in reversed(store.runs())
                if run.kind == WATCH
                for number in reversed(store.played_numbers(run.number))
            )
            return list(islice(games, MOST_GAMES_LISTED))

    @routes.get("/runs/{run}/games/{number}/review")
    async def review_stored(run: int, number: int, in_full: bool = True) -> dict[str, Any]:
        def work() -> Json:
            with open_store() as store:
                review = reviewing.review_stored(store, store.run(run), number, in_full)
            return _review_json(review, in_full)

        return await _on(slow_thread, work)

    @routes.post("/review")
    async def review_upload(
        request: Request,
        name: str = "",
        index: Annotated[int, Query(ge=0, lt=MOST_GAMES_LISTED)] = 0,
        in_full: bool = True,
    ) -> dict[str, Any]:
        file = File(name, await body_of(request, MAX_UPLOAD_BYTES))

        def work() -> Json:
            item = next(islice(reviewing.games_in(file), index, None), None)
            if item is None:
                raise BadInput(f"the file has no game {index + 1}")
            review = reviewing.review_item(item, OptionsByGame(Command.SOLVE, {}), in_full)
            return _review_json(review, in_full)

        return await _on(slow_thread, work)

    @routes.post("/review/count")
    async def count_games(request: Request, name: str = "") -> dict[str, Any]:
        games = reviewing.games_in(File(name, await body_of(request, MAX_UPLOAD_BYTES)))
        first = await _on(quick_thread, lambda: list(islice(games, MOST_GAMES_LISTED + 1)))
        return {"games": min(len(first), MOST_GAMES_LISTED), "more": len(first) > MOST_GAMES_LISTED}

    return routes


async def _on(thread: Executor, work: Callable[[], Answer]) -> Answer:
    return await asyncio.wrap_future(thread.submit(work))


def _problem(data: bytes, effort: str = "normal") -> Problem[Any, Any, Any]:
    options = OptionsByGame(Command.SOLVE, {"effort": effort})
    return problem_in(only_item_in(File("", data)), options)


def _review_json(review: Review, in_full: bool) -> Json:
    """In full, it has the moves too, and the files that the game can be saved as."""
    if not in_full:
        return review.to_json()
    files = {}
    for suffix in (".mbf", ".json"):
        with suppress(BadInput):
            files[suffix] = base64.b64encode(review.saved(suffix)).decode()
    return review.to_json() | review.moves_json() | {"files": files}
