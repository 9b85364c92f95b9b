"""Random numbers that a seed fixes on every machine: SplitMix64."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Struct

BITS = 62
"""The bits kept of a scrambled value, so that it stays positive when a little is added."""


class Dice(Struct):
    state: int


@kernel
def scrambled(value: int) -> int:
    mixed = (np.uint64(np.int64(value)) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed ^ (mixed >> np.uint64(31))) >> np.uint64(64 - BITS)))


@kernel
def seed_dice(dice: Dice, seed: int, stream: int) -> None:
    dice.state = scrambled(scrambled(seed) ^ stream)


@kernel
def fraction(dice: Dice) -> float:
    """Draws a number that is at least 0 and under 1."""
    dice.state += 1
    return (scrambled(dice.state) >> (BITS - 53)) / (1 << 53)


@kernel
def below(dice: Dice, limit: int) -> int:
    return int(fraction(dice) * limit)
