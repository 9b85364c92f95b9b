"""Intervals, verdicts and exports."""

import io
import random

import pytest

from gridsight.bench.statistics import Pairing, mean_interval, wilson
from gridsight.presentation.export import write_csv


def test_equal_players_are_seldom_told_apart_however_long_they_play():
    rng, decided = random.Random(0), 0
    for _ in range(100):
        pairing, firsts = Pairing(), rng.choices((0, 1), k=3000)
        pairing.add(firsts, [1 - won for won in firsts])
        decided += pairing.better is not None
    assert decided <= 8
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_verdict_is_whether_the_interval_leaves_out_zero():
    rng, verdicts = random.Random(0), set()
    for _ in range(200):
        pairing, games, top = Pairing(), rng.randint(1, 300), rng.choice([1, 1000])
        pairing.add(
            *([top * (rng.random() < p) for _ in range(games)] for p in (0.7, rng.random()))
        )
        low, high = pairing.interval
        assert pairing.better == (0 if low > 0 else 1 if high < 0 else None)
        assert (pairing.better is None) == (pairing.decided_after is None)
        verdicts.add(pairing.better)
    assert verdicts == {0, 1, None}


def test_66_wins_against_91_is_decided():
    pairing = Pairing()
    pairing.add([1] * 66 + [0] * 34, [0] * 2 + [1] * 91 + [0] * 7)
    assert (pairing.difference, pairing.better) == (-0.25, 1)


def test_the_lower_mean_score_is_never_called_better():
    pairing = Pairing()
    pairing.add([101] * 95 + [0] * 5, [100] * 95 + [10_000] * 5)
    assert (pairing.difference < 0, pairing.better) == (True, None)


def test_the_interval_of_a_mean_is_students():
    # From a table of t at 97.5%: 4.303 with 2 degrees of freedom, and 2.262 with 9.
    assert mean_interval([1, 2, 3]) == pytest.approx((2 - 2.484, 2 + 2.484), abs=0.02)
    assert mean_interval([4, 6] * 5) == pytest.approx((5 - 2.262 / 3, 5 + 2.262 / 3), abs=1e-3)


def test_text_in_a_spreadsheet_stays_text():
    out = io.StringIO()
    write_csv(
        ["player", "level", "seed"], [{"player": "=cmd|x", "level": " @sum", "seed": -3}], out
    )
    assert out.getvalue().splitlines()[1] == "'=cmd|x,' @sum,-3"
