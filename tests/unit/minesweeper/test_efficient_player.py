from statistics import fmean

import pytest

from benchmarks.efficiency import play
from gridsight import BadInput
from gridsight.core.series import Series
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.players import create_player, is_legal
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.tables.simulated import SimulatedTable
from harness import oracle

EFFICIENT = Options(style="efficient")


def test_it_makes_the_same_guesses_and_wins_the_same_games_in_far_fewer_clicks():
    simulator = simulator_for(Series("minesweeper", {"level": "expert"}, seed=7))
    outcomes, usual = [play(simulator, n, EFFICIENT) for n in range(24)], simulator.play(0, 24)
    assert tuple(int(bool(each.efficiency)) for each in outcomes) == usual.results
    assert sum(each.guesses for each in outcomes) == usual.guesses
    assert fmean(each.efficiency for each in outcomes if each.efficiency) > 1.1


def test_among_a_persons_marks_right_and_wrong_it_opens_only_what_is_proved_safe():
    chords = 0
    for seed in range(40):
        position, mines = oracle.random_position(seed, 8, 8, 10, 30)
        marks = iter("F?." * 40) if seed % 2 else iter(".F.." * 40)
        rows = ["".join(next(marks) if s == "." else s for s in row) for row in position.rows]
        table, player = SimulatedTable(Position(rows, 10), 0, mines), create_player(EFFICIENT)
        while safe := solve(table.observe().position, "fast").safe:
            for move in player.decide(table.observe().position).moves:
                assert is_legal(table.observe().position, move)
                opened = {"open": move.cells, "chord": move.cells[1:]}.get(move.action, ())
                assert set(opened) <= set(safe)
                chords += move.action == "chord"
                table.perform(move)
            assert table.observe().result != "lost"
    assert chords > 20


def test_it_waits_for_a_moving_board_but_not_for_ever():
    player, position = create_player(EFFICIENT), Position(["0..", "..."], 1, doubtful={(2, 1)})
    decisions = [player.decide(position) for _ in range(200)]
    assert (decisions[0].moves, decisions[-1].moves[0].action) == ((), "open")


def test_it_is_refused_for_another_player():
    with pytest.raises(BadInput, match="is for the solver"):
        create_player(Options(style="efficient", player="two-rule"))
