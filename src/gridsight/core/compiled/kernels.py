"""Compiles hot loops with numba, and keeps its cache honest.

Kernels allocate nothing and count no references: all that they need is in a `Struct`.
"""

import hashlib
import inspect
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.extending import is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """A compiled function that only other compiled functions call."""
    return _internal(function, forceinline=False)


def inline_kernel(function: Function) -> Function:
    """One that is copied into each caller, so that constant arguments cost nothing."""
    return _internal(function, forceinline=True)


def _internal(function: Function, forceinline: bool) -> Function:
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=forceinline, **_OPTIONS)(function)
    # Left alone, numba compiles it again for each width of integer and for each constant.
    template = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template(tuple(map(_widened, kinds)), named)
    return cast(Function, compiled)


def _widened(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


def entry_kernel(function: Function) -> Function:
    """A compiled function that Python calls; it is cached on disk with all that it calls.

    Numba notices edits only to the function's own file. It names cache files after the
    function, so a digest of its callees' folders in that name covers them too.
    """
    callees = [value.py_func for value in function.__globals__.values() if is_jitted(value)]
    sources: list[Any] = [function, kernel, *callees]
    folders = {Path(inspect.getfile(source)).parent for source in sources}
    function.__qualname__ += "_" + "".join(sorted(digest(each, "*.py")[:8] for each in folders))
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


@cache
def digest(folder: Path, pattern: str) -> str:
    """Of the matching files' contents, whatever line endings a checkout gave them."""
    contents = b"".join(path.read_bytes() for path in sorted(folder.glob(pattern)))
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says once that compiling has begun. Loading from the cache raises no event."""

    said = False

    def on_start(self, _: object) -> None:
        if not self.said:
            self.said = True
            _log.info("Compiling the solver for this machine, which takes a minute or so, once.")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())
