"""Digests of source code, which are the same on every machine and in every folder."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from gridsight.core.compiled.kernels import Role, role_of
from gridsight.core.compiled.structs import Struct

Kernel = Callable[..., Any]

_HERE = Path(__file__).parent
_TRANSLATOR = ("signatures.py", "rebuild/translating.py", "rebuild/optimising.py")
_DEFINITION = re.compile(r"(?:@.*\n)*def .*\n(?:[ )].*\n|\n)*")
_PROSE = re.compile(r'""".*?"""|("[^"\n]*")|#[^\n]*', re.DOTALL)
_NAME = re.compile(r"(?<![\w.])([A-Za-z_]\w*)(?:\.(\w+))?")


@cache
def digest(folder: Path, *patterns: str) -> str:
    """Covers the matching files' contents, whatever line endings a checkout gave them."""
    paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    contents = b"".join(path.read_bytes() for path in paths)
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()


def fingerprint(entries: Iterable[Kernel]) -> str:
    """Covers all that shapes the entries' bitcode: their code and their callees', the constants
    and structs that those use, and the translator. Comments and other functions do not count."""
    parts = {_code_in(_text(_HERE / name)) for name in _TRANSLATOR}
    for function in kernels_under(entries):
        used = (f"{name} = {_described(value)}" for name, value in _globals_of(function))
        parts.add("\n".join([_code_of(function), *used]))
    return hashlib.sha256("\n\n".join(sorted(parts)).encode()).hexdigest()


def kernels_under(entries: Iterable[Kernel]) -> list[Kernel]:
    """Lists the entries, and every kernel and intrinsic that they reach."""
    found = list(entries)
    for function in found:
        callees = (value for _, value in _globals_of(function) if role_of(value))
        found += [callee for callee in dict.fromkeys(callees) if callee not in found]
    return found


@cache
def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _code_in(source: str) -> str:
    lines = _PROSE.sub(lambda found: found[1] or "", source).splitlines()
    return "\n".join(filter(None, map(str.rstrip, lines)))


@cache
def _code_of(function: Kernel) -> str:
    path = Path(function.__globals__["__file__"])
    if role_of(function) is Role.INTRINSIC:
        return _code_in(_text(path.with_stem(f"{path.stem}_lowering")))
    onwards = _text(path).split("\n", function.__code__.co_firstlineno - 1)[-1]
    found = _DEFINITION.match(onwards)
    # Nothing is found if the file has been edited since it was imported.
    return _code_in(found[0] if found else onwards)


@cache
def _globals_of(function: Kernel) -> list[tuple[str, Any]]:
    """Goes by the text, since bytecode differs between versions of Python."""
    if role_of(function) is Role.INTRINSIC:
        return []
    scope, used = function.__globals__, {}
    for name, attribute in dict.fromkeys(_NAME.findall(_code_of(function))):
        if isinstance(scope.get(name), ModuleType):
            used[f"{name}.{attribute}"] = vars(scope[name]).get(attribute)
        elif name in scope:
            used[name] = scope[name]
    return list(used.items())


def _described(value: Any) -> str:
    if role_of(value):
        return hashlib.sha256(_code_of(value).encode()).hexdigest()
    if isinstance(value, np.ndarray | np.generic):
        return f"{value.dtype.name} {value.tolist()}"
    if isinstance(value, int | float | str | tuple):
        return repr(value)
    if isinstance(value, type) and issubclass(value, Struct):
        return _described_layout(value.layout)
    if isinstance(value, type) and issubclass(value, tuple):
        return repr(getattr(value, "_fields", ""))
    return repr(getattr(value, "__metadata__", ""))


@cache
def _described_layout(layout: np.dtype[Any]) -> str:
    return " ".join(_fields(layout))


def _fields(layout: np.dtype[Any]) -> Iterator[str]:
    for name, (field, offset, *_) in (layout.fields or {}).items():
        yield f"{name}@{offset}:{field.base.str}{field.shape}"
        yield from _fields(field)
