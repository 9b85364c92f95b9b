"""Loads a user's own player, and reports its failures as its own."""

import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridsight.core.errors import BadInput


class UsersChoice:
    """The `choose` method of the class that `module:Class` names."""

    def __init__(self, name: str) -> None:
        self._name = name
        # As under `python -m`, a module in the current folder can be named.
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        with self._blaming("could not be loaded"):
            self._choose = pkgutil.resolve_name(name)().choose

    def __call__(self, position: object) -> Any:
        with self._blaming("failed"):
            return self._choose(position)

    @contextmanager
    def _blaming(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            ours = frame.filename.startswith("<") or frame.filename in (__file__, pkgutil.__file__)
            place = "" if ours else f" at {Path(frame.filename).name}, line {frame.lineno}"
            cause = f"{type(error).__name__}{place}: {error}"
            raise BadInput(f"the player {self._name} {what} ({cause})") from None
