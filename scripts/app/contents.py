"""Finds what goes into the app from the installed packages' own records, so no list is kept."""

import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from importlib.machinery import all_suffixes
from importlib.util import find_spec
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

EXTRAS = ("anthropic",)

_LEFT_TO_PYINSTALLER = {"numpy", "opencv-python-headless"}
"""Its own hooks know their layout, and they carry much that only builders need."""
_NOT_FOR_RUNNING = {"tests", "test", "testing", "__pycache__", "__pyinstaller", "include"}
_SOURCES = {".pyi", ".pxd", ".pyx", ".c", ".h", ".typed", ".ts"}
UNWANTED = [
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test", "lib2to3", "distutils"),
    *("ensurepip", "venv", "pydoc_data", "antigravity", "this", "readline", "curses", "nis"),
    *("pytest", "_pytest", "setuptools", "pip", "mypy", "hypothesis", "numba", "distributed"),
    "gymnasium",
]


def distributions(name: str, extras: tuple[str, ...], found: dict[str, Path]) -> None:
    """Adds a distribution and all that it needs here, each with the folder that it is in."""
    if (key := canonicalize_name(name)) in found:
        return
    distribution = metadata.distribution(name)
    found[key] = Path(distribution.locate_file(""))
    for need in map(Requirement, distribution.requires or []):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            distributions(need.name, tuple(need.extras), found)


def _module_in(path: PurePath) -> str | None:
    stem, dot, ending = path.name.partition(".")
    if dot + ending not in all_suffixes() or stem == "conftest":
        return None
    return ".".join([*path.parent.parts, stem]).removesuffix(".__init__")


def _standard_library() -> Iterator[str]:
    """A user's own player may import any of it."""
    for name in sorted(sys.stdlib_module_names - set(UNWANTED)):
        if not name.startswith("_") and find_spec(name):
            yield name
            for path in sorted(Path(sysconfig.get_path("stdlib"), name).glob("[!_]*.py")):
                yield f"{name}.{path.stem}"


def modules_and_data() -> tuple[list[str], list[tuple[str, str]]]:
    """Gives the modules' names, and each data file with the folder that it goes to."""
    modules, data, found = list(_standard_library()), [], {}
    distributions("gridsight", EXTRAS, found)
    for name, folder in found.items():
        for path in metadata.files(name) or []:
            top, entry = path.parts[0], (str(folder / path), str(path.parent))
            if top.endswith(".dist-info"):
                # It holds the licences, and some packages look up their own version in it.
                if path.name not in ("RECORD", "direct_url.json"):
                    data.append(entry)
            elif name in _LEFT_TO_PYINSTALLER or _NOT_FOR_RUNNING & set(path.parent.parts):
                continue
            elif module := _module_in(path):
                if "." not in "".join(path.parent.parts):
                    modules.append(module)
            elif top.isidentifier() and top != "bin" and path.suffix not in _SOURCES:
                data.append(entry)
    return modules, data
