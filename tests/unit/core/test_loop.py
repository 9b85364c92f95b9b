"""The loop and the player, on simulated games."""

import threading
from collections import Counter

import pytest

from gridsight.core.control import Control
from gridsight.core.errors import Stopped
from gridsight.core.events import GameEnded, MoveMade
from gridsight.core.loop import Loop
from gridsight.core.player import Move
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.solver.strategies import GUESS, STRATEGIES
from gridsight.minesweeper.tables.first_click import FirstClickLearner
from gridsight.minesweeper.tables.simulated import SimulatedTable
from harness.desktop import wait_for


class StrictTable(SimulatedTable):
    """Fails on any click that would do nothing, or undo something."""

    def perform(self, move):
        before = self.observe()
        assert before.result is None
        assert before.position[move.cells[0]] == ("F" if move.action == "unmark" else ".")
        return super().perform(move)


def play(table, games=1, flags=False, until_win=False):
    events = []
    Loop(table, SolverPlayer(flags), [events.append]).run(games, until_win)
    return events


def endings(events):
    return [event for event in events if isinstance(event, GameEnded)]


@pytest.mark.parametrize("flags", [False, True])
def test_each_cell_is_clicked_once_and_only_guesses_lose(flags):
    games = endings(play(StrictTable.at_level(LEVELS["intermediate"], seed=1), 40, flags))
    results = Counter(game.result for game in games)
    assert results[Result.WON] >= 24
    assert results[Result.LOST] >= 1
    for game in games:
        assert game.moves == sum(game.strategies.values())
        assert game.guesses == sum(game.strategies.get(name, 0) for name in STRATEGIES[GUESS:])
        assert game.result is Result.WON or game.last_move.move.guess


def test_flags_change_no_result():
    plain, flagged = (
        play(SimulatedTable.at_level(LEVELS["beginner"], 2), 30, on) for on in (False, True)
    )
    assert [(g.result, g.guesses) for g in endings(plain)] == [
        (g.result, g.guesses) for g in endings(flagged)
    ]
    actions = [{e.move.action for e in run if isinstance(e, MoveMade)} for run in (plain, flagged)]
    assert actions == [{"open"}, {"open", "flag"}]


def test_it_takes_over_a_game_full_of_wrong_flags():
    table = StrictTable.at_level(LEVELS["beginner"], 3, "opening")
    table.perform(Move("open", ((4, 4),)))
    for cell in list(table.observe().position.cells(".")):
        table.perform(Move("flag", (cell,)))
    assert endings(play(table))[0].result is Result.WON


def test_until_win_stops_at_the_first_win():
    results = [
        game.result
        for game in endings(play(StrictTable.at_level(LEVELS["expert"], 5), None, False, True))
    ]
    assert results == [Result.LOST] * (len(results) - 1) + [Result.WON]


@pytest.mark.parametrize("rule", ["safe", "opening"])
def test_the_first_click_rule_is_learned_from_the_games(rule):
    table = FirstClickLearner(SimulatedTable.at_level(LEVELS["expert"], 7, rule))
    assert table.observe().position.first_click == "safe"
    play(table, 8)
    table.restart()
    assert table.observe().position.first_click == rule


def test_no_guess_is_made_while_the_board_moves():
    class Restless(SimulatedTable):
        looks = 0

        def observe(self):
            self.looks += 1
            seen = super().observe()
            return Observation(seen.position, seen.result, moving=self.looks % 3 > 0)

        def perform(self, move):
            assert not (move.guess and self.looks % 3)
            return super().perform(move)

    assert (
        sum(game.guesses for game in endings(play(Restless.at_level(LEVELS["expert"], 8), 3))) > 0
    )


def test_pause_step_and_stop():
    control, events, stops = Control(), [], []
    loop = Loop(
        SimulatedTable.at_level(LEVELS["expert"], 9, "opening"),
        SolverPlayer(),
        [events.append],
        control,
    )

    def run():
        with pytest.raises(Stopped) as stop:
            loop.run()
        stops.append(str(stop.value))

    control.pause()
    thread = threading.Thread(target=run)
    thread.start()
    for steps in (1, 2):
        control.step()
        wait_for(lambda: sum(isinstance(event, MoveMade) for event in events) == steps)  # noqa: B023
    control.stop("asked")
    thread.join()
    assert stops == ["asked"]
    assert (events[-1].result, events[-1].moves) == (Result.STOPPED, 2)
