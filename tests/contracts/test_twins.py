"""Each compiled path does what its plain twin does."""

import random
from dataclasses import replace
from itertools import product

import pytest

from gridsight.core.events import GameEnded
from gridsight.core.loop import Loop
from gridsight.core.series import Series
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import left_by, legal_swaps, solve_greedily
from gridsight.match3.formats import position_from_json, position_to_json
from gridsight.match3.position import BOMB, COLUMN, LOCKED, ROW, WALLS
from gridsight.match3.rules import NAMES, SWEETS, rules_named
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.efforts import EFFORTS
from harness.gems import played, random_position
from harness.twin import Dice, Twin

GEM_RULES = [name for name in NAMES if name != SWEETS]
"""`sweets` has a twin of its own, in tests/unit/match3/test_sweets.py."""


@pytest.mark.parametrize("name", GEM_RULES)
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


def shaped_position(rng, rules):
    width, height = rng.randint(5, 16), rng.randint(5, 16)
    plain = random_position(rng, rules, width, height, rng.randint(4, 7))
    cells = rng.sample(list(product(range(width), range(height))), width * height // 3)
    position = plain.with_signs({cell: rng.choice(WALLS) for cell in cells[::2]})
    kinds = (ROW, COLUMN, BOMB, LOCKED, LOCKED)
    added = tuple(Special(x, y, rng.choice(kinds)) for x, y in cells[1::2])
    return replace(position, specials=position.specials + added)


@pytest.mark.parametrize("rules", GEM_RULES)
def test_obstacles_are_never_swapped_and_striped_pieces_are_plain_gems(rules):
    rng, barred = random.Random(rules), 0
    for _ in range(30):
        position = shaped_position(rng, rules)
        walls = position.cells(WALLS)
        locks = {gem[:2] for gem in position.specials if gem.kind == LOCKED}
        # To the twin, a wall is a gem that matches nothing.
        open_board = Position(position.with_signs(dict.fromkeys(walls, "?")).rows, rules)
        free = set(Twin(open_board, rules_named(rules)).legal_swaps())
        legal = {swap for swap in free if not set(swap) & (walls | locks)}
        barred += len(free - legal)
        assert set(legal_swaps(position)) == legal
        assert {swap for swap in free if position.struck_by(swap)} == legal
        for answer in (solve(position, "fast"), solve_greedily(position)):
            assert answer.best in (legal or {None})
        for swap in rng.sample(sorted(legal), min(len(legal), 4)):
            after = left_by(position, swap)
            assert not position.struck_by(swap) & walls
            assert all(after.cells(sign) == position.cells(sign) for sign in WALLS)
        kept = tuple(gem for gem in position.specials if gem.kind not in (ROW, COLUMN, BOMB))
        assert solve(replace(position, specials=kept), "fast") == solve(position, "fast")
        assert position_from_json(position_to_json(position)).specials == position.specials
    assert barred > 30


@pytest.mark.parametrize("effort", EFFORTS)
def test_a_game_inside_compiled_code_is_the_game_played_move_by_move(effort):
    simulator = simulator_for(Series("minesweeper", {"level": "16x16/50"}, effort=effort, seed=3))
    batch, events = simulator.play(0, 40), []
    for number in range(40):
        Loop(*simulator.replay(number), [events.append]).run()
    games = [event for event in events if isinstance(event, GameEnded)]
    assert tuple(int(game.result == "won") for game in games) == batch.results
    assert sum(game.guesses for game in games) == batch.guesses
    assert 5 < sum(batch.results) < 35
