"""Match-3 boards with holes, blockers, locked gems and striped pieces, up to 16 a side."""

from dataclasses import replace

import pytest

from gridsight.core.series import Series
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import left_by
from gridsight.match3.picture import draw
from gridsight.match3.position import BLOCKER, HOLE, LOCKED
from gridsight.match3.simulator import simulator_for
from gridsight.match3.terminal import show_position
from harness.gems import backdrop
from harness.samples import SHAPED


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
