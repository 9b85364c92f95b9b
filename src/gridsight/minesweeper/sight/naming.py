"""Names single tiles with the shipped network, or a profile that a person taught."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image
from gridsight.minesweeper.position import BLUNDER, FLAG, HIDDEN, MINE, QUESTION
from gridsight.minesweeper.sight.profiles import Profile
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, TILE_CLASSES
from gridsight.vision import network
from gridsight.vision.clusters import pooled
from gridsight.vision.features import tile_features

EMPTY = " "
"""Hidden or blank. One tile cannot say which on a skin never seen."""

SURE = 0.8
"""The confidence below which a name is not relied on."""

_WEIGHTS = Path(__file__).with_name("tiles.onnx")
_MOST_REMEMBERED = 20_000
_PLAIN = 28
_MARKS, _MARK_PRIORS = [TILE_CLASSES.index(FLAG), TILE_CLASSES.index(QUESTION)], (1, 0.12)

# Classes that mean the same for play share their confidence.
_KIN = ("0" + HIDDEN, FLAG + QUESTION, MINE + BLUNDER)
_SHARING = np.array(
    [[a == b or any(a in k and b in k for k in _KIN) for a in TILE_CLASSES] for b in TILE_CLASSES],
    np.float32,
)
_SIGNS = np.array([EMPTY if sign in _KIN[0] else sign for sign in TILE_CLASSES])

Signs = NDArray[np.str_]


class Names(NamedTuple):
    signs: Signs
    confidence: NDArray[np.float32]


class Namer:
    """Each look goes through the network once; after that it is a table look-up."""

    def __init__(self, profile: Profile | None = None) -> None:
        self.profile = profile
        self._known: dict[bytes, NDArray[np.float32]] = {}

    def chances(self, tiles: Image) -> NDArray[np.float32]:
        """For each tile, the chance of each of `TILE_CLASSES`."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        keys = [tile.tobytes() for tile in tiles]
        new = {key: index for index, key in enumerate(keys) if key not in self._known}
        if new:
            self._known.update(zip(new, self._classify(tiles[list(new.values())]), strict=True))
        return np.array([self._known[key] for key in keys], np.float32).reshape(-1, len(_SIGNS))

    def _classify(self, tiles: Image) -> NDArray[np.float32]:
        logits = network.run(_WEIGHTS, tile_features(tiles))[:, :, 0, 0]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        # Training shows both marks equally often; players do not.
        marks = odds[:, _MARKS] * _MARK_PRIORS
        odds[:, _MARKS] = (
            marks * (odds[:, _MARKS].sum(axis=1) / (marks.sum(axis=1) + 1e-30))[:, None]
        )
        # The network stretches contrast, so it can take JPEG ripples for something strange.
        middles = pooled(tiles[:, 3:-3, 3:-3], 9)
        odds[np.ptp(middles, axis=(1, 2)).max(axis=1) < _PLAIN, TILE_CLASSES.index(NOT_A_TILE)] *= (
            0.01
        )
        for index, sign in enumerate(self.profile.match(tiles) if self.profile else ()):
            if sign:
                odds[index] = [sign == other for other in TILE_CLASSES]
        return odds / odds.sum(axis=1, keepdims=True)

    def name(self, tiles: Image) -> Names:
        return best_names(self.chances(tiles))


def best_names(chances: NDArray[np.float32]) -> Names:
    shared = chances @ _SHARING
    return Names(_SIGNS[(shared + 1e-3 * chances).argmax(axis=1)], shared.max(axis=1))


def among(signs: Signs, wanted: str) -> NDArray[np.bool_]:
    table = np.zeros(128, np.bool_)
    table[list(wanted.encode())] = True
    return table[signs.view(np.uint32)]
