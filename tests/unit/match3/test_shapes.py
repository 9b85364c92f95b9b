"""Match-3 boards with holes, blockers, locked gems and striped pieces, up to 16 a side."""

import random
from dataclasses import replace
from itertools import product

import pytest

from gridsight.core.series import Series
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import left_by, legal_swaps, solve_greedily
from gridsight.match3.formats import position_from_json, position_to_json
from gridsight.match3.picture import draw
from gridsight.match3.position import BLOCKER, BOMB, COLUMN, HOLE, LOCKED, ROW, WALLS
from gridsight.match3.rules import NAMES, rules_named
from gridsight.match3.simulator import simulator_for
from gridsight.match3.terminal import show_position
from harness.gems import backdrop, random_position
from harness.samples import SHAPED
from harness.twin import Twin


def shaped_position(rng, rules):
    width, height = rng.randint(5, 16), rng.randint(5, 16)
    plain = random_position(rng, rules, width, height, rng.randint(4, 7))
    cells = rng.sample(list(product(range(width), range(height))), width * height // 3)
    position = plain.with_signs({cell: rng.choice(WALLS) for cell in cells[::2]})
    kinds = (ROW, COLUMN, BOMB, LOCKED, LOCKED)
    added = tuple(Special(x, y, rng.choice(kinds)) for x, y in cells[1::2])
    return replace(position, specials=position.specials + added)


@pytest.mark.parametrize("rules", NAMES)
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


@pytest.mark.parametrize("wall", [HOLE, BLOCKER])
def test_walls_make_no_line_and_are_not_hidden(wall):
    position = Position(backdrop(wall * 3, wall + "..", wall + "..", "RRR"))
    assert position.lines() == {(0, 7), (1, 7), (2, 7)}
    assert position.hiding_lines().cells(wall) == position.cells(wall)
    assert solve(Position(backdrop(f"{wall * 2}.{wall}"))).best is None


def test_a_locked_gem_is_matched_but_not_moved():
    rows, swap = backdrop("..R", "RRG"), ((2, 6), (2, 7))
    assert solve(Position(rows, specials=(Special(0, 7, LOCKED),))).best == swap
    for cell in swap:
        assert solve(Position(rows, specials=(Special(*cell, LOCKED),))).best is None


def test_no_gem_is_expected_to_fall_past_an_obstacle():
    position = Position(backdrop("Y..", "#P.", "BOR", "RRG"), specials=(Special(1, 5, LOCKED),))
    after = left_by(position, ((2, 6), (2, 7)))
    columns = ["".join(row[x] for row in after.rows) for x in range(2)]
    assert columns == ["?????#?B", "???????O"]


@pytest.mark.parametrize("level", ["5x5/4", "16x16/7"])
def test_the_smallest_and_largest_boards_are_played(level):
    series = Series("match3", {"level": level}, player="greedy", seed=1)
    assert simulator_for(series).play(0, 1).results[0] >= 150


def test_each_sign_and_special_is_shown():
    shown = show_position(SHAPED).plain
    assert shown.splitlines()[3].split() == ["1", "R=!", "R", "G", "#", "Y"]
    assert shown.endswith("= row   | column   @ bomb   ! locked   - hole   # blocker")
    variants = [SHAPED.with_signs({(2, 3): sign}) for sign in "#-?"]
    variants += [replace(SHAPED, specials=(gem,)) for gem in SHAPED.specials]
    assert len({draw(each, "", None, None).tobytes() for each in variants}) == len(variants)
