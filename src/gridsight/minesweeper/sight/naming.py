"""Names single tiles with the shipped network, and with a profile that a person taught."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.minesweeper.position import BLUNDER, FLAG, HIDDEN, MINE, QUESTION
from gridsight.minesweeper.sight.profiles import Profile
from gridsight.minesweeper.sight.tile_classes import PRINTED_ZERO, START, TILE_CLASSES
from gridsight.vision import network
from gridsight.vision.features import TILE_SIDE, Floats, softmax, tile_features
from gridsight.vision.images import cropped, resampled
from gridsight.vision.lattice import Lattice
from gridsight.vision.similarity import cluster, thumbnails

EMPTY = " "
"""Hidden or zero. One tile cannot always say which on a skin never seen."""

SURE = 0.8
"""The confidence below which a lone tile's name is not relied on."""
ALIKE = 12
"""Tiles are one picture if no part of their thumbnails differs by more levels of colour."""

_WEIGHTS = Path(__file__).with_name("tiles.onnx")
_MOST_REMEMBERED, _MOST_CLEAN_PICTURES = 20_000, 60
_TAUGHT = 0.995
"""The chance that a tile which matches a taught one has its sign."""
_CLOSE_UP_RIMS = (1 / 6, 0.28)
"""The shares of a tile that close-ups leave out on each side."""
_DIGITS = slice(1, 9)

# Classes that mean the same to the tracker share their confidence.
_KIN = ("0" + PRINTED_ZERO + HIDDEN + START, FLAG + QUESTION, MINE + BLUNDER)
_SHARING = np.array(
    [[a == b or any(a in k and b in k for k in _KIN) for a in TILE_CLASSES] for b in TILE_CLASSES],
    np.float32,
)
_SIGNS = np.array([EMPTY if sign in _KIN[0] else sign for sign in TILE_CLASSES])

Signs = NDArray[np.str_]


class Names(NamedTuple):
    signs: Signs
    confidence: Floats


def tile_logits(tiles: Image) -> Floats:
    return network.run(_WEIGHTS, tile_features(tiles))[:, :, 0, 0]


class Namer:
    """Each picture goes through the network once; after that it is a table look-up."""

    def __init__(self, profile: Profile | None = None, learned: Profile | None = None) -> None:
        """Takes the tiles that a person taught, and those that were `learned` in play."""
        self.profile, self.learned = profile, learned
        self._known: dict[bytes, Floats] = {}

    def chances(self, tiles: Image) -> Floats:
        """Gives, for each tile, the chance of each of `TILE_CLASSES`."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        keys = [tile.tobytes() for tile in tiles]
        new = {key: index for index, key in enumerate(keys) if key not in self._known}
        if new:
            fresh = tiles[list(new.values())]
            chances = self.with_profile(softmax(tile_logits(fresh)), fresh, TILE_CLASSES)
            self._known.update(zip(new, chances, strict=True))
        return np.array([self._known[key] for key in keys], np.float32).reshape(-1, len(_SIGNS))

    def with_profile(self, chances: Floats, tiles: Image, classes: str) -> Floats:
        """Gives the chances of `classes`, leaning towards the signs that were taught."""
        for profile in filter(None, (self.profile, self.learned)):
            taught = profile.match(tiles)[:, None] == np.array(list(classes))
            leaning = _TAUGHT * taught.astype(np.float32) + (1 - _TAUGHT) * chances
            chances = np.where(taught.any(axis=1, keepdims=True), leaning, chances)
        return chances

    def name(self, tiles: Image) -> Names:
        chances = self.chances(tiles)
        shared = chances @ _SHARING
        return Names(_SIGNS[(shared + 1e-3 * chances).argmax(axis=1)], shared.max(axis=1))

    def board_chances(
        self, image: Image, lattice: Lattice, tiles: Image
    ) -> tuple[Floats, np.ndarray]:
        """Gives the chances by row and column, and each cell's cluster of like tiles."""
        # Where tiles repeat exactly there is no noise, so a faint difference means something.
        clean = len({tile.tobytes() for tile in tiles}) < min(len(tiles) / 2, _MOST_CLEAN_PICTURES)
        labels, leaders = cluster(thumbnails(tiles, TILE_SIDE // 2), ALIKE / 3 if clean else ALIKE)
        chances = self.chances(tiles[leaders])
        digits = chances[:, _DIGITS]
        # Some games keep a small font on large tiles, so an unclear digit gets a close-up.
        unclear = (digits.sum(axis=1) > 0.2) & (digits.max(axis=1) < 0.995)
        for place in np.flatnonzero(unclear & (lattice.pitch > TILE_SIDE)):
            tile = lattice.cell_box(divmod(leaders[place], lattice.columns)[::-1])
            chances[place] = self._with_close_ups(chances[place], image, tile)
        shape = (lattice.rows, lattice.columns)
        return chances[labels].reshape(*shape, -1), labels.reshape(shape)

    def _with_close_ups(self, chances: Floats, image: Image, tile: Box) -> Floats:
        rims = [round(share * tile.height) for share in _CLOSE_UP_RIMS]
        crops = [cropped(image, tile.grown(-rim)) for rim in rims if tile.height - 2 * rim >= 16]
        views = np.stack([resampled(crop, TILE_SIDE, TILE_SIDE) for crop in crops])
        chances, digits = chances.copy(), self.chances(views)[:, _DIGITS]
        # A view in which it is like no digit says nothing of which one it is.
        which = chances[_DIGITS] * (digits + 1.02 - digits.sum(axis=1, keepdims=True)).prod(axis=0)
        before = chances[_DIGITS].sum()
        after = max(before, (before + digits.max()) / 2)
        chances *= (1 - after) / max(1 - before, 1e-6)
        chances[_DIGITS] = after * which / which.sum()
        return chances


def among(signs: Signs, wanted: str) -> NDArray[np.bool_]:
    table = np.zeros(128, np.bool_)
    table[list(wanted.encode())] = True
    return table[signs.view(np.uint32)]
