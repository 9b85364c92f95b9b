"""The network that names a Minesweeper tile by itself."""

from random import Random

import numpy as np
import torch
from torch import nn

from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, START, TILE_CLASSES
from gridsight.vision.features import TILE_SIDE, tile_features
from training import icons, paint
from training.cutting import captured
from training.overlays import overlay, spoil, tile_at
from training.recipe import PACKAGE, Model, Recipe, layer
from training.skins import any_skin

_BATCH, _COLUMNS = 96, 5


def network() -> nn.Module:
    return nn.Sequential(
        layer(3, 16, 3, 1, 1),
        layer(16, 32, 3, 2, 1),
        layer(32, 32, 3, 1, 1),
        layer(32, 64, 3, 2, 1),
        layer(64, 64, 3, 1, 1),
        layer(64, 96, 3, 2, 1),
        layer(96, 128, 3, 1, 0),
        nn.Conv2d(128, len(TILE_CLASSES), 1),
    )


def render(rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """Gives one of each tile of a new skin, and their classes."""
    skin = any_skin(rng)
    signs = [*"..0012345678FF?**X", rng.choice("123"), rng.choice([START, "0", "F"])]
    rng.shuffle(signs)
    ground = rng.choice([skin.grout, skin.hidden_colour, paint.surface_colour(rng)])
    picture = paint.flat(skin.size * 6, skin.size * (_COLUMNS + 2), ground)
    paint.paste(picture, skin.board(np.reshape(signs, (-1, _COLUMNS))), skin.size, skin.size)
    tiles = [tile_at(picture, skin, *divmod(index, _COLUMNS)) for index in range(len(signs))]
    for sign in "F*":
        # These come twice, so give one of each another look.
        tiles[signs.index(sign)][:] = skin.draw(sign)
    classes, spoiled = [skin.appearance(sign) for sign in signs], signs.index("0")
    spoil(rng, tiles[spoiled], skin)
    classes[spoiled] = NOT_A_TILE
    covers = [(icons.pointer(rng), rng.uniform(0.5, 0.95))]
    for _ in range(rng.choice([0, 0, 0, 3]) + 3 * (skin.family == "checker")):
        piece = icons.shard(rng, paint.shade(skin.hidden_colour, rng.uniform(-12, 5)))
        covers.append((piece, rng.uniform(0.25, 1.1)))
    for icon, size in covers:
        index = rng.randrange(len(signs))
        unharmed = classes[index] == "." or (classes[index] == "0" and len(icon) > 1)
        if overlay(rng, tiles[index], skin, icon, size) and not unharmed:
            classes[index] = NOT_A_TILE
    image, lattice = captured(rng, picture, skin.size, 0.055)
    return lattice.tiles(image, TILE_SIDE), np.array([TILE_CLASSES.index(c) for c in classes])


def batch(rng: Random, skins: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, ...]:
    chosen = [(skin, rng.randrange(len(skin[1]))) for skin in rng.choices(skins, k=_BATCH)]
    tiles, classes = (np.stack([skin[part][index] for skin, index in chosen]) for part in (0, 1))
    return tile_features(tiles), classes


def loss(model: Model, features: torch.Tensor, classes: torch.Tensor) -> torch.Tensor:
    logits = model(features).flatten(1)
    return nn.functional.cross_entropy(logits, classes, label_smoothing=0.002)


RECIPE = Recipe(
    PACKAGE / "minesweeper" / "sight" / "tiles.onnx",
    network,
    3,
    render,
    batch,
    loss,
    2,
    8_000,
    1.5e-3,
)
