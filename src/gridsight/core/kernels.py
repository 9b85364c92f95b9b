"""Compiles hot loops with numba, and keeps its cache honest."""

import hashlib
import inspect
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """A compiled function that only other compiled functions call."""
    return cast(Function, numba.njit(nogil=True, no_cpython_wrapper=True)(function))


def entry_kernel(function: Function) -> Function:
    """A compiled function that Python calls; it is cached on disk with all that it calls.

    Numba notices edits only to the function's own file. It names cache files after the
    function, so a digest of the whole folder in that name covers the callees too.
    """
    function.__qualname__ += "_" + _digest(Path(inspect.getfile(function)).parent)
    return cast(Function, numba.njit(nogil=True, cache=True)(function))


@cache
def _digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


@contextmanager
def announcing_compilation(what: str) -> Iterator[None]:
    """Says once that `what` is being compiled, unless it comes from the cache."""

    class Announcer(event.Listener):  # type: ignore[misc]
        said = False

        def on_start(self, _: object) -> None:
            if not self.said:
                self.said = True
                _log.info("Compiling %s for this machine. This happens once.", what)

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield
