"""The match-3 kernels do what their plain-Python twin does, under every set of rules."""

import random

import pytest

from gridsight.match3.answer import legal_swaps
from gridsight.match3.rules import NAMES, rules_named
from harness.gems import played, random_position
from harness.twin import Dice, Twin


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(8, 8), (6, 7), (12, 12), (9, 6), (16, 16), (5, 13)])
def test_the_kernel_agrees_with_its_twin(name, size):
    rng, rules, compared = random.Random(f"{name}{size}"), rules_named(name), 0
    for _ in range(25):
        position = random_position(rng, name, *size, rng.randint(5, 9), rng.choice([0, 0, 3]))
        swaps = legal_swaps(position)
        assert sorted(swaps) == sorted(Twin(position, rules).legal_swaps())
        for swap in rng.sample(swaps, min(len(swaps), 6)):
            seed, blazing = rng.choice([None, rng.getrandbits(60)]), rng.random() < 0.2
            twin = Twin(position, rules, seed and Dice(seed), blazing)
            after, outcome = played(position, swap, seed, blazing)
            assert tuple(outcome) == twin.play(swap), (position, swap)
            assert after.rows == twin.rows
            marks = {
                cell: mark for cell, (kind, mark) in twin.board.items() if mark and kind != "?"
            }
            assert {gem[:2]: gem.kind for gem in after.specials} == marks
            compared += 1
    assert compared > 50
