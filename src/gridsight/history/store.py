"""The SQLite file. Each write is one short transaction, so several programs may share it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gridsight import __version__
from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.events import MoveMade
from gridsight.core.home import data_folder
from gridsight.core.player import Move
from gridsight.core.series import Batch, Series, summed
from gridsight.history import schema
from gridsight.history.records import UNREAD, PlayedGame, Run

_LOCK_SECONDS = 60
_LARGEST_NUMBER = 2**63 - 1


@contextmanager
def open_store(path: Path | None = None) -> Iterator["Store"]:
    """Trouble with the file, then or later, becomes an error that names it."""
    path = path or data_folder() / "history.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        mend = "set GRIDSIGHT_HOME to a folder that you can write to"
        raise Unavailable(f"{path.parent} cannot be made ({error.strerror}); {mend}") from None
    try:
        with closing(sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None)) as database:
            yield Store(database)
    except sqlite3.Error as error:
        mend = "mend that, move the file away, or set GRIDSIGHT_HOME"
        raise Unavailable(f"the history in {path} cannot be used ({error}); {mend}") from None


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        if schema.version_of(database) != len(schema.MIGRATIONS):
            with self.transaction():
                schema.migrate(database)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def begin_run(self, kind: str, series: Series, planned: int | None, batch_size: int) -> int:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        row = (kind, started, __version__, json.dumps(asdict(series)), planned, batch_size)
        added = self._database.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
        return int(added.lastrowid or 0)

    def end_run(self, run: int) -> None:
        """Makes the games that are done all that it will have."""
        done = "SELECT coalesce(sum(games), 0) FROM batches WHERE run = :run"
        self._database.execute(f"UPDATE runs SET planned = ({done}) WHERE run = :run", {"run": run})

    def add_batch(self, run: int, batch: Batch, seconds: float) -> None:
        """A batch that is already there is left alone, so no game is counted twice."""
        row = (
            *(run, batch.first, len(batch.results), sum(batch.results), batch.guesses),
            *(json.dumps(batch.strategies), batch.cpu_seconds, seconds, batch.engine),
            _packed(batch.results),
        )
        marks = ", ".join("?" * len(row))
        self._database.execute(f"INSERT OR IGNORE INTO batches VALUES ({marks})", row)

    def add_played(self, run: int, game: PlayedGame) -> None:
        moves = _packed([asdict(made) for made in game.moves])
        row = (run, game.number, game.result, game.board, game.picture, moves, game.score)
        self._database.execute("INSERT INTO played VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def runs(self) -> list[Run]:
        return [self.run(number) for (number,) in self._rows("SELECT run FROM runs ORDER BY run")]

    def run(self, number: int) -> Run:
        found = 0 < number <= _LARGEST_NUMBER and self._rows(
            "SELECT * FROM runs WHERE run = ?", number
        )
        if not found:
            raise BadInput(f"there is no run {number}; `gridsight history` lists them")
        _, kind, started, version, settings, planned, batch_size = found[0]
        series = Series(**json.loads(settings))
        columns = "games, wins, guesses, cpu_seconds, seconds, strategies, engine"
        batches = self._rows(f"SELECT {columns} FROM batches WHERE run = ? ORDER BY first", number)
        games, wins, guesses, cpu, seconds = (sum(row[at] for row in batches) for at in range(5))
        return Run(
            *(number, kind, started, version, series, planned, batch_size),
            *(games, wins, guesses, summed(json.loads(row[5]) for row in batches), cpu, seconds),
            engines=tuple(dict.fromkeys(row[6] for row in batches)),
            scores=tuple(s for s in self.results(number) if s != UNREAD) if series.scored else (),
        )

    def batches_done(self, run: int) -> set[int]:
        return {first for (first,) in self._rows("SELECT first FROM batches WHERE run = ?", run)}

    def results(self, run: int) -> list[int]:
        """In order. Batches are stored in order too, so there is no gap."""
        rows = self._rows("SELECT results FROM batches WHERE run = ? ORDER BY first", run)
        return [result for (packed,) in rows for result in _unpacked(packed)]

    def played(self, run: int) -> list[PlayedGame]:
        columns = "number, result, board, picture, moves, score"
        rows = self._rows(f"SELECT {columns} FROM played WHERE run = ? ORDER BY number", run)
        return [
            PlayedGame(
                number, result, board, picture, tuple(map(_move_from, _unpacked(moves))), score
            )
            for number, result, board, picture, moves, score in rows
        ]

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.execute(query, values).fetchall()


def _packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def _unpacked(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def _move_from(stored: dict[str, Any]) -> MoveMade:
    move = stored["move"] | {"cells": tuple(map(tuple, stored["move"]["cells"]))}
    return MoveMade(Move(**move), stored["strategy"], stored["confidence"])
