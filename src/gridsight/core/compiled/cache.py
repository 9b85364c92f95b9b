"""Keeps compiled code between runs. Whatever goes wrong here costs time, and is never an error."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gridsight.core.home import cache_folder
from gridsight.core.writing import try_writing

_SUFFIX = ".kernels"
_MOST_FILES = 48
_CHECK_BYTES = hashlib.sha256().digest_size


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """Gives what was stored under the key, or else makes it and tries to store it."""
    name = hashlib.sha256(key.encode()).hexdigest()[:32] + _SUFFIX
    # Finding the folder raises RuntimeError for a user who has no home.
    with suppress(OSError, RuntimeError):
        stored = (cache_folder() / name).read_bytes()
        if stored[:_CHECK_BYTES] == _check(key, data := stored[_CHECK_BYTES:]):
            return data
    data = make()
    with suppress(OSError, RuntimeError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        try_writing(cache_folder())
        write_whole(cache_folder() / name, _check(key, data) + data)
        _drop_the_oldest(cache_folder())
    return data


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file so that a reader sees the old one or the new one, never a part of it."""
    handle, draft = tempfile.mkstemp(_SUFFIX, "draft-", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _check(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


def _drop_the_oldest(folder: Path) -> None:
    files = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
    for path in files[:-_MOST_FILES]:
        path.unlink(missing_ok=True)
