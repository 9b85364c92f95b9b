"""What is only assumed, or in doubt, proves nothing; and a marked start is taken."""

import json
import random
import re
from dataclasses import replace

import pytest

from gridsight.cli.output import Answers
from gridsight.core.errors import BadInput, NoBoard
from gridsight.core.loop import play_games
from gridsight.core.table import Observation, Result
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.formats import position_from_json, position_to_json
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.moves import OPEN, PLANT
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.players import player_named
from gridsight.minesweeper.position import COVERED, HIDDEN, SIGNS
from gridsight.minesweeper.solver.choice import mine_chances
from gridsight.minesweeper.tables.simulated import SimulatedTable
from harness import oracle


class FirstCovered:
    def choose(self, position):
        return next(position.cells(COVERED))


PLAYERS = ["solver", "two-rule", f"{__name__}:FirstCovered"]


def small_position(rng):
    width, height = rng.choice([(5, 4), (6, 3), (4, 4), (9, 2), (12, 1)])
    total = rng.randint(1, 6)
    shown = width * height - rng.randint(total, 9)
    return oracle.random_position(rng.random(), width, height, total, shown)


def assuming(position, total):
    return replace(position, mines=total, mines_assumed=True)


def with_signs(position, signs):
    rows = [
        "".join(signs.get((x, y), sign) for x, sign in enumerate(row))
        for y, row in enumerate(position.rows)
    ]
    return replace(position, rows=rows)


def assert_only_proved_moves_are_sure(decision, chances):
    for move in decision.moves if decision else ():
        if move.action in (OPEN, PLANT) and not move.guess:
            assert chances[move.cells[0]] == (move.action == PLANT)


def test_an_assumed_total_proves_nothing():
    kinds = set()
    for rng in map(random.Random, range(400)):
        true, _ = small_position(rng)
        unknown = replace(true, mines=None)
        position = assuming(true, max(true.mines + rng.choice([0, 0, 0, -1, 1, 7, 99]), 0))
        chances, answer = oracle.chances(unknown), solve(position)
        assert set(answer.safe) == {cell for cell, p in chances.items() if p == 0}
        assert set(answer.mines) == {cell for cell, p in chances.items() if p == 1}
        assert (answer.win, position.state) == (None, unknown.state)
        for (x, y), p in chances.items():
            for ours in (answer.p[y][x], mine_chances(position)[y, x]):
                assert ours == p if p in (0, 1) else 0 < ours < 1
        for name in PLAYERS:
            decision = player_named(name, "normal").decide(position)
            assert_only_proved_moves_are_sure(decision, chances)
        if answer.safe or answer.best is None:
            plain = solve(unknown)
            assert (answer.best, answer.reason) == (plain.best, plain.reason)
            continue
        x, y = answer.best
        assert 1 > answer.confidence == pytest.approx(1 - answer.p[y][x])
        assert "No cell is certain" in answer.reason
        fits = position.mines is not None and oracle.chances(position) is not None
        assert ("is assumed" in answer.reason) == fits
        kinds.add(re.search("these figures|no layout with|nothing is left|$", answer.reason)[0])
    assert len(kinds) == 4


def test_an_assumed_total_guides_a_guess():
    answer = solve(Position(["1...", "...."], 1, mines_assumed=True))
    assert (answer.best[0] >= 2, answer.strategy, answer.safe) == (True, "guess", ())
    assert answer.confidence == pytest.approx(1 - 0.05 * 0.18)
    stated = Position(["1...", "...."], 3)
    assert solve(assuming(stated, 3)).p == solve(stated).p
    assert solve(stated).win


def test_a_game_is_not_won_on_an_assumed_total():
    assert Position(["1.."], 2).state == "won"
    assert Position(["1.."], 2, mines_assumed=True).state == "playing"


class CounterlessTable(SimulatedTable):
    """It shows a total that is only assumed, and may wait for every mine to be flagged."""

    assumed, wants_flags = 10, False

    def observe(self):
        seen = super().observe()
        waiting = self.wants_flags and seen.result is Result.WON and seen.position.count(HIDDEN)
        return Observation(assuming(seen.position, self.assumed), None if waiting else seen.result)


@pytest.mark.parametrize("assumed", [8, 10, 12])
def test_games_are_finished_and_lost_only_on_declared_guesses(assumed):
    table = CounterlessTable.at_level(Level(9, 9, 10), 1)
    table.assumed = assumed
    games = play_games(table, SolverPlayer(), 40)
    assert sum(game.result is Result.WON for game in games) >= 28
    assert all(game.result is Result.WON or game.last_move.move.guess for game in games)


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("layout", [{(2, 0), (3, 0)}, {(2, 0)}], ids=["right", "wrong"])
@pytest.mark.timeout(120)
def test_a_walled_in_cell_is_flagged_and_opened_only_if_the_game_goes_on(name, layout):
    table = CounterlessTable(Position(["0..."], len(layout)), 0, frozenset(layout))
    table.assumed, table.wants_flags = 2, True
    [game] = play_games(table, player_named(name, "normal"))
    assert game.result is Result.WON
    assert game.guesses >= 1


def test_nothing_is_proved_from_a_doubtful_cell_whatever_it_shows_or_hides():
    hidden_truths = set()
    for rng in map(random.Random, range(500)):
        true, mines = small_position(rng)
        doubtful = rng.sample(sorted(true.cells(SIGNS)), rng.randint(1, 3))
        hidden_truths |= {(true[cell] == HIDDEN, cell in mines) for cell in doubtful}
        position = replace(
            with_signs(true, {cell: rng.choice(SIGNS) for cell in doubtful}),
            mines=rng.choice([true.mines, None]),
            mines_assumed=rng.random() < 0.3,
            doubtful=doubtful,
            start=rng.choice([None, *doubtful]),
        )
        # The oracle sees neither the signs of the doubtful cells nor an assumed total.
        blind = with_signs(position.without_assumption(), dict.fromkeys(doubtful, HIDDEN))
        chances, answer = oracle.chances(replace(blind, doubtful=())), solve(position)
        playable = {cell: p for cell, p in chances.items() if cell not in doubtful}
        assert set(answer.safe) == {cell for cell, p in playable.items() if p == 0}
        assert set(answer.mines) == {cell for cell, p in playable.items() if p == 1}
        assert answer.best is None or answer.best in playable
        assert answer.confidence < 1 or playable[answer.best] == 0
        assert position.state == "playing" or (position.state == "won" and chances.keys() == mines)
        for name in PLAYERS:
            decision = player_named(name, "normal", flags=True).decide(position)
            assert_only_proved_moves_are_sure(decision, playable)
            assert not decision or all(move.cells[0] in playable for move in decision.moves)
    assert len(hidden_truths) == 3


def test_a_doubtful_first_cell_is_not_the_first_click():
    assert solve(Position(["..."] * 3, 1, doubtful={(0, 0)}, start=(0, 0))).best != (0, 0)


@pytest.mark.parametrize("total", [{}, {"mines": 10}, {"mines": 10, "mines_assumed": True}])
def test_the_marked_start_is_the_first_click(total):
    position = Position(["." * 9] * 9, start=(4, 7), **total)
    answer = solve(position)
    assert (answer.best, answer.strategy, answer.confidence) == ((4, 7), "first-click", 1)
    assert "The game marks [4, 7]" in answer.reason
    for name in PLAYERS[:2]:
        [move] = player_named(name, "normal").decide(position).moves
        assert (move.action, move.cells, move.guess) == (OPEN, ((4, 7),), False)
    begun = with_signs(position, {(0, 0): "1"})
    assert solve(begun) == solve(replace(begun, start=None))


def test_a_board_file_keeps_its_start():
    table = SimulatedTable(Position(["." * 9] * 9, 10, start=(4, 7)), 0)
    assert SolverPlayer().decide(table.observe().position).moves[0].cells == ((4, 7),)


def test_both_keys_go_through_json():
    for position in (Position(["..."], 1, mines_assumed=True, start=(0, 0)), Position(["..."])):
        assert position_from_json(json.loads(json.dumps(position_to_json(position)))) == position


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"mines_assumed": "false"}, "true or false"),
        ({"mines_assumed": 1}, "true or false"),
        ({"mines_assumed": True, "mines": -1}, "cannot hold"),
        ({"start": [3, 0]}, "off the board"),
        ({"start": [-1, 0]}, "off the board"),
        *(({"start": bad}, "must be a cell") for bad in ([], [1], "a1", [0.5, 0], [True, 0], 0)),
    ],
)
def test_bad_values_are_named(keys, cause):
    with pytest.raises(BadInput, match=cause):
        position_from_json({"rows": ["..."], **keys})


def test_a_refusal_carries_its_tentative_reading(capsys):
    def refuse():
        refusal = NoBoard("it is cut off")
        refusal.tentative = {"rows": ["1."]}
        raise refusal

    Answers(True, False, None).give("a.png", {"file": "a.png"}, refuse)
    expected = {"error": "it is cut off", "tentative": {"rows": ["1."]}, "file": "a.png"}
    assert json.loads(capsys.readouterr().out) == expected
