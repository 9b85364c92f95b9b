"""Skins that a person has taught: named tiles, kept as one JSON file a skin."""

import base64
import json
import logging
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridsight.core.errors import BadInput, GridsightError, Unavailable
from gridsight.core.home import data_folder
from gridsight.core.screen import Image
from gridsight.minesweeper.position import HIDDEN, SIGNS
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.similarity import thumbnails

FORMAT = 1
SAME_TEMPLATE = 20
"""How far any part of a tile, as `template_of` gives it, may differ from a taught one."""

_LEAST_SHARE = 0.6
_log = logging.getLogger(__name__)


def template_of(tiles: Image) -> NDArray[np.float32]:
    return thumbnails(tiles, 8).reshape(len(tiles), -1)


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    signs: tuple[str, ...]
    tiles: Image
    tolerance: float = SAME_TEMPLATE

    @cached_property
    def _templates(self) -> NDArray[np.float32]:
        return template_of(self.tiles)

    def match(self, tiles: Image) -> NDArray[np.str_]:
        """Gives the sign of the nearest taught tile, or "" where none is near.

        Later lessons win ties.
        """
        templates = template_of(tiles)
        gaps = np.array(
            [np.abs(templates - taught).max(axis=1) for taught in self._templates[::-1]]
        )
        nearest = np.array(self.signs[::-1])[gaps.argmin(axis=0)]
        return np.where(gaps.min(axis=0) <= self.tolerance, nearest, "")


def profile_for(tiles: Image) -> Profile | None:
    """Gives the profile that knows most of this board.

    Another skin may share one tile with it, so one sign is enough only if it is the hidden tile.
    """
    shares = {}
    for profile in load_profiles():
        signs = profile.match(tiles)
        if len(known := set(signs.tolist()) - {""}) > 1 or known == {HIDDEN}:
            shares[profile] = (signs != "").mean()
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= _LEAST_SHARE else None


def profile_path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise BadInput(f"{name[:70]!r} cannot name a profile; use letters, digits, dots and dashes")
    return data_folder() / "profiles" / "minesweeper" / f"{name}.json"


def load_profiles() -> list[Profile]:
    profiles = []
    for path in sorted(profile_path("any").parent.glob("*.json")):
        try:
            profiles.append(load_profile(path))
        except GridsightError as error:
            _log.warning("Skipping a profile: %s", error)
    return profiles


def load_profile(path: Path) -> Profile:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise BadInput(f"{path} comes from a newer Gridsight; upgrade to use it")
        signs = tuple(tile["sign"] for tile in stored["tiles"])
        pixels = b"".join(base64.b64decode(tile["bgr"]) for tile in stored["tiles"])
        tiles = np.frombuffer(pixels, np.uint8).reshape(len(signs), TILE_SIDE, TILE_SIDE, 3)
        if not signs or not set(signs) <= set(SIGNS):
            raise ValueError
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        raise BadInput(f"{path} is damaged; delete it and teach the skin again") from None
    return Profile(path.stem, signs, tiles)


def save_profile(profile: Profile) -> Path:
    path = profile_path(profile.name)
    tiles = [
        {"sign": sign, "bgr": base64.b64encode(tile.tobytes()).decode()}
        for sign, tile in zip(profile.signs, profile.tiles, strict=True)
    ]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Written aside first, so that a full disk cannot destroy earlier lessons.
        path.with_suffix(".new").write_text(
            json.dumps({"format": FORMAT, "tiles": tiles}, indent=1)
        )
        path.with_suffix(".new").replace(path)
    except OSError as error:
        raise Unavailable(
            f"{path} cannot be written ({error.strerror}); set GRIDSIGHT_HOME to another folder"
        ) from None
    return path
