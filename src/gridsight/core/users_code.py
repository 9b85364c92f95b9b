"""Loads a user's own player, and reports its failures as its own."""

import pkgutil
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridsight.core.errors import BadInput


def is_users_player(name: str | None) -> bool:
    """Says whether a player's name is a `module:Class`, and not one of ours."""
    return name is not None and ":" in name


def seed_random(seed: int, game: int) -> None:
    """Seeds `random` and NumPy for one game, so that a player that uses them can be replayed."""
    import numpy as np

    random.seed(f"{seed}/{game}")
    np.random.seed(random.getrandbits(32))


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
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            ours = frame.filename.startswith("<") or frame.filename in (__file__, pkgutil.__file__)
            place = "" if ours else f" at {Path(frame.filename).name}, line {frame.lineno}"
            cause = f"{type(error).__name__}{place}: {error}"
            raise BadInput(f"the player {self._name} {what} ({cause})") from None
