import pytest

from gridsight import BadInput
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.coach.questions import consider, explain
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import COVERED
from gridsight.minesweeper.solver.valuing.values import Valuer
from harness import oracle


def considered(position, *cells, effort="fast"):
    return consider(position, cells, Options(effort=effort)).to_json()["considered"]


def opened(position, cells, mines):
    rows = [list(row) for row in position.rows]
    for x, y in cells:
        rows[y][x] = str(len(mines.intersection(position.neighbours((x, y)))))
    return Position(list(map("".join, rows)), position.mines)


def test_an_end_game_is_valued_as_listing_every_layout_values_it():
    with_safe_cells = 0
    for seed in range(40):
        position, mines = oracle.random_position(seed, 4, 3, 3 + seed % 3, 3)
        while seed % 2 and (safe := solve(position, "fast").safe):
            position = opened(position, safe, mines)
        if position.state != "playing":
            continue
        expected, chances = oracle.chances_to_win(position), oracle.chances(position)
        values = considered(position, *position.cells(COVERED))
        assert values[0]["cell"] == solve(position, "fast").best
        assert {each["cell"]: each["win"] for each in values} == pytest.approx(expected)
        assert {each["cell"]: each["p"] for each in values} == pytest.approx(chances)
        assert {each["interval"] for each in values} == {None}
        with_safe_cells += 0 in chances.values()
    assert 5 < with_safe_cells < 30


def test_rollouts_agree_with_the_exact_values():
    inside = total = 0
    for seed in range(25):
        position = oracle.random_position(seed, 4, 4, 4, 6)[0]
        expected = oracle.chances_to_win(position)
        for value in Valuer(position, list(expected)).play_on(200):
            low, high = value.win.interval() or (0, 0)
            inside += low - 0.01 <= expected[value.cell] <= high + 0.01
            total += 1
    assert inside / total > 0.9


def test_an_early_guess_is_valued_with_an_interval_and_the_same_each_time():
    position = Position(["1" + "." * 15, *["." * 16] * 15], 40)
    best, beside = values = considered(position, (1, 1))
    assert (best["verdict"], beside["verdict"], beside["p"]) == (
        "best",
        "worse",
        pytest.approx(1 / 3),
    )
    assert beside["interval"][0] < beside["win"] < beside["interval"][1] < best["interval"][0]
    assert values == considered(position, (1, 1))


def test_a_first_click_is_safe_and_a_corner_beats_the_middle():
    corner, middle = considered(Position(["." * 9] * 9, 18), (4, 4), effort="normal")
    assert (corner["cell"], middle["p"], middle["verdict"]) == ((0, 0), 0, "worse")


@pytest.mark.parametrize(
    ("position", "cell", "cause"),
    [
        (Position(["1..", "..."], 2), (3, 0), "off the board"),
        (Position(["1..", "..."], 2), (0, 0), "already open"),
        (Position(["1..", "..."]), (1, 0), "mine total"),
        (Position(["1..", "..."], 2, doubtful={(2, 1)}), (1, 0), "in doubt"),
        (Position(["1."], 1), (1, 0), "no move"),
        (Position(["1" + "." * 199, *["." * 200] * 99], 2000), (5, 5), "limited to"),
    ],
)
def test_a_move_that_cannot_be_valued_is_refused(position, cell, cause):
    with pytest.raises(BadInput, match=cause):
        considered(position, cell)


def test_why_answers_for_any_cell():
    position = Position(["1.1..."], 2)
    verdicts = [explain(position, (x, 0)).to_json()["why"] for x in range(5)]
    assert [each["verdict"] for each in verdicts] == ["open", "mine", "open", "safe", "undecided"]
    assert (verdicts[4]["p"], len(verdicts[3]["steps"])) == (0.5, 2)
