"""The routes that look into the history."""

import asyncio
import io
import itertools
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse, StreamingResponse

from gridsight.core.errors import BadInput
from gridsight.core.home import data_folder
from gridsight.history.records import Run
from gridsight.history.store import open_store
from gridsight.presentation import runs as presented
from gridsight.presentation.export import export_table, game_rows, write_csv
from gridsight.presentation.games import move_json
from gridsight.presentation.matrix import matrix_json
from gridsight.service.benchmarking import unfinished_benchmarks
from gridsight.service.comparing import matrix_cells
from gridsight.service.games import load_game
from gridsight.service.pictures import WINS
from gridsight.service.replaying import stored_game

_GAMES_IN_A_PAGE, _WINS_SHOWN = 100, 12


def study_routes(analysis_thread: Executor) -> APIRouter:
    routes = APIRouter()

    @routes.get("/matrix")
    def read_matrix() -> dict[str, Any]:
        with open_store() as store:
            return matrix_json(matrix_cells(store), store.experiments())

    @routes.get("/runs")
    def runs() -> list[dict[str, Any]]:
        with open_store() as store:
            return list(map(_run_json, reversed(store.runs())))

    @routes.get("/unfinished")
    def unfinished() -> list[list[dict[str, Any]]]:
        with open_store() as store:
            return [list(map(_run_json, runs)) for runs in unfinished_benchmarks(store)]

    @routes.get("/runs/{run}/games")
    def games(run: int, first: Annotated[int, Query(ge=0)] = 0) -> list[dict[str, Any]]:
        with open_store() as store:
            return list(itertools.islice(game_rows(store, store.run(run), first), _GAMES_IN_A_PAGE))

    @routes.get("/runs/{run}/games/{number}")
    async def one_game(run: int, number: int) -> dict[str, Any]:
        return await asyncio.wrap_future(analysis_thread.submit(_game_json, run, number))

    @routes.get("/export")
    def export(run: int | None = None) -> StreamingResponse:
        name = "gridsight-runs" if run is None else f"gridsight-run-{run}"
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return StreamingResponse(_chunks(_csv_file(run)), headers=headers, media_type="text/csv")

    @routes.get("/wins")
    def wins() -> list[str]:
        names = (path.name for path in (data_folder() / WINS).glob("*.png"))
        return sorted(filter(_win_path, names), key=lambda n: n.partition("-")[2])[::-1][
            :_WINS_SHOWN
        ]

    @routes.get("/wins/{name}")
    def win(name: str) -> FileResponse:
        if not (path := _win_path(name)):
            raise BadInput("there is no such picture; it may have been deleted")
        return FileResponse(path)

    return routes


def _run_json(run: Run) -> dict[str, Any]:
    words = {"settings": presented.settings_text(run), "result": presented.result_text(run)}
    return presented.run_json(run) | words


def _game_json(run: int, number: int) -> dict[str, Any]:
    with open_store() as store:
        stored = store.run(run)
        spec, game = load_game(stored.series.game), stored_game(store, stored, number)
    # This kind of path takes either separator.
    name = PureWindowsPath(game.picture or "").name
    return {
        "result": game.result,
        "score": game.score,
        "board": game.board,
        "commentary": game.commentary,
        "picture": name if _win_path(name) else None,
        "moves": [move_json(spec, made) for made in game.moves],
        "positions": game.positions,
    }


def _win_path(name: str) -> Path | None:
    path = data_folder() / WINS / name
    return path if re.fullmatch(r"[\w-]{1,99}\.png", name) and path.is_file() else None


def _csv_file(run: int | None) -> IO[bytes]:
    """Writes the export to a file first, so that a slow download does not hold the database."""
    text = io.TextIOWrapper(tempfile.TemporaryFile(), "utf-8-sig", newline="")  # noqa: SIM115
    with open_store() as store:
        write_csv(*export_table(store, run), text)
    text.seek(0)
    return text.detach()


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with closing(file):
        yield from iter(partial(file.read, 2**16), b"")
