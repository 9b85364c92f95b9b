"""Writes rows of the history as CSV or JSON."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from gridsight.history.records import BENCH, Run
from gridsight.history.store import Store
from gridsight.presentation.runs import run_json

Row = dict[str, Any]

_GAMES_AT_ONCE = 10_000
_FORMULA_SIGNS = tuple("=+-@\t\r\n")


def game_columns(run: Run) -> list[str]:
    """Gives the header of `game_rows`, which a run with no games has too."""
    if run.kind != BENCH:
        return ["run", "number", "result", "board", "moves", "guesses", "picture", "score"]
    return ["run", "number", "result", *(["score"] if run.series.scored else [])]


def export_table(store: Store, number: int | None) -> tuple[list[str], Iterable[Row]]:
    """Gives the columns and the rows of one run's games, or with no number of all the runs."""
    if number is None:
        return list(_flattened(run_json(Run.blank()))), map(run_json, store.runs())
    run = store.run(number)
    return game_columns(run), game_rows(store, run)


def game_rows(store: Store, run: Run, skip: int = 0) -> Iterator[Row]:
    for first in range(skip, run.games if run.kind == BENCH else 0, _GAMES_AT_ONCE):
        for number, result in enumerate(
            store.results(run.number, first, _GAMES_AT_ONCE), first + 1
        ):
            ending: Row = {"result": "won" if result else "lost"}
            if run.series.scored:
                ending = {"result": "finished", "score": result}
            yield {"run": run.number, "number": number} | ending
    for game in store.played(run.number, skip):
        yield {"run": run.number, "number": game.number, "result": game.result} | {
            "board": game.board,
            "moves": len(game.moves),
            "guesses": sum(made.move.guess for made in game.moves),
            "picture": game.picture,
            "score": game.score,
        }


def write_json(rows: Iterable[Row], out: TextIO) -> None:
    """Writes one JSON object a line."""
    out.writelines(json.dumps(row) + "\n" for row in rows)


def write_csv(columns: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    """Writes the header, and then a line for each row."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    for row in map(_flattened, rows):
        writer.writerow(_field(row.get(column)) for column in columns)


def _flattened(row: Row) -> Row:
    flat: Row = {}
    for name, value in row.items():
        flat |= (
            dict(zip(("low", "high"), value or (None, None), strict=True))
            if name == "interval"
            else {name: value}
        )
    return flat


def _field(value: object) -> object:
    """Gives a CSV field. Text that a spreadsheet would run as a formula is quoted."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_SIGNS) else value
    return json.dumps(value) if isinstance(value, dict | tuple) else value
