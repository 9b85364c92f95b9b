"""Writes files whole or not at all."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def refuse_existing(path: Path) -> None:
    """Raises `FileExistsError` if something already has that name."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))


def try_writing(folder: Path) -> None:
    """Raises `OSError` unless a file can be written there.

    Call it before `tempfile`, which on Windows may try for hours in a folder that it cannot write.
    """
    trial = folder / f".{secrets.token_hex(4)}.trial"
    with trial.open("xb", buffering=0) as file:
        try:
            file.write(b"room")
        finally:
            file.close()
            trial.unlink()


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a temporary path beside `path`, which takes its place only if the block succeeds."""
    partial = path.with_name(f".{secrets.token_hex(4)}.partial{path.suffix[:8]}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
