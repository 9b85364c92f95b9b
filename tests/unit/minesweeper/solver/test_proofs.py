import gzip
import json
import random
import re
from dataclasses import replace

import pytest

from gridsight.core.reasons import in_words
from gridsight.minesweeper import ImpossiblePosition, Position, solve
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.explanations.proofs import why_proved
from gridsight.minesweeper.solver.explanations.wording import WORDING, percent
from gridsight.minesweeper.solver.kernels.state import board as codes
from gridsight.minesweeper.solver.strategies import COUNTING, GROUPS, SINGLE_CELL
from harness import oracle


def small_position(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(5, 4), (6, 3), (4, 4), (9, 2), (12, 1)])
    total = rng.randint(1, 6)
    shown = width * height - rng.randint(total + 1, 11)
    return oracle.random_position(seed, width, height, total, shown)[0]


def assert_matches_oracle(position):
    expected = oracle.chances(position)
    if expected is None:
        with pytest.raises(ImpossiblePosition) as raised:
            solve(position)
        assert position.holds(raised.value.cell)
        return False
    answer = solve(position)
    playable = {cell: p for cell, p in expected.items() if cell not in position.doubtful}
    assert answer.exact
    assert {(x, y): answer.p[y][x] for x, y in expected} == pytest.approx(expected, abs=1e-12)
    assert set(answer.safe) == {cell for cell, p in playable.items() if p == 0}
    assert set(answer.mines) == {cell for cell, p in playable.items() if p == 1}
    if answer.best and answer.strategy != "first-click":
        assert answer.confidence == pytest.approx(1 - playable[answer.best])
        assert analyse(position, SAFEST_CELL).confidence == pytest.approx(
            1 - min(playable.values())
        )
    return True


@pytest.mark.parametrize("total_known", [True, False])
def test_chances_and_proofs_match_listing_every_layout(total_known):
    for position in map(small_position, range(250)):
        assert assert_matches_oracle(position if total_known else replace(position, mines=None))


def test_a_spoiled_position_is_refused_exactly_when_no_layout_fits():
    outcomes = set()
    for seed in range(400):
        position, rng = small_position(seed), random.Random(seed)
        rows = [list(row) for row in position.rows]
        rows[rng.randrange(position.height)][rng.randrange(position.width)] = rng.choice("0123.")
        mines = rng.choice([position.mines, position.mines + rng.choice([-1, 1, 4]), None])
        outcomes.add(assert_matches_oracle(Position(["".join(row) for row in rows], mines)))
    assert outcomes == {True, False}


def test_nothing_is_proved_from_a_doubtful_cell():
    for seed in range(100):
        position = small_position(seed)
        doubted = random.Random(seed).choice(list(position.cells("012345678.")))
        assert assert_matches_oracle(replace(position, doubtful={doubted}))
    assert solve(Position(["0.", ".."], None, doubtful={(0, 0)})).safe == ()


@pytest.mark.parametrize(
    ("rows", "mines", "strategy", "best", "reason"),
    [
        (
            ["1.1."],
            None,
            "single-cell",
            (3, 0),
            "The 1 at [2, 0] has its mine at [1, 0], so [3, 0]",
        ),
        (["0.", ".."], None, "single-cell", (1, 0), "The 0 at [0, 0] touches no mine"),
        (["1..", "..."], None, "guess", None, "the total is unknown"),
        (["11..", "...."], 2, "constraints", (2, 0), "that is all the 1 at [1, 0] still needs"),
        (["1...", "...."], 1, "constraints", (2, 0), "1 must lie beside the 1 at [0, 0]"),
        (["...", "..."], 2, "first-click", (0, 0), "a corner"),
    ],
)
def test_the_first_layer_that_answers_decides_and_says_why(rows, mines, strategy, best, reason):
    answer = solve(Position(rows, mines))
    assert answer.strategy == strategy
    assert best in (None, answer.best)
    assert reason in answer.reason


def test_one_two_one():
    position = Position([".....", "11211", "00000"], None)
    answer = solve(position)
    assert (answer.strategy, set(answer.mines)) == ("constraints", {(1, 0), (3, 0)})
    assert set(answer.safe) == {(0, 0), (2, 0), (4, 0)}


def test_every_reason_quotes_numbers_that_are_on_the_board():
    layers = set()
    for seed in range(60):
        position, mines = oracle.random_position(seed, 9, 9, 14, 30 + seed // 2)
        analysis = analyse(position)
        for cell in analysis.covered(codes.SAFE) + analysis.covered(codes.MINED):
            reason = in_words([why_proved(analysis, cell)], WORDING)
            assert reason.endswith(f"{list(cell)} is {'a mine' if cell in mines else 'safe'}.")
            for number, x, y in re.findall(r"[Tt]he (\d) at \[(\d+), (\d+)\]", reason):
                assert position[int(x), int(y)] == number
            layers.add(analysis.proof(cell).layer)
    assert layers == {SINGLE_CELL, GROUPS, COUNTING}


def test_a_flag_counts_as_hidden():
    assert solve(Position(["1.1F"], 1)).safe == ((3, 0),)


def test_a_tie_goes_to_the_cell_with_fewest_hidden_neighbours():
    answer = analyse(Position(["1" + "." * 8, *["." * 9] * 8], 10), SAFEST_CELL)
    assert (answer.strategy, answer.best) == ("guess", (8, 0))
    assert answer.confidence == pytest.approx(1 - 9 / 77)


def test_a_first_click_that_opens_an_area_starts_further_in():
    assert solve(Position(["." * 30] * 20, 99, "opening")).best == (3, 3)
    assert solve(Position(["." * 9] * 9, 12, "opening")).best == (2, 2)


def test_a_frontier_with_more_layouts_than_could_be_listed_is_counted_exactly():
    numbers = "".join("2" if x % 2 else "." for x in range(255))
    answer = solve(Position(["." * 255, numbers, "." * 255, *["." * 255] * 5], 400))
    assert answer.exact
    assert sum(p for row in answer.p for p in row if p is not None) == pytest.approx(400)
    assert sum(answer.p[y][x] or 0 for x in (100, 101, 102) for y in (0, 1, 2)) == pytest.approx(2)


def test_proofs_on_a_large_board_are_true():
    position, mines = oracle.random_position(1, 120, 120, 2400, 10_500)
    answer = solve(position)
    assert answer.exact
    assert set(answer.mines) <= mines
    assert len(answer.safe) > 500
    assert not set(answer.safe) & mines


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        (["..", ".4"], None, "the 4 at [1, 1]"),
        (["1.0"], 1, "at ["),
        (["1..1"], 1, "cannot be met with 1 mine"),
        (["1.", ".."], 2, "leave no room for 2 mines"),
    ],
)
def test_a_conflict_names_a_cell_and_its_cause(rows, mines, cause):
    with pytest.raises(ImpossiblePosition, match=re.escape(cause)):
        solve(Position(rows, mines))


def test_a_finished_game_has_no_move():
    assert solve(Position(["1X", ".."], 1)).best is None
    assert solve(Position(["1.", "11"], 1)).best is None


def test_a_doubt_is_never_rounded_away():
    shown = [percent(chance) for chance in (0, 1e-5, 0.125, 0.99999, 1)]
    assert shown == ["0%", "under 0.1%", "12.5%", "over 99.9%", "100%"]


def test_known_probabilities(shared_data):
    with gzip.open(shared_data / "positions.jsonl.gz", "rt") as lines:
        for case in map(json.loads, lines):
            answer = solve(Position(case["rows"], case["mines"]))
            for ours, known in zip(answer.p, case["p"], strict=True):
                assert list(ours) == pytest.approx(known, abs=1e-8)
