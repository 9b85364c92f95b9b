"""The match-3 rules and the search."""

import random

import numpy as np
import pytest

from gridsight import BadInput
from gridsight.core.compiled.structs import Struct
from gridsight.core.series import Series
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import legal_swaps, solve_greedily
from gridsight.match3.players import player_named
from gridsight.match3.rules import NAMES, rules_for, rules_named
from gridsight.match3.rules.speed import SpeedMeter
from gridsight.match3.search import state
from gridsight.match3.simulator import simulator_for
from harness.gems import backdrop, played, random_position
from harness.twin import twin_of


@pytest.mark.parametrize(
    ("patch", "points", "left"),
    [
        (("..R..", "RRG.."), 250, None),
        (("..R..", "RRGR."), 500, "flame"),
        (("..R..", "RRGRR"), 2500, "H"),
    ],
)
def test_blitz_pays_what_its_sources_say(patch, points, left):
    after, outcome = played(Position(backdrop(*patch), "blitz"), ((2, 6), (2, 7)))
    assert outcome.points == points
    assert (after[2, 7] == "H", [gem[:3] for gem in after.specials]) == (
        left == "H",
        [(2, 7, "flame")] * (left == "flame"),
    )


def test_an_l_makes_a_star_and_a_multiplier_pays_its_value():
    rows = backdrop("..R..", "..R..", "RRGR.")
    position = Position(rows, "blitz", (Special(0, 7, "multiplier"),), multiplier=2)
    after, outcome = played(position, ((2, 7), (3, 7)))
    assert (outcome.points, outcome.multiplier) == (2 * 750 + 3000, 3)
    assert after.specials == (Special(2, 7, "star"),)


@pytest.mark.parametrize(("name", "points"), [("plain", 4), ("gweled", 20), ("kdiamond", 1)])
def test_a_line_of_four_under_other_rules(name, points):
    assert played(Position(backdrop("..R..", "RRGR."), name), ((2, 6), (2, 7)))[1].points == points


@pytest.mark.parametrize("name", NAMES)
def test_the_search_gives_a_legal_swap_and_the_same_one_again(name):
    rng = random.Random(name)
    for side in (6, 8, 8, 12):
        position = random_position(rng, name, side, side, 6, unknown=2)
        answer = solve(position)
        assert answer.best in twin_of(position).legal_swaps()
        assert answer.clears == twin_of(position).play(answer.best)[1]
        assert solve(position) == answer


def test_no_swap_is_offered_on_a_dead_board_or_among_gems_about_to_fall():
    assert solve(Position(backdrop())).best is None
    falling = Position(backdrop("..R", "RRG", "...", "BBB"))
    assert solve(falling).best is None
    assert solve(falling.with_signs({(0, 7): "Y"})).best == ((2, 4), (2, 5))


def test_greedy_takes_a_multiplier_then_most_gems_then_the_lowest():
    rows = backdrop("..R", "RRGR", "...", "..B", "BBG", "...", "YYGY")
    assert solve_greedily(Position(rows)).best == ((2, 1), (2, 2))
    assert solve_greedily(Position(rows).hiding({(3, 2)})).best == ((2, 7), (3, 7))
    with_multiplier = Position(rows, "blitz", (Special(0, 5, "multiplier", 2),))
    assert solve_greedily(with_multiplier).best == ((2, 4), (2, 5))


def test_a_seeded_game_does_not_depend_on_its_batch():
    simulator = simulator_for(
        Series("match3", {"level": "7x9/6", "rules": "blitz"}, player="greedy", seed=3)
    )
    assert simulator.play(0, 3).results[1:] == simulator.play(1, 2).results


@pytest.mark.parametrize(
    ("title", "specials", "name"),
    [
        ("KDiamond", True, "kdiamond"),
        ("Gweled", False, "gweled"),
        ("Tab", True, "blitz"),
        ("Tab", False, "plain"),
    ],
)
def test_rules_are_chosen_by_the_title_and_then_by_the_gems(title, specials, name):
    assert rules_for(title, specials).name == name


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": ["RGB", "RG"]}, "row 1 has 2"),
        ({"rows": ["R7B"]}, "'7' at [1, 0]"),
        ({"rows": ["RG" * 9]}, "limit of 16"),
        ({"rows": []}, "empty"),
        ({"rows": ["RGB"], "rules": "candy"}, "no rules are called 'candy'"),
        ({"rows": ["RGB"], "specials": [{"x": 5, "y": 0, "kind": "star"}]}, "off the board"),
        ({"rows": ["RGB"], "specials": [{"x": 1}]}, '"specials" must be'),
        ({"rows": ["RGB"], "multiplier": 9}, "multiplier is 9"),
        ({"rows": ["RGB"], "width": 4}, '"width" is 4'),
    ],
)
def test_a_bad_position_names_its_cause(fields, cause):
    from gridsight.match3.formats import position_from_json

    with pytest.raises(BadInput) as refusal:
        position_from_json(fields)
    assert cause in str(refusal.value)


def test_no_struct_has_a_field_that_numpy_would_hide_from_python():
    structs = [each for each in Struct.__subclasses__() if each.__module__ == state.__name__]
    fields = {name for struct in structs for name in struct.layout.names}
    assert "kinds" in fields
    assert not fields & set(dir(np.record))


def test_a_users_player_is_not_shown_gems_that_are_about_to_clear():
    position = Position(backdrop("BBB.....", "......R.", "....RRG."))
    decision = player_named("harness.gems:Reckless", "fast").decide(position)
    assert decision.moves[0].cells in legal_swaps(position)


def test_quick_swaps_raise_the_bonus_then_blaze_and_a_pause_ends_both():
    blitz = rules_named("blitz")
    meter, steps = SpeedMeter(blitz), len(blitz.speed_points)
    assert [meter.swap(now) for now in range(steps)] == list(blitz.speed_points)
    for now in range(steps, steps + blitz.blazing_moves):
        assert not meter.blazing(now)
        assert meter.swap(now) == blitz.speed_points[-1]
    assert meter.blazing(now + 4.9)
    assert not meter.blazing(now + 5.1)
    assert meter.swap(now + 5.1) == blitz.speed_points[0]
