"""Each solver beats its baseline on the same seeded games."""

import pytest

from gridsight.bench.statistics import Pairing
from gridsight.core.series import Series
from gridsight.match3.rules import NAMES
from gridsight.service.simulators import plain_simulator


@pytest.mark.parametrize("name", NAMES)
def test_the_search_outscores_greedy(name):
    def total(player):
        series = Series("match3", {"rules": name}, player=player, seed=7)
        return sum(plain_simulator(series).play(0, 6).results)

    assert total("fast") > 1.2 * total("greedy")


def test_normal_effort_wins_more_expert_games_than_the_safest_cell():
    ours, baseline = (
        plain_simulator(Series("minesweeper", {"level": "expert"}, player=name, seed=1000))
        for name in ("solver", "safest-cell")
    )
    pairing = Pairing()
    pairing.add(ours.play(0, 6000).results, baseline.play(0, 6000).results)
    assert pairing.better == 0
