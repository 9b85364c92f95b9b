"""Writes rows of the history as CSV or JSON."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from gridsight.history.records import BENCH, Run
from gridsight.history.store import Store

Row = dict[str, Any]

_GAMES_AT_ONCE = 10_000
_FORMULA_SIGNS = tuple("=+-@\t\r\n")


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
    out.writelines(json.dumps(row) + "\n" for row in rows)


def write_csv(rows: Iterable[Row], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    for index, row in enumerate(map(_flattened, rows)):
        if index == 0:
            writer.writerow(row)
        writer.writerow(map(_field, row.values()))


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
    """Text that a spreadsheet would run as a formula is quoted, so that it stays text."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_SIGNS) else value
    return json.dumps(value) if isinstance(value, dict | tuple) else value
