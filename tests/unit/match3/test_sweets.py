"""The `sweets` rules: the kernel against its twin, known answers, and whole games."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from gridsight import BadInput
from gridsight.core.series import Series
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import legal_swaps, solve_greedily
from gridsight.match3.formats import position_from_json, position_to_json
from gridsight.match3.levels import SHAPED_LEVELS, parse_level
from gridsight.match3.position import CUBE, LOCKED, SWEET_PIECES, UNKNOWN, WALLS
from gridsight.match3.rules import SWEETS, rules_named
from gridsight.match3.sight.reader import likely_rules
from gridsight.match3.simulator import simulator_for
from harness.gems import backdrop, played, random_position
from harness.twin import Dice, SweetsTwin

RULES = rules_named(SWEETS)
PIECES = (*SWEET_PIECES, CUBE)


def shaped_position(rng, width, height):
    plain = random_position(rng, SWEETS, width, height, rng.randint(5, 7))
    cells = list(product(range(width), range(height)))
    signs = {cell: rng.choice("--##H?") for cell in rng.sample(cells, len(cells) // 5)}
    gems = [cell for cell in cells if cell not in signs]
    specials = [Special(*cell, rng.choice(SWEET_PIECES)) for cell in gems if rng.random() < 0.1]
    lockable = gems + [cell for cell, sign in signs.items() if sign == CUBE]
    specials += [Special(*cell, LOCKED) for cell in lockable if rng.random() < 0.08]
    return replace(plain.with_signs(signs), specials=tuple(specials))


def with_pair(position, swap, pieces):
    """Puts two special pieces there, of kinds that are new to the board and so make no line."""
    placed = list(zip(swap, pieces, "KM", strict=True))
    position = position.with_signs({cell: CUBE if p == CUBE else k for cell, p, k in placed})
    added = tuple(Special(*cell, piece) for cell, piece, _ in placed if piece != CUBE)
    return replace(position, specials=position.specials + added)


def assert_agreement(position, swap, seed):
    twin = SweetsTwin(position, RULES, seed and Dice(seed))
    after, outcome = played(position, swap, seed)
    assert tuple(outcome) == twin.play(swap), (position, swap, seed)
    assert after.rows == twin.rows
    marks = {(*cell, mark) for cell, (_, mark) in twin.board.items() if mark}
    assert {gem[:3] for gem in after.specials} == marks | {(*cell, LOCKED) for cell in twin.locks}


@pytest.mark.parametrize("size", [(5, 5), (8, 8), (9, 9), (12, 7), (16, 16), (5, 13)])
def test_the_kernel_agrees_with_its_twin_on_shaped_boards_with_every_pair(size):
    rng, pairs = random.Random(str(size)), Counter()
    for pieces in product(PIECES, repeat=2):
        position = shaped_position(rng, *size)
        for across, down in ((1, 0), (0, 1)):
            x, y = rng.randrange(size[0] - 1), rng.randrange(size[1] - 1)
            swap = (x, y), (x + across, y + down)
            paired = with_pair(position, swap, pieces)
            own = {cell: position[cell] for cell in swap if position[cell] in position.kinds}
            own = {cell: sign for cell, sign in own.items() if paired[cell] != CUBE}
            paired = replace(paired.with_signs(own), specials=paired.specials)
            assert swap in legal_swaps(paired)
            assert_agreement(paired, swap, rng.choice([None, rng.getrandbits(60)]))
            pairs[paired.pair_in(swap)] += 1
        swaps = legal_swaps(position)
        assert sorted(swaps) == sorted(SweetsTwin(position, RULES).legal_swaps())
        assert all(map(position.struck_by, swaps))
        for swap in rng.sample(swaps, min(len(swaps), 6)):
            assert_agreement(position, swap, rng.choice([None, rng.getrandbits(60)]))
    assert len(pairs) == 10


@pytest.mark.parametrize(
    ("patch", "swap", "points", "left"),
    [
        (("..R..", "RRG.."), ((2, 6), (2, 7)), 60, []),
        (("..R..", "RRGR."), ((2, 6), (2, 7)), 120, [(2, 7, "column")]),
        (("R.", "R.", "GR", "R."), ((0, 6), (1, 6)), 120, [(0, 7, "row")]),
        (("..R..", "..R..", "RRGR."), ((2, 7), (3, 7)), 200, [(2, 7, "bomb")]),
        (("..R..", "RRGRR"), ((2, 6), (2, 7)), 200, [(2, 7, CUBE)]),
    ],
)
def test_each_shape_of_line_makes_its_piece(patch, swap, points, left):
    after, outcome = played(Position(backdrop(*patch), SWEETS), swap)
    made = [gem[:3] for gem in after.specials] + [(*cell, CUBE) for cell in after.cells(CUBE)]
    assert (outcome.points, made) == (points, left)


@pytest.mark.parametrize(
    ("pieces", "cleared", "words"),
    [
        (("row", "row"), 15, "two row pieces"),
        (("row", "bomb"), 39, "a bomb with a row piece"),
        (("bomb", "bomb"), 25, "two bombs"),
        ((CUBE, CUBE), 64, "two colour pieces"),
    ],
)
def test_a_pair_is_swapped_without_a_line(pieces, cleared, words):
    swap = (3, 4), (4, 4)
    rows = tuple("".join("RGBYP"[(x + 2 * y) % 5] for x in range(8)) for y in range(8))
    position = with_pair(Position(rows, SWEETS), swap, pieces)
    answer = solve_greedily(position)
    assert (answer.best, len(position.struck_by(swap))) == (swap, cleared)
    assert answer.clears >= cleared
    assert answer.reason.startswith(f"Sets off {words}, and clears {answer.clears}")


def test_a_line_breaks_its_own_lock_and_the_blocker_beside_it_and_gems_fall_past_holes():
    rows = backdrop("...Y", ".P.-", ".-R-", "RRG#")
    position = Position(rows, SWEETS, (Special(0, 7, LOCKED),))
    after, outcome = played(position, ((2, 6), (2, 7)))
    assert (after.rows[7][:4], after.specials, outcome.points) == ("RPGY", (), 260)
    assert after.cells("-") == position.cells("-")
    assert solve_greedily(position).reason == "Lines up 3 red; breaks 2 blockers or locks."


def test_the_last_move_is_the_one_that_pays_most():
    rng, differed = random.Random(5), 0
    for _ in range(20):
        position = replace(shaped_position(rng, 8, 8), moves_left=1)
        points = {swap: played(position, swap)[1].points for swap in legal_swaps(position)}
        assert points[solve(position, "fast").best] == max(points.values())
        unhurried = solve(replace(position, moves_left=None), "fast").best
        differed += points[unhurried] < max(points.values())
    assert differed


@pytest.mark.parametrize("name", SHAPED_LEVELS)
def test_a_level_keeps_its_shape_and_ends_after_its_moves(name):
    simulator = simulator_for(Series("match3", {"level": name}, player="greedy", seed=1))
    table, player = simulator.replay(0)
    layout = "".join(parse_level(name).layout)
    for _ in range(2):
        start = table.observe().position
        assert [s in WALLS and s for s in "".join(start.rows)] == [s in WALLS and s for s in layout]
        assert len(start.locked()) == layout.count("!")
        for left in range(RULES.moves, 0, -1):
            seen = table.observe()
            position = seen.position
            assert (seen.result, position.moves_left, position.rules) == (None, left, SWEETS)
            assert (position.cells("-"), position.cells(UNKNOWN)) == (start.cells("-"), set())
            table.perform(player.decide(position).moves[0])
        assert table.observe().result == "finished"
        assert position.cells("#") < start.cells("#")
        table.restart()


def test_the_search_outscores_greedy_on_a_shaped_level():
    def total(player):
        series = Series("match3", {"level": "quarry"}, player=player, seed=7)
        return sum(simulator_for(series).play(0, 10).results)

    assert total("fast") > 1.3 * total("greedy")


@pytest.mark.parametrize(
    ("patch", "kind", "name"),
    [
        ("R", None, "plain"),
        ("-", None, SWEETS),
        ("#H", None, SWEETS),
        ("RH", "row", SWEETS),
        ("R", LOCKED, SWEETS),
        ("R#", "flame", "blitz"),
        ("RH", None, "blitz"),
    ],
)
def test_the_rules_are_chosen_by_what_is_on_the_board(patch, kind, name):
    position = Position(backdrop(patch), specials=(Special(0, 7, kind),) if kind else ())
    assert likely_rules("Tab", position).name == name


def test_moves_left_and_a_shaped_level_are_checked():
    position = Position(backdrop(), SWEETS, moves_left=3)
    assert position_from_json(position_to_json(position)) == position
    with pytest.raises(BadInput, match="moves_left must be 1 to"):
        position_from_json({"rows": ["RGB"], "moves_left": 0})
    with pytest.raises(BadInput, match="played by the sweets rules"):
        simulator_for(Series("match3", {"level": "vault", "rules": "blitz"}))
