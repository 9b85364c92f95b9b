import json
import re
from dataclasses import replace

import pytest

from benchmarks.hints import hints_in
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.coach.questions import explain
from gridsight.minesweeper.formats import step_to_json
from gridsight.minesweeper.solver.chains import facts
from harness import oracle
from harness.step_checker import FalseStep, check_steps

PROVING = ("single-cell", "constraints", "probability")


def as_json(steps):
    return json.loads(json.dumps(list(map(step_to_json, steps))))


def test_every_proved_cell_of_random_positions_has_a_chain_that_holds():
    rules = set()
    for seed in range(150):
        position = oracle.random_position(seed, 6, 5, 4 + seed % 5, 10 + seed % 9)[0]
        position = position if seed % 4 else replace(position, mines=None)
        answer = solve(position, "fast")
        for cell in answer.safe + answer.mines:
            steps = explain(position, cell).steps
            check_steps(position.rows, position.mines, as_json(steps), cell)
            rules.update(step.reason.rule for step in steps)
            for step in as_json(steps):
                for digit, x, y in re.findall(r"[Tt]he (\d) at \[(\d+), (\d+)\]", step["reason"]):
                    assert position[int(x), int(y)] == digit
                    assert [int(x), int(y)] in step["numbers"]
    assert len(rules) >= 7


def test_the_hints_of_whole_games_hold_and_nearly_all_hard_ones_are_named():
    patterns = []
    # In the last game, earlier steps settle all that two numbers of a pair share.
    for seed in (*range(5), 1016):
        for position, answer, _ in hints_in(seed):
            assert bool(answer.steps) == (answer.strategy in PROVING)
            if answer.steps:
                check_steps(position.rows, position.mines, as_json(answer.steps), answer.best)
                patterns += [answer.pattern] if answer.strategy != "single-cell" else []
    assert patterns.count(None) < len(patterns) / 5


@pytest.mark.parametrize(
    ("rows", "mines", "pattern"),
    [
        (["11..", "...."], None, "1-1"),
        ([".....", "11211", "00000"], None, "1-2-1"),
        (["....", "1221", "0000"], None, "1-2-2-1"),
        ([".....", "..1..", ".212.", ".101."], None, "hole"),
        (["1...", "...."], 1, "mine counting"),
        (["..", "11"], 1, "50/50"),
    ],
)
def test_patterns_are_named(rows, mines, pattern):
    assert solve(Position(rows, mines)).pattern == pattern


def test_a_mine_that_a_hint_rests_on_is_proved_first():
    rows = ["01....", "02....", "13....", "..2...", "......"]
    first, second = solve(Position(rows, 6)).steps
    assert (first.numbers, first.mines, first.pattern) == (
        ((1, 2), (0, 2)),
        ((2, 1), (2, 2)),
        "1-3",
    )
    assert (second.rests_on, second.safe) == (((2, 1),), ((2, 0),))


def test_a_lost_board_says_whether_its_last_click_could_have_been_avoided():
    assert "[1, 0] could be proved a mine. 1-2-1" in solve(Position([".X.*.", "11211"], 2)).reason
    assert "a guess was needed" in solve(Position(["X.", "11"], 1)).reason
    assert "[2, 0] could be proved safe" in solve(Position(["11..", "X..."], None)).reason


def test_with_no_work_to_spare_the_one_step_still_holds(monkeypatch):
    monkeypatch.setattr(facts, "_MOST_WORK", 30)
    for position in (Position([".....", "11211"], 2), Position(["1...", "...."], 1)):
        answer = solve(position)
        [step] = as_json(answer.steps)
        assert step["uses_total"] == (position.mines == 1)
        assert step["safe"] == [list(answer.best)]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"numbers": [[0, 0]]}, "does not follow"),
        ({"safe": [[3, 0]]}, "does not follow"),
        ({"uses_total": True}, "numbers alone"),
        ({"rests_on": [[3, 0]]}, "no earlier step"),
        ({"numbers": [[0, 0], [1, 0], [4, 0]]}, "does not need"),
    ],
)
def test_the_checker_refuses_a_false_step(change, complaint):
    rows = ["11..1", "....."]
    step = {"numbers": [[0, 0], [1, 0]], "safe": [[2, 0]], "mines": [], "rests_on": []}
    check_steps(rows, 2, [step | {"uses_total": False}], (2, 0))
    with pytest.raises(FalseStep, match=complaint):
        check_steps(rows, 2, [step | {"uses_total": False} | change], (2, 0))
