"""The routes that analyse a position, and that correct how a picture is read."""

import asyncio
import base64
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from gridsight.core.errors import BadInput
from gridsight.core.files import File, is_image
from gridsight.core.game import Json
from gridsight.core.options import Command, Effort
from gridsight.core.places import parse_region
from gridsight.core.screenshot import MarkedGrid
from gridsight.dashboard.forms import MAX_UPLOAD_BYTES, body_of
from gridsight.presentation.positions import board_json
from gridsight.service import diagnosing
from gridsight.service.correcting import read_marked
from gridsight.service.games import DEFAULT_GAME, all_games, load_game
from gridsight.service.inputs import only_item_in
from gridsight.service.options import OptionsByGame
from gridsight.service.solving import problem_in
from gridsight.vision.images import decode, encoded, resampled

_LONGEST_SIDE_SHOWN = 2400


def analysis_routes(analysis_thread: Executor) -> APIRouter:
    routes = APIRouter()

    async def on_upload(request: Request, work: Callable[[bytes], Json]) -> Json:
        data = await body_of(request, MAX_UPLOAD_BYTES)
        return await asyncio.wrap_future(analysis_thread.submit(work, data))

    @routes.post("/analyse")
    async def analyse(
        request: Request, game: str | None = None, effort: Effort = "normal", name: str = ""
    ) -> dict[str, Any]:
        return await on_upload(request, lambda data: _analysis(File(name, data), game, effort))

    @routes.post("/picture")
    async def picture(request: Request) -> dict[str, Any]:
        return await on_upload(request, _picture_json)

    @routes.post("/picture/read")
    async def read(request: Request, game: str, box: str, columns: int, rows: int) -> Json:
        spec, marked = load_game(game), MarkedGrid(parse_region(box), columns, rows)
        return await on_upload(request, lambda data: read_marked(spec, decode(data), marked))

    @routes.post("/picture/teach")
    async def teach(
        request: Request,
        game: str,
        name: Annotated[str, Query(min_length=1)],
        tiles: str,
        box: str | None = None,
        columns: int = 0,
        rows: int = 0,
    ) -> dict[str, Any]:
        marked = MarkedGrid(parse_region(box), columns, rows) if box else None

        def work(data: bytes) -> Json:
            path = diagnosing.teach(load_game(game), decode(data), "", tiles.split(), name, marked)
            return {"profile": path.stem}

        return await on_upload(request, work)

    return routes


def _analysis(file: File, game: str | None, effort: str) -> Json:
    """Solves an upload. An impossible position comes back with its fault, to be corrected."""
    item, options = only_item_in(file), OptionsByGame(Command.SOLVE, {"effort": effort})
    try:
        problem = problem_in(item, options, game)
    except BadInput as error:
        if isinstance(item, File) and not is_image(item.data):
            error.other_game = _other_game_of(item, game or DEFAULT_GAME)
        raise
    details = {"box": problem.reading.details.get("box")} if problem.reading else {}
    try:
        return board_json(problem.game, problem.position, problem.solve()) | details
    except BadInput as error:
        return board_json(problem.game, problem.position, None) | details | {"fault": str(error)}


def _other_game_of(text: File, tried: str) -> str | None:
    for name, game in all_games().items():
        if name != tried:
            with suppress(BadInput):
                game.codec().position_from_file(text)
                return name
    return None


def _picture_json(data: bytes) -> Json:
    """Gives the picture as the reader sees it, in a format that every browser can show."""
    if not is_image(data):
        return {"jpeg": None}
    image = decode(data)
    height, width = image.shape[:2]
    scale = min(_LONGEST_SIDE_SHOWN / max(width, height), 1)
    shown = resampled(image, max(round(width * scale), 1), max(round(height * scale), 1))
    jpeg = base64.b64encode(encoded(shown, ".jpg")).decode()
    return {"jpeg": jpeg, "width": width, "height": height}
