"""Values as the database keeps them: JSON, compressed where it is long."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from gridsight.core.advice import Advising, Consultation
from gridsight.core.events import MoveMade
from gridsight.core.home import data_folder
from gridsight.core.player import Move
from gridsight.core.series import Series
from gridsight.history.records import Opinion, PlayedGame


@contextmanager
def decoding() -> Iterator[None]:
    """SQLite keeps no checksums, so damage inside a value shows only when that is read."""
    try:
        yield
    except (zlib.error, ValueError, TypeError, LookupError, AttributeError):
        raise sqlite3.DatabaseError("a stored value is damaged") from None


def packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpacked(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def stored_path(picture: str | None) -> str | None:
    """Gives a picture's path from the data folder, so that the folder can be moved."""
    if picture and Path(picture).is_relative_to(data_folder()):
        return Path(picture).relative_to(data_folder()).as_posix()
    return picture


def _picture_path(stored: str) -> str:
    """Finds a picture. Older releases stored whole paths, which a move of the folder spoils."""
    # This kind of path takes either separator.
    in_the_folder = data_folder().joinpath(*PureWindowsPath(stored).parts[-2:])
    return str(in_the_folder if os.path.isfile(in_the_folder) else data_folder() / stored)  # noqa: PTH113


def series_from(text: str) -> Series:
    stored = json.loads(text)
    adviser = stored.pop("adviser", None)
    return Series(**stored, adviser=adviser and Advising(**adviser))


def advice_from(stored: dict[str, Any]) -> Consultation:
    stored["cell"] = stored["cell"] and tuple(stored["cell"])
    return Consultation(**stored)


def opinion_from(blob: bytes) -> Opinion:
    stored = unpacked(blob)
    return Opinion(**stored | {"advice": advice_from(stored["advice"])})


def played_from(*row: Any) -> PlayedGame:
    number, result, board, picture, moves, score, positions, commentary = row
    made = tuple(map(_move_from, unpacked(moves)))
    seen = {int(at): each for at, each in unpacked(positions).items()} if positions else {}
    picture = picture and _picture_path(picture)
    return PlayedGame(number, result, board, picture, made, score, seen, commentary)


def _move_from(stored: dict[str, Any]) -> MoveMade:
    move, advice = stored["move"], stored.get("advice")
    cells = {key: tuple(map(tuple, move.get(key, ()))) for key in ("cells", "basis")}
    return MoveMade(
        Move(**move | cells),
        stored["strategy"],
        stored["confidence"],
        advice and advice_from(advice),
    )
