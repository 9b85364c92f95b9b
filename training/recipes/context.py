"""The network that weighs Minesweeper tiles among their neighbours and their likes.

Each skin is drawn and named once, as a stock of tiles. Any number of boards are dealt from it.
"""

from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gridsight.minesweeper.sight.context import (
    INPUTS,
    NUMBER,
    PASSES,
    ROLES,
    STATE,
    context_features,
    describe,
)
from gridsight.minesweeper.sight.masks import beside
from gridsight.minesweeper.sight.naming import tile_logits
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, PRINTED_ZERO, START, TILE_CLASSES
from gridsight.vision.features import TILE_SIDE, softmax
from training import icons, paint
from training.cutting import captured
from training.overlays import overlay, spoil, tile_at
from training.positions import Signs, any_position
from training.recipe import PACKAGE, UNLABELLED, Model, Recipe
from training.skins import any_skin

_WIDTH, _CELLS_A_STEP = 48, 2400
_POINTED_AT = "p"
"""A hidden tile under the pointer."""
_PAIRS = "...000112345678FF?*X" + START + NOT_A_TILE + 2 * _POINTED_AT
"""A stock holds these signs twice over: on a light square and on a dark one."""
_UNREADABLE = [""] * 20 + [*"FF**X.34", "*X", "*X", "F*X", "12345678"]
"""The signs that a skin draws in a way that the tile network has never seen."""
_ALL_SIGNS = sorted(set(_PAIRS))


class Stock(NamedTuple):
    logits: np.ndarray
    descriptions: np.ndarray
    """Both by pair and by square."""
    prints_zeros: bool


class Block(nn.Module):
    def __init__(self, kernel: int) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(_WIDTH, _WIDTH, kernel, padding=kernel // 2)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return inputs + functional.relu(self.convolution(inputs))


def network() -> nn.Module:
    blocks = [Block(kernel) for kernel in (3, 1, 3, 1)]
    outputs = len(ROLES) + 1 + STATE
    return nn.Sequential(
        nn.Conv2d(INPUTS, _WIDTH, 1), nn.ReLU(), *blocks, nn.Conv2d(_WIDTH, outputs, 1)
    )


def render(rng: Random) -> Stock:
    skin, order = any_skin(rng), rng.sample(range(len(_PAIRS)), len(_PAIRS))
    signs = np.array(list(_PAIRS))[order].repeat(2).reshape(-1, 4)
    picture = paint.flat(skin.size * (len(signs) + 2), skin.size * 6, skin.grout)
    drawn = np.select([signs == NOT_A_TILE, signs == _POINTED_AT], ["0", "."], signs)
    paint.paste(picture, skin.board(drawn), skin.size, skin.size)
    for row, column in np.argwhere(signs == _POINTED_AT):
        tile = tile_at(picture, skin, row, column)
        overlay(rng, tile, skin, icons.pointer(rng), rng.uniform(0.4, 0.9))
    for row, column in np.argwhere(signs == NOT_A_TILE):
        spoil(rng, tile_at(picture, skin, row, column), skin)
    image, lattice = captured(rng, picture, skin.size, 0.03)
    tiles = lattice.tiles(image, TILE_SIDE).reshape(len(signs), 2, 2, TILE_SIDE, TILE_SIDE, 3)
    tiles[1::2] = tiles[1::2, :, ::-1].copy()
    tiles = tiles.reshape(len(order), -1)[np.argsort(order)].reshape(-1, TILE_SIDE, TILE_SIDE, 3)
    parts = (part.reshape(len(order), 2, -1) for part in (tile_logits(tiles), describe(tiles)))
    return Stock(*parts, skin.appearance("0") == PRINTED_ZERO)


def _deal(rng: Random, stock: Stock, signs: Signs) -> tuple[np.ndarray, np.ndarray]:
    """Gives logits and descriptions. A real skin misleads the tile network more than ours do."""
    draw = np.random.default_rng(rng.getrandbits(32))
    pairs, logits = (
        np.zeros(signs.shape, int),
        stock.logits * rng.choice([1, 1, rng.uniform(0.5, 1)]),
    )
    spread, unreadable = rng.choice([0, 0.7, 1.8]), rng.choice(_UNREADABLE)
    for sign in _ALL_SIGNS:
        own = [at for at, other in enumerate(_PAIRS) if other == sign]
        chosen = signs == sign
        pairs[chosen] = np.take(own, draw.integers(len(own), size=chosen.sum()))
        errors = draw.normal(0, spread, len(TILE_CLASSES))
        errors[TILE_CLASSES.index("0")] += draw.normal(0, 2)
        errors[TILE_CLASSES.index(NOT_A_TILE)] += draw.uniform(4, 14) * (sign in unreadable)
        logits[own] += errors.astype(np.float32)
    squares = np.indices(signs.shape).sum(axis=0) % 2
    return logits[pairs, squares], stock.descriptions[pairs, squares]


def _played(rng: Random, stocks: list[Stock], rows: int, columns: int) -> tuple[np.ndarray, ...]:
    stock = rng.choice(stocks)
    signs = any_position(rng, columns, rows, rng.random() > (0.3 if stock.prints_zeros else 0.02))
    shown, spot = signs.copy(), np.zeros(signs.shape, np.bool_)
    spot.flat[rng.choice([*np.flatnonzero(signs == ".").tolist(), 0])] = True
    if rng.random() < 0.15 and not stock.prints_zeros:
        # A tile that is held down, or those around a chord, pass for blanks.
        shown[(spot | beside(spot) & (rng.random() < 0.2)) & (signs == ".")] = "0"
    elif rng.random() < 0.15:
        shown[(signs == ".") & rng.choice([spot, np.roll(spot, rng.randrange(spot.size))])] = (
            _POINTED_AT
        )
    if rng.random() < 0.04 and not np.isin(signs, [*"*X"]).any():
        # Some flags look like mines, and only where they stand gives them away.
        shown[signs == "F"] = rng.choice("**X")
    logits, descriptions = _deal(rng, stock, shown)
    if rng.random() < 0.25:
        lit = rng.choice([spot, np.roll(spot, rng.randrange(spot.size))])
        tint = rng.uniform(-40, 40) + rng.choice([0, 30]) * paint.smooth_noise(rng, 1, 1, 2)[0, 0]
        descriptions[lit] += np.tile(tint, descriptions.shape[2] // 3)
    if rng.random() < 0.15:
        shading = rng.uniform(5, 45) * paint.smooth_noise(rng, rows, columns, rng.randint(2, 4))
        descriptions += np.tile(shading, descriptions.shape[2] // 3)
    if rng.random() < 0.08:
        top, left = rng.randrange(rows), rng.randrange(columns)
        cover = np.s_[top : top + rng.randint(1, 3), left : left + rng.choice([1, 1, 3, 5, 8])]
        signs[cover] = NOT_A_TILE
        banner = np.reshape(
            rng.choices("0" + NOT_A_TILE * 2, k=signs[cover].size), signs[cover].shape
        )
        logits[cover], descriptions[cover] = _deal(rng, rng.choice(stocks), banner)
    roles = [ROLES.index(NUMBER if sign in "12345678" else sign) for sign in signs.flat]
    return logits, descriptions, np.reshape(roles, signs.shape)


def _another_game(
    rng: Random, stocks: list[Stock], rows: int, columns: int
) -> tuple[np.ndarray, ...]:
    """Deals clues scattered over paper, squares of several colours, or a jumble of symbols."""
    shape, kind = (rows, columns), rng.random()
    clues = rng.choice(["123", "1234", "123456", "12345678", "12345678" + NOT_A_TILE * 3])
    clues = clues if kind < 0.6 else rng.choice(["0", "0", NOT_A_TILE, "*X0" + NOT_A_TILE * 2])
    share = rng.choice([rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.5), 1])
    signs = [rng.choice(clues) if rng.random() < share else "0" for _ in range(rows * columns)]
    logits, descriptions = _deal(rng, rng.choice(stocks), np.reshape(signs, shape))
    for _ in range(rng.randint(1, 5) if clues == "0" else rng.choice([0, 0, 0, 1])):
        cells = np.random.default_rng(rng.getrandbits(32)).random(shape) < rng.uniform(0.15, 0.4)
        others = _deal(rng, rng.choice(stocks), np.full(shape, rng.choice(".0")))
        logits[cells], descriptions[cells] = others[0][cells], others[1][cells]
    return logits, descriptions, np.full(shape, UNLABELLED)


def batch(rng: Random, stocks: list[Stock]) -> tuple[np.ndarray, ...]:
    rows, columns = rng.choice([(9, 9), (10, 10), (8, 8), (rng.randint(5, 16), rng.randint(6, 24))])
    boards = []
    for _ in range(_CELLS_A_STEP // (rows * columns)):
        dealer = _another_game if rng.random() < 0.12 else _played
        logits, descriptions, roles = dealer(rng, stocks, rows, columns)
        boards.append((*context_features(softmax(logits), descriptions)[:2], roles))
    return tuple(map(np.stack, zip(*boards, strict=True)))


def loss(
    model: Model, fixed: torch.Tensor, weights: torch.Tensor, roles: torch.Tensor
) -> torch.Tensor:
    """Runs the passes as `context.weigh` does."""
    boards, _, *shape = fixed.shape
    state, total = torch.zeros(boards, STATE, *shape), torch.zeros(())
    for number, step in enumerate(torch.eye(PASSES)):
        heard = (weights.flatten(1, 2) @ state.flatten(2).mT).view(
            boards, weights.shape[1], -1, STATE
        )
        heard = heard.mT.reshape(boards, -1, *shape)
        which = step.view(1, -1, 1, 1).expand(boards, -1, *shape)
        inputs = torch.cat([fixed, which, state, heard], dim=1)
        outputs = model(inputs)
        state = outputs[:, -STATE:].tanh()
        naming = functional.cross_entropy(outputs[:, : len(ROLES)], roles, ignore_index=UNLABELLED)
        foreign = (roles[:, 0, 0] == UNLABELLED).float()
        telling = functional.binary_cross_entropy_with_logits(
            outputs[:, len(ROLES)].mean((1, 2)), foreign
        )
        total = total + (naming + 0.2 * telling) * (0.1, 0.25, 1)[number]
    return total


RECIPE = Recipe(
    PACKAGE / "minesweeper" / "sight" / "context.onnx",
    network,
    INPUTS,
    render,
    batch,
    loss,
    1,
    3_500,
    4e-3,
)
