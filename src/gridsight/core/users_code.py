"""Loads a user's own player, and reports its failures as its own."""

import hashlib
import inspect
import pkgutil
import random
import secrets
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from gridsight.core.errors import BadInput

_SEED_BYTES = 4
"""NumPy's older generator takes no longer a seed."""
_seeded_game: ContextVar[int | None] = ContextVar("seeded_game", default=None)


def is_users_player(name: str | None) -> bool:
    """Says whether a player's name is a `module:Class`, and not one of ours."""
    return name is not None and ":" in name


@contextmanager
def seeding(seed: int | None, game: int) -> Iterator[None]:
    """Seeds a user's player that is made in this block, so that its game can be replayed.

    It seeds `random` and NumPy too. Without a `seed`, nothing is fixed.
    """
    import numpy as np

    if seed is not None:
        random.seed(f"{seed}/{game}")
        np.random.seed(random.getrandbits(32))
    token = _seeded_game.set(None if seed is None else game)
    try:
        yield
    finally:
        _seeded_game.reset(token)


def _players_seed() -> int:
    """Depends on the game's number alone: a small seed could be found from any hash of it."""
    if (game := _seeded_game.get()) is None:
        return secrets.randbits(8 * _SEED_BYTES)
    return int.from_bytes(hashlib.sha256(f"player {game}".encode()).digest()[:_SEED_BYTES])


def _takes_a_seed(kind: Any) -> bool:
    try:
        seed = inspect.signature(kind).parameters.get("seed")
    except (TypeError, ValueError):
        return False
    return seed is not None and seed.kind in (seed.POSITIONAL_OR_KEYWORD, seed.KEYWORD_ONLY)


class UsersChoice:
    """The `choose` method of the class that `module:Class` names."""

    def __init__(self, name: str) -> None:
        self._name = name
        # As under `python -m`, a module in the current folder can be named.
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        with self._blaming("could not be loaded"):
            kind = pkgutil.resolve_name(name)
            player = kind(seed=_players_seed()) if _takes_a_seed(kind) else kind()
            self._choose = player.choose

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
