"""Values as the database keeps them: JSON, compressed where it is long."""

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, TypeVar

from gridsight.core.advice import Advising, Consultation
from gridsight.core.events import MoveMade
from gridsight.core.home import data_folder
from gridsight.core.reasons import quoted
from gridsight.core.series import Series
from gridsight.history.records import Opinion, PlayedGame, Setup

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Stored = TypeVar("Stored")

_CELL_IN_A_SENTENCE = re.compile(r"\[(\d{1,3}), ?(\d{1,3})\]")
_adapters: dict[type, "TypeAdapter[Any]"] = {}


@contextmanager
def decoding() -> Iterator[None]:
    """Turns a damaged value into a database error. SQLite keeps no checksums to notice one."""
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


def series_to_json(series: Series) -> str:
    """Gives one flat object, in which the game's own options stand beside the shared keys."""
    shared = asdict(series)
    return json.dumps({**shared.pop("options"), **shared})


def series_from(text: str) -> Series:
    options = json.loads(text)
    shared = {each.name: options.pop(each.name) for each in fields(Series) if each.name in options}
    adviser = shared.pop("adviser", None)
    return Series(**shared, options=options, adviser=adviser and Advising(**adviser))


def advice_from(stored: dict[str, Any]) -> Consultation:
    return _adapter(Consultation).validate_python(stored)


def opinion_from(blob: bytes) -> Opinion:
    return _adapter(Opinion).validate_python(unpacked(blob))


def setup_from(text: str | None) -> Setup:
    return _adapter(Setup).validate_json(text) if text else Setup()


def played_from(*row: Any) -> PlayedGame:
    number, result, board, picture, moves, score, positions, commentary = row
    made = tuple(map(_move_from, unpacked(moves)))
    seen = {int(at): each for at, each in unpacked(positions).items()} if positions else {}
    picture = picture and _picture_path(picture)
    return PlayedGame(number, result, board, picture, made, score, seen, commentary)


def _move_from(stored: dict[str, Any]) -> MoveMade:
    # Up to format 3 a move held only a sentence, in which its cells must be looked for.
    if (sentence := stored["move"].pop("reason", None)) is not None:
        cells = tuple((int(x), int(y)) for x, y in _CELL_IN_A_SENTENCE.findall(sentence))
        stored["move"]["reasons"] = [quoted(sentence, cells)]
    return _adapter(MoveMade).validate_python(stored)


def _adapter(kind: type[Stored]) -> "TypeAdapter[Stored]":
    if kind not in _adapters:
        # Imported here, since listing and adding runs need no pydantic.
        from pydantic import TypeAdapter

        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]
