"""The SQLite file. Each write is one short transaction, so several programs may share it."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gridsight import __version__
from gridsight.core.advice import Advising, Consultation
from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.home import data_folder
from gridsight.core.series import Batch, Series, summed
from gridsight.history import schema
from gridsight.history.packing import (
    advice_from,
    decoding,
    opinion_from,
    packed,
    played_from,
    series_from,
    series_to_json,
    setup_from,
    stored_path,
    unpacked,
)
from gridsight.history.records import UNREAD, Experiment, Opinion, PlayedGame, Run, Setup

_LOCK_SECONDS = 60
_LARGEST_NUMBER = 2**63 - 1


@contextmanager
def open_store(path: Path | None = None) -> Iterator["Store"]:
    """Opens the history. Trouble with the file, then or later, becomes an error that names it."""
    path = path or data_folder() / "history.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        remedy = "set GRIDSIGHT_HOME to a folder that you can write to"
        raise Unavailable(f"{path.parent} cannot be made ({error.strerror}); {remedy}") from None
    try:
        database = sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)
        with closing(database), closing(Store(database)) as store:
            yield store
    except sqlite3.Error as error:
        remedy = "fix that, move the file away, or set GRIDSIGHT_HOME"
        raise Unavailable(f"the history in {path} cannot be used ({error}); {remedy}") from None


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        if schema.version_of(database) != len(schema.MIGRATIONS):
            self._migrate()
        # A damaged schema is met here, where what SQLite says of it may not even be text.
        self._rows("SELECT 1 FROM runs LIMIT 1")

    def _migrate(self) -> None:
        """Brings the file up to date; or, if it is read-only, a read-only copy in memory."""
        try:
            with decoding(), self.transaction():
                schema.migrate(self._database)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
                raise
            stored, self._database = self._database, sqlite3.connect(":memory:")
            # A backup would copy the header too, which may be what marks the file read-only.
            with decoding():
                self._database.executescript("\n".join(stored.iterdump()))
            self._database.execute(f"PRAGMA user_version = {schema.version_of(stored)}")
            with decoding(), self.transaction():
                schema.migrate(self._database)
            self._database.execute("PRAGMA query_only = ON")

    def close(self) -> None:
        """Closes the database."""
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def begin_run(
        self, kind: str, series: Series, planned: int | None, batch_size: int, name: str | None
    ) -> int:
        row = (kind, _now(), __version__, series_to_json(series), planned, batch_size, name)
        added = self._database.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
        return int(added.lastrowid or 0)

    def end_run(self, run: int) -> None:
        """Makes the games that are done all that it will have."""
        done = "SELECT coalesce(sum(games), 0) FROM batches WHERE run = :run"
        self._database.execute(f"UPDATE runs SET planned = ({done}) WHERE run = :run", {"run": run})

    def add_batch(self, run: int, batch: Batch, seconds: float) -> None:
        """Adds a batch unless it is already there, so that no game is counted twice."""
        row = (
            run,
            batch.first,
            len(batch.results),
            sum(batch.results),
            batch.guesses,
            json.dumps(batch.strategies),
            batch.cpu_seconds,
            seconds,
            batch.engine,
            packed(batch.results),
            json.dumps(Counter(each.verdict for each in batch.advice)) if batch.advice else None,
            packed([asdict(each) for each in batch.advice]) if batch.advice else None,
        )
        marks = ", ".join("?" * len(row))
        self._database.execute(f"INSERT OR IGNORE INTO batches VALUES ({marks})", row)

    def add_played(self, run: int, game: PlayedGame) -> None:
        moves, positions = packed([asdict(made) for made in game.moves]), packed(game.positions)
        row = (
            run,
            game.number,
            game.result,
            game.board,
            stored_path(game.picture),
            moves,
            game.score,
            positions,
        )
        self._database.execute("INSERT INTO played VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", row)

    def add_commentary(self, run: int, number: int, text: str) -> None:
        change = "UPDATE played SET commentary = ? WHERE run = ? AND number = ?"
        self._database.execute(change, (text, run, number))

    def runs(self) -> list[Run]:
        return [self._run_from(row) for row in self._rows("SELECT * FROM runs ORDER BY run")]

    def run(self, number: int) -> Run:
        if not (found := self._rows("SELECT * FROM runs WHERE run = ?", number)):
            raise BadInput(f"there is no run {number}; `gridsight history` lists them")
        return self._run_from(found[0])

    def _run_from(self, row: sqlite3.Row) -> Run:
        columns = "games, wins, guesses, cpu_seconds, seconds, strategies, engine, verdicts"
        with decoding():
            number, series = row["run"], series_from(row["series"])
            query = f"SELECT {columns} FROM batches WHERE run = ? ORDER BY first"
            batches = self._rows(query, number)
            scores = self.results(number) if series.scored else []
            return Run(
                number=number,
                kind=row["kind"],
                started=row["started"],
                version=row["version"],
                series=series,
                planned=row["planned"],
                batch_size=row["batch_size"],
                games=sum(batch["games"] for batch in batches),
                wins=sum(batch["wins"] for batch in batches),
                guesses=sum(batch["guesses"] for batch in batches),
                strategies=summed(json.loads(batch["strategies"] or "{}") for batch in batches),
                cpu_seconds=sum(batch["cpu_seconds"] for batch in batches),
                seconds=sum(batch["seconds"] for batch in batches),
                engines=tuple(dict.fromkeys(batch["engine"] for batch in batches)),
                scores=tuple(score for score in scores if score != UNREAD),
                name=row["name"],
                verdicts=summed(json.loads(batch["verdicts"] or "{}") for batch in batches),
            )

    def batches_done(self, run: int) -> set[int]:
        return {first for (first,) in self._rows("SELECT first FROM batches WHERE run = ?", run)}

    def results(self, run: int, first: int = 0, count: int = _LARGEST_NUMBER) -> list[int]:
        """Gives the results in order. Batches are stored in order too, so there is no gap."""
        query = "SELECT first, results FROM batches WHERE run = ? AND first + games > ?"
        rows = self._rows(f"{query} AND first - ? < ? ORDER BY first", run, first, first, count)
        with decoding():
            results = [result for _, blob in rows for result in unpacked(blob)]
        return results[max(first - rows[0]["first"], 0) :][:count] if rows else []

    def advice(self, run: int, game: int) -> list[Consultation]:
        """Gives all that the model said in the batch that holds that game, counted from 0."""
        query = "SELECT advice FROM batches WHERE run = ? AND ? - first BETWEEN 0 AND games - 1"
        with decoding():
            stored = [blob for (blob,) in self._rows(query, run, game) if blob]
            return [advice_from(each) for blob in stored for each in unpacked(blob)]

    def seconds_of(self, run: int, number: int) -> float | None:
        """Gives the length of a game on screen, counted from 1; None if it was stopped."""
        rows = self._rows(
            "SELECT seconds FROM batches WHERE run = ? AND first = ?", run, number - 1
        )
        with decoding():
            return float(rows[0][0]) if rows else None

    def played_numbers(self, run: int) -> list[int]:
        query = "SELECT number FROM played WHERE run = ? ORDER BY number"
        return [number for (number,) in self._rows(query, run)]

    def played_game(self, run: int, number: int) -> PlayedGame | None:
        columns = "number, result, board, picture, moves, score, positions, commentary"
        rows = self._rows(f"SELECT {columns} FROM played WHERE run = ? AND number = ?", run, number)
        with decoding():
            return played_from(*rows[0]) if rows else None

    def played(self, run: int, skip: int = 0) -> Iterator[PlayedGame]:
        return filter(None, (self.played_game(run, n) for n in self.played_numbers(run)[skip:]))

    def begin_experiment(
        self, game: str, adviser: Advising | None, setup: Setup, planned: int
    ) -> int:
        model = json.dumps(adviser and asdict(adviser))
        row = (_now(), __version__, game, model, planned, json.dumps(asdict(setup)))
        added = self._database.execute(
            "INSERT INTO experiments VALUES (NULL, ?, ?, ?, ?, ?, ?)", row
        )
        return int(added.lastrowid or 0)

    def add_opinion(self, experiment: int, number: int, opinion: Opinion) -> None:
        row = (experiment, number, packed(asdict(opinion)))
        self._database.execute("INSERT OR IGNORE INTO opinions VALUES (?, ?, ?)", row)

    def experiments(self) -> list[Experiment]:
        found = []
        query = "SELECT opinion FROM opinions WHERE experiment = ? ORDER BY number"
        for row in self._rows("SELECT * FROM experiments"):
            with decoding():
                number, started, _, game, adviser, planned, stored_setup = row
                opinions = tuple(opinion_from(blob) for (blob,) in self._rows(query, number))
                model, setup = json.loads(adviser), setup_from(stored_setup)
                settings = None if setup.player else Advising(**model)
            found.append(Experiment(number, started, game, settings, planned, opinions, setup))
        return found

    def check(self) -> None:
        if (finding := self._rows("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise sqlite3.DatabaseError(finding)

    def _rows(self, query: str, *values: int) -> list[Any]:
        if any(abs(value) > _LARGEST_NUMBER for value in values):
            return []
        cursor = self._database.cursor()
        cursor.row_factory = sqlite3.Row
        with decoding():
            return cursor.execute(query, values).fetchall()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
