"""Trains match-3's two networks by self-play: python -m training.gems.networks RULES

Games are kept in shards, so a run that is cut off goes on from there. Run it again whenever
`training.gems.values` has changed the weights that the look-ahead uses.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np

from gridsight.bench.workers import usable_cores
from gridsight.core.compiled.dice import seed_dice
from gridsight.core.compiled.kernels import entry_kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array
from gridsight.match3.rules import NAMES, rules_named
from gridsight.match3.search.cells import Side, no_cells
from gridsight.match3.search.choosing import choose, list_swaps, listed_pair
from gridsight.match3.search.efforts import Effort
from gridsight.match3.search.engine import networks_file, new_engine, side_of
from gridsight.match3.search.entries import dealt
from gridsight.match3.search.estimates import ESTIMATE, INPUTS, NARROW, WIDE, describe
from gridsight.match3.search.gems import loaded
from gridsight.match3.search.moves import has_swap, play_swap
from gridsight.match3.search.state import Engine
from gridsight.match3.search.worth import gain
from training.shards import Shard, make_shards, save

_PLAYER = Effort(4)
_MOVES_PER_SHARD, _MOVES_PER_BATCH = 50_000, 1_000
_DISCOUNT, _TRACE = 0.99, 0.6
"""Of the returns. The look-ahead discounts more, since its plans may be spoiled."""
_ROUNDS, _EPOCHS, _DECAY = 4, 3, 0.3


@entry_kernel
def _play(
    engine: Engine,
    side: Side,
    seed: int,
    before: Annotated[Array, Elements("float32", 2)],
    after: Annotated[Array, Elements("float32", 2)],
    gains: Annotated[Array, Elements("float32")],
) -> None:
    """Describes the board that each swap leaves, `before` and `after` the new gems come."""
    empty, area = loaded(engine, no_cells(side))
    seed_dice(engine.dice, seed, 0)
    gems = dealt(engine, empty, area)
    for move in range(len(gains)):
        engine.multiplier = 1 + move // 100 % 5 if engine.scoring.specials else 1
        list_swaps(engine, gems, area, area)
        pair = listed_pair(engine.swaps, choose(engine, gems, area, 0), area)
        describe(engine, play_swap(engine, gems, area, pair, False)[0], area, WIDE, before[move])
        gems, outcome = play_swap(engine, gems, area, pair, True)
        gains[move] = gain(engine, outcome)
        if not has_swap(engine, gems, area):
            gains[move] += engine.values.dead_board
            gems = dealt(engine, empty, area)
        describe(engine, gems, area, NARROW, after[move])


def play_shard(name: str, seed: int) -> Shard:
    rules = rules_named(name)
    engine, gains = new_engine(rules, _PLAYER), np.zeros(_MOVES_PER_SHARD, np.float32)
    before, after = np.zeros((2, _MOVES_PER_SHARD, INPUTS), np.float32)
    _play(engine, side_of(engine), seed, before, after, gains)
    return {"before": before, "after": after, "gains": gains}


def _returns(gains: Array, estimates: Array) -> Array:
    """Gives the gain to come after each move, beyond the usual, from estimates of the same."""
    surplus, values = (gains - gains.mean()).tolist(), (estimates - estimates.mean()).tolist()
    returns = list(values)
    for move in reversed(range(len(gains) - 1)):
        later = _TRACE * returns[move + 1] + (1 - _TRACE) * values[move + 1]
        returns[move] = _DISCOUNT * (surplus[move + 1] + later)
    return np.array(returns, np.float32) + estimates.mean()


def _fitted(inputs: Array, targets: Array) -> tuple[Shard, Array]:
    """Gives a network's weights, and its outputs."""
    import torch

    from training.perceptron import Perceptron, fit

    torch.manual_seed(0)
    scale, rows = float(targets.std()), torch.from_numpy(inputs)
    model, order = Perceptron(rows), torch.randperm(len(rows))
    wanted = torch.from_numpy(targets / scale)

    def loss(model: Perceptron, batch: torch.Tensor) -> torch.Tensor:
        return (model(rows[batch]) - wanted[batch]).square().mean()

    fit(model, order.split(_MOVES_PER_BATCH), loss, _EPOCHS, _DECAY)
    with torch.no_grad():
        return model.weights(scale), scale * model(rows).numpy()


def train(paths: list[Path]) -> Shard:
    from training.perceptron import in_role

    before, after, gains = (
        np.concatenate([np.load(path)[name] for path in paths])
        for name in ("before", "after", "gains")
    )
    estimates = linear = after[:, ESTIMATE]
    for _ in range(_ROUNDS):
        settled, corrections = _fitted(after, _returns(gains, estimates) - linear)
        estimates = linear + corrections
    overlooked, _ = _fitted(before, _returns(gains, estimates) - estimates)
    return in_role("settled", settled) | in_role("overlooked", overlooked)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=NAMES)
    parser.add_argument("--shards", type=int, default=12)
    parser.add_argument("--work", type=Path, default=Path("build/gems"), help="for resuming")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    seeds = {options.work / f"{options.rules}-{seed}.npz": seed for seed in range(options.shards)}
    shards = make_shards(partial(play_shard, options.rules), seeds, options.jobs)
    save(train(shards), networks_file(options.rules))
