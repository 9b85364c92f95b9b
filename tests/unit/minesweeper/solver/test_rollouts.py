"""Forgiving rollouts, the race between guesses, and the player that uses it."""

import numpy as np
import pytest

from gridsight.core.compiled.dice import Dice
from gridsight.core.loop import play_games
from gridsight.core.series import Series
from gridsight.core.table import Result
from gridsight.minesweeper import Position, rollouts_player, solve
from gridsight.minesweeper.game import SPEC
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.players import player_named
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.analysis import analyse, proved
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.self_play import Game
from gridsight.minesweeper.solver.kernels.state.board import Board
from gridsight.minesweeper.solver.valuing.racing import Race, race, rivals_of
from gridsight.minesweeper.solver.valuing.rollouts import draw_layouts, roll_out
from gridsight.minesweeper.solver.valuing.values import Value, Valuer
from gridsight.minesweeper.tables.simulated import SimulatedTable
from harness import oracle
from tests.unit.minesweeper.solver.test_guessing import guess_positions

CORNER = Position(["3" + "." * 8, *["." * 9] * 7, "." * 8 + "1"], 14)
NEAR_THE_ONE = (7, 7)


def rolled_out(position, cell, count):
    analysis, start = analyse(position, SAFEST_CELL), Board.zeroed()
    solver, scores = proved(position, SAFEST_CELL).solver, np.zeros(count)
    layouts = np.zeros((count, len(analysis.knowledge)), np.int8)
    draw_layouts(solver, start, Dice.zeroed(), layouts)
    roll_out(solver, start, Game.zeroed(), analysis.index(cell), 1 << 40, layouts, scores)
    return scores * (1 - analysis.chance(cell))


def test_forgiven_games_have_the_mean_of_true_ones_over_every_layout():
    for position in list(guess_positions(range(200), most_hidden=12))[:25]:
        player = SolverPlayer(effort=SAFEST_CELL)
        tables = (SimulatedTable(position, 0, frozenset(each)) for each in oracle.layouts(position))
        wins = [play_games(table, player)[0].result is Result.WON for table in tables]
        scores = rolled_out(position, analyse(position, SAFEST_CELL).best, 20_000)
        error = scores.std() / len(scores) ** 0.5
        assert scores.mean() == pytest.approx(np.mean(wins), abs=4 * error + 1e-9), position


def test_a_small_game_is_raced_exactly():
    raced = 0
    for position in guess_positions(range(1200)):
        wins = oracle.chances_to_win(position)
        worst = min((cell for cell in wins if wins[cell]), key=wins.get)
        if outcome := race(position, worst, 8):
            assert (outcome.layouts, outcome.lead.error) == (0, None)
            assert outcome.lead.mean == pytest.approx(wins[outcome.rival] - wins[worst])
            raced += outcome.is_upset
    assert raced > 5


def test_a_bad_guess_is_upset_and_the_solvers_is_not():
    outcome = race(CORNER, NEAR_THE_ONE, 32)
    assert outcome.is_upset
    assert outcome.rival in rivals_of(CORNER, NEAR_THE_ONE)
    assert outcome == race(CORNER, NEAR_THE_ONE, 32)
    assert not race(CORNER, solve(CORNER).best, 32).is_upset


def test_another_seed_plays_other_layouts():
    first, second = (Valuer(CORNER, [NEAR_THE_ONE], seed).play_on(50) for seed in (0, 1))
    assert first != second


@pytest.mark.parametrize(("lead", "leaves"), [(0.03, True), (0.015, False), (-0.03, False)])
def test_the_player_leaves_the_solvers_move_only_for_a_clear_lead(monkeypatch, lead, leaves):
    outcome = Race(NEAR_THE_ONE, Value(lead, 0.01), 480)
    monkeypatch.setattr(rollouts_player, "race", lambda *_: outcome)
    decision = player_named("rollouts", "fast").decide(CORNER)
    [move] = decision.moves
    assert move.guess
    assert (move.cells[0] == NEAR_THE_ONE, decision.strategy == "rollouts") == (leaves, leaves)
    assert decision.confidence == pytest.approx(1 - analyse(CORNER).chance(move.cells[0]))
    assert "Played out on 480 layouts" in SPEC.explain(move)


def test_the_player_plays_whole_games_and_guesses_without_a_total():
    series = Series("minesweeper", {"level": "beginner"}, "fast", "rollouts", seed=1)
    assert sum(simulator_for(series).play(0, 12).results) >= 8
    assert player_named("rollouts", "fast").decide(Position(CORNER.rows)).moves[0].guess
