"""How the follower learns a game's input, and follows the swaps that are under way."""

from types import SimpleNamespace

from gridsight.match3 import Position
from gridsight.match3.following.forecast import Forecast
from gridsight.match3.following.swapper import Swapper
from gridsight.match3.rules import rules_named
from gridsight.match3.rules.speed import SpeedMeter
from gridsight.screens.following.gestures import Drag
from harness.gems import backdrop

BEFORE = Position(backdrop("..R..", "RRG.."))
SWAP = ((2, 6), (2, 7))
BOARD = SimpleNamespace(centre=lambda cell: cell)


def gestures_for(outcomes, habits=None):
    """Gives the gesture of each swap, as its wait between clicks or as "drag"."""
    swapper, used = Swapper({} if habits is None else habits, hurried=False), []
    for taken in outcomes:
        gestures = swapper.swap(BOARD, SWAP)
        used.append("drag" if gestures == [Drag(*SWAP)] else gestures[1].seconds)
        swapper.learn(taken)
    return used, swapper


def test_slower_clicks_and_then_a_drag_are_tried_until_one_takes():
    (quick, slow, *rest), swapper = gestures_for([False, False, True, True])
    assert (quick < slow, rest, swapper.is_unproven) == (True, ["drag", "drag"], False)


def test_one_miss_of_a_proven_gesture_only_makes_it_wait_longer():
    used, swapper = gestures_for([True, True, True, False, True])
    assert len(set(used)) == 1
    assert swapper.rest > gestures_for([True] * 5)[1].rest


def test_only_a_game_that_took_many_swaps_can_lock_the_bot_out():
    assert gestures_for([True] * 10 + [False] * 4)[1].is_locked_out
    assert not gestures_for([False] * 14)[1].is_locked_out


def test_a_drag_that_worked_is_tried_first_in_the_next_run():
    gestures_for([False, False, *[True] * 4], habits := {})
    assert gestures_for([True], habits)[0] == ["drag"]


def after_the_swap():
    forecast = Forecast(SpeedMeter(rules_named("plain")))
    forecast.add(BEFORE, SWAP, now=0)
    return forecast


def test_a_swap_is_taken_once_the_other_gems_of_its_line_change():
    forecast = after_the_swap()
    assert forecast.outcomes(BEFORE.hiding(set(SWAP)), now=0.1) == []
    assert forecast.outcomes(BEFORE.hiding({(0, 7), (1, 7)}), now=0.2) == [(SWAP, True)]
    assert not forecast.awaiting


def test_a_swap_that_changes_nothing_is_given_up():
    assert after_the_swap().outcomes(BEFORE, now=1) == [(SWAP, False)]


def test_the_gems_above_a_line_are_expected_one_row_lower_and_cannot_be_swapped_yet():
    expected = after_the_swap().outlook(BEFORE, set(), now=0.1)
    for x in (0, 1):
        assert [expected[x, y] for y in range(8)] == ["?", *(BEFORE[x, y] for y in range(7))]
    assert expected[2, 7] == "G"
    assert expected.landing == {(x, y) for x in range(3) for y in range(8)}
    assert [row[3:] for row in expected.rows] == [row[3:] for row in BEFORE.rows]
