"""The grading of other people's pages, on records written by hand."""

import pytest

from benchmarks.strangers.grading import grade
from benchmarks.strangers.playing import Record, Settings
from benchmarks.strangers.reckless import Reckless
from gridsight.minesweeper import Position


def event(time, kind="verdict", pressed=None, keyed=0, **details):
    pressed = time - 0.1 if pressed is None else pressed
    return {"kind": kind, "time": time, "pressed": pressed, "keyed": keyed, **details}


def state(time, name, **inputs):
    return event(time, state=name, mines=10, **inputs)


def score(time, points, over=False, **inputs):
    return event(time, score=points, over=over, **inputs)


def line(time, result, **more):
    usual = {"moves": 5, "last_move": {"guess": True}, "totals": [10], "score": None}
    return {"time": time, "result": result, **usual, **more}


def minesweeper(events, lines, status=0):
    events = [state(1, "playing", pressed=0), *events]
    return grade(Record("minesweeper", Settings(games=len(lines) or 1), status, lines, events, 2))


def match3(events, lines):
    return grade(Record("match3", Settings(), 0, lines, [score(1, 0, pressed=0), *events], 2))


@pytest.mark.parametrize(
    ("truth", "said", "counts"),
    [
        ("won", "won", {}),
        ("lost", "lost", {}),
        ("lost", "won", {"contradictions": 1, "false wins": 1}),
        ("playing", "won", {"contradictions": 1, "false wins": 1}),
        ("won", "lost", {"contradictions": 1}),
        ("playing", "lost", {"contradictions": 1}),
        ("lost", "unknown", {"unknown": 1}),
        ("cleared", "won", {"wins before the flags": 1}),
        ("won", "stopped", {"missed ends": 1}),
    ],
)
def test_a_result_is_held_against_the_games_own(truth, said, counts):
    found = minesweeper([state(5, truth)], [line(6, said)])
    assert (found.counts, found.grade) == (counts, "partial" if counts else "full")


def test_an_end_that_the_game_tells_late_counts_unless_more_was_pressed():
    assert minesweeper([state(9, "won", pressed=5)], [line(6, "won")]).grade == "full"
    assert minesweeper([state(9, "won", pressed=8)], [line(6, "won")]).counts["false wins"] == 1


def test_one_false_result_does_not_shift_the_later_ones():
    events = [state(9, "lost"), state(11, "playing"), state(14, "won")]
    found = minesweeper(events, [line(6, "won"), line(10, "lost"), line(15, "won")])
    assert found.games == ["won (game: playing)", "lost", "won"]


def test_an_end_that_was_played_past_is_missed():
    found = minesweeper([state(4, "lost"), state(5, "playing"), state(8, "won")], [line(9, "won")])
    assert (found.grade, found.counts) == ("partial", {"missed ends": 1})


def test_a_wrong_total_a_link_and_a_failed_command_each_spoil_a_page():
    won = [state(5, "won")]
    assert minesweeper(won, [line(6, "won", totals=[10, 40])]).counts == {"wrong totals": 1}
    assert minesweeper([*won, event(7, "link")], [line(6, "won")]).grade == "partial"
    assert minesweeper(won, [line(6, "won")], status=3).grade == "partial"


def test_a_run_without_a_move_gets_none():
    assert minesweeper([], []).grade == "none"
    assert minesweeper([], [line(6, "stopped", moves=0)], status=3).grade == "none"


@pytest.mark.parametrize(
    ("restart", "way"),
    [
        ([state(7, "playing")], "button"),
        ([state(7, "playing", pressed=6, keyed=6.5)], "key"),
        ([state(7, "playing", pressed=4.9)], "itself"),
        ([event(7, "load", pressed=0), state(8, "playing", pressed=0)], "reload"),
        ([event(7, "leave"), event(8, "load", pressed=0), state(9, "playing")], "button"),
    ],
)
def test_restarts_are_told_apart(restart, way):
    events = [state(5, "won", pressed=4.9), *restart]
    assert minesweeper(events, [line(6, "won")]).restarts == {way: 1}


@pytest.mark.parametrize(
    ("ending", "counts"),
    [
        (line(20, "stopped", score=90), {}),
        (line(20, "stopped", score=60), {}),
        (line(20, "stopped", score=30), {"wrong scores": 1}),
        (line(20, "stopped", score=9), {"wrong scores": 1}),
        (line(20, "finished", score=90), {"contradictions": 1}),
        (line(40, "stopped", score=90), {"stalls": 1}),
    ],
)
def test_match3_is_held_to_its_score_and_its_end(ending, counts):
    found = match3([score(5, 30), score(10, 60), score(19, 90)], [ending])
    assert (found.counts, found.grade) == (counts, "partial" if counts else "full")


def test_a_true_end_with_an_unread_score_is_full():
    events = [score(5, 30), score(10, 60), score(19, 90), score(22, 90, over=True)]
    found = match3(events, [line(23, "finished")])
    assert (found.grade, found.counts) == ("full", {"unread scores": 1})


def test_swaps_with_no_result_are_not_full():
    assert match3([score(5, 30), score(10, 60), score(19, 90)], []).grade == "partial"


def test_points_that_a_game_scores_by_itself_are_no_swaps():
    events = [score(time, time, pressed=0) for time in range(3, 9)]
    assert match3(events, [line(10, "stopped")]).grade == "none"


def test_the_reckless_player_opens_a_mine_early_in_some_games_and_late_in_others():
    fresh = Position(["....."] * 5, mines=3)
    begun = Position(["01...", "01...", "00...", "00...", "....."], mines=3)
    ending = Position(["01.10", "01110", "00000", "00011", "000.."], mines=2)
    player, early, late = Reckless(), [], []
    for _ in range(4):
        player.choose(fresh)
        early.append(player.choose(begun) == [(2, 0)])
        late.append(player.choose(ending) == [(2, 0)])
    assert (sum(early), sum(late)) == (2, 4)
