"""The layers that choose a guess, against plain twins that list every layout."""

import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from gridsight import BadInput
from gridsight.core.loop import play_games
from gridsight.core.reasons import in_words
from gridsight.core.series import Series
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver import strategies
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL, Effort
from gridsight.minesweeper.solver.explanations.guesses import why_best
from gridsight.minesweeper.solver.explanations.wording import WORDING
from gridsight.minesweeper.solver.kernels import self_play
from gridsight.minesweeper.solver.kernels.guess.outcome_features import NEW_MINES_SHOWN
from gridsight.minesweeper.solver.kernels.state import past_guesses
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE, UNDECIDED, show
from gridsight.minesweeper.solver.kernels.state.workspace import BOOK, workspace_at
from gridsight.minesweeper.solver.valuing.values import Valuer
from harness import oracle


def guess_positions(seeds, most_hidden=11):
    for seed in seeds:
        rng = random.Random(seed)
        width, height = rng.choice([(5, 4), (6, 3), (4, 4), (9, 2)])
        total = rng.randint(2, 6)
        shown = width * height - rng.randint(total + 2, most_hidden)
        position = oracle.random_position(seed, width, height, total, shown)[0]
        if analyse(position, SAFEST_CELL).layer == strategies.GUESS:
            yield position


def test_end_games_are_won_as_often_as_by_trying_everything():
    safest_is_wrong = 0
    for position in guess_positions(range(2000)):
        answer, wins = solve(position), oracle.chances_to_win(position)
        assert answer.strategy == "end-game"
        assert answer.win == pytest.approx(max(wins.values())) == wins[answer.best]
        if answer.confidence < analyse(position, SAFEST_CELL).confidence - 1e-9:
            safest_is_wrong += 1
            assert "the safest cell" in answer.reason
            assert any(why in answer.reason for why in ("only", "walled-in"))
    assert safest_is_wrong >= 3


def test_a_narrow_search_claims_no_more_than_best_play_wins_and_nearly_as_much():
    narrow = replace(EFFORTS["normal"], end_game_layouts=0, fifty_fifty=False)
    full, found, possible = replace(EFFORTS["max"], end_game_layouts=6_000), [], []
    for seed in range(150):
        position = oracle.random_position(seed, 5, 4, 5, 2)[0]
        analysis = analyse(position, narrow)
        if analysis.layer == strategies.END_GAME:
            found.append(analysis.pick.value / analysis.pick.layouts)
            [exact] = Valuer(position, [analysis.best]).search(full)
            possible.append(exact.win.mean)
            assert found[-1] <= possible[-1] + 1e-9
            assert not analysis.pick.win
            assert "a search of the safest lines" in in_words(why_best(analysis), WORDING)
    assert len(found) > 30
    assert sum(found) > 0.95 * sum(possible)


def test_a_fifty_fifty_is_only_named_where_taking_it_at_once_is_best():
    found = 0
    for position in guess_positions(range(4000)):
        analysis = analyse(position, Effort(fifty_fifty=True))
        if analysis.layer == strategies.FIFTY_FIFTY:
            wins, found = oracle.chances_to_win(position), found + 1
            assert wins[analysis.best] == pytest.approx(max(wins.values()))
    assert found > 30


def test_looking_ahead_finds_the_chance_of_each_number():
    effort, checked = Effort(shortlist=8, value_model=True), 0
    for position in guess_positions(range(3000), 13):
        analysis = analyse(position, effort)
        pick = analysis.pick
        if pick.layer == strategies.LOOK_AHEAD and pick.cell != pick.safest:
            # The safest cell is the last to be looked at.
            cell, outlook = analysis.cell(pick.safest), workspace_at(effort).solver.outlook
            around = {c for c in position.neighbours(cell) if analysis.known(c) == UNDECIDED}
            layouts = list(oracle.layouts(position))
            shown = Counter(len(mines & around) for mines in layouts if cell not in mines)
            listed = zip(outlook.features[: outlook.outcomes], outlook.shares, strict=False)
            ours = {features[NEW_MINES_SHOWN]: share for features, share in listed}
            assert ours == pytest.approx({k: n / len(layouts) for k, n in shown.items()}, abs=0.004)
            checked += 1
    assert checked > 10


def test_an_end_game_past_its_budget_falls_back_and_claims_no_result():
    position = Position(["1....", ".....", "....."], 3)
    assert analyse(position, EFFORTS["normal"]).pick.win > 0
    hurried = analyse(position, replace(EFFORTS["normal"], end_game_work=50))
    assert (hurried.strategy, hurried.pick.win) == ("look-ahead", 0)


@pytest.mark.parametrize("level", ["1x2/1", "3x3/8", "2x40/20", "9x9/72", "256x3/90"])
@pytest.mark.parametrize("rule", ["safe", "opening"])
def test_odd_boards_play(level, rule):
    series = Series("minesweeper", {"level": level, "first_click": rule}, seed=1)
    batch = (simulator := simulator_for(series)).play(0, 5)
    assert batch.strategies["first-click"] == 5
    # With one safe cell the first click wins, whatever the rule.
    assert level not in ("1x2/1", "3x3/8") or batch.results == (1,) * 5
    replayed = [play_games(*simulator.replay(number))[0] for number in range(5)]
    assert batch.results == tuple(int(game.result == "won") for game in replayed)
    assert batch.guesses == sum(game.guesses for game in replayed)


@pytest.mark.parametrize("error", [-1, 1], ids=["false safe cell", "false mine"])
def test_self_play_notices_a_false_proof(monkeypatch, error):
    def show_wrongly(board, cell, number):
        show(board, cell, number + error if number > 1 else number)

    monkeypatch.setenv("GRIDSIGHT_KERNELS", "python")
    monkeypatch.setattr(self_play, "show", show_wrongly)
    series = Series("minesweeper", {"level": "6x6/5"}, player="safest-cell", seed=1)
    with pytest.raises(RuntimeError, match="proved a cell wrongly"):
        simulator_for(series).play(0, 10)


def test_a_proved_move_does_not_wait_for_chances_that_nobody_wants():
    tangle, mines = oracle.random_position(0, 60, 60, 1100, 1100)
    answer = solve(tangle, probabilities=False)
    assert answer.best in answer.safe
    assert mines.isdisjoint(answer.safe)
    assert (answer.exact, {chance for row in answer.p for chance in row}) == (False, {None})


def test_sampled_chances_agree_with_exact_ones_within_their_stated_error():
    within = cells = 0
    for seed in range(6):
        position, mines = oracle.random_position(seed, 16, 16, 50, 45 + 5 * seed)
        position = replace(position, mines=None) if seed == 5 else position
        exact, sampled = analyse(position, SAFEST_CELL), analyse(position, Effort(count_budget=12))
        assert (exact.exact, sampled.exact) == (True, False)
        assert 0 < sampled.error < 0.15
        assert set(sampled.covered(SAFE)) <= set(exact.covered(SAFE))
        assert set(sampled.covered(MINED)) <= mines
        undecided = sampled.knowledge == UNDECIDED
        assert 0 < sampled.chances[undecided].min() <= sampled.chances[undecided].max() < 1
        within += (np.abs(sampled.chances - exact.chances)[undecided] <= sampled.error).sum()
        cells += undecided.sum()
    assert within >= 0.99 * cells


def test_a_frontier_too_tangled_to_count_is_sampled_and_a_simple_part_still_proved():
    tangle, mines = oracle.random_position(0, 60, 60, 1100, 1100)
    answer = solve(tangle)
    assert (answer.exact, 0 < answer.margin < 1) == (False, True)
    assert answer.safe
    assert not mines & set(answer.safe)
    assert sum(p or 0 for row in answer.p for p in row) == pytest.approx(1100, rel=0.01)


def test_remembered_guesses_change_no_game_and_are_forgotten_with_the_effort():
    def moves(effort):
        batch = simulator_for(Series("minesweeper", {"level": "9x9/14"}, effort, seed=1)).play(
            0, 150
        )
        return batch.results, batch.strategies

    moves("fast")
    first, again = moves("normal"), moves("normal")
    assert first == again
    past = workspace_at(EFFORTS["normal"]).solver.past
    past.entries[:, past_guesses.LAYER] = strategies.BOOK
    assert moves("normal")[1]["book"] > 0 == first[1].get("book", 0)
    moves("fast")
    assert moves("normal") == first


def test_the_book_is_followed():
    for entry in map(json.loads, BOOK.read_text().splitlines()):
        width, height, total = entry["level"]
        rows = [["."] * width for _ in range(height)]
        for x, y, number in entry["numbers"]:
            rows[y][x] = str(number)
        position = Position(list(map("".join, rows)), total, entry["first_click"])
        analysis = analyse(position, replace(EFFORTS["fast"], book=True))
        assert list(analysis.best) == entry["best"]
        assert analysis.strategy == ("book" if entry["numbers"] else "first-click")


def test_an_unknown_effort_is_bad_input():
    with pytest.raises(BadInput, match="fast, normal, max"):
        solve(Position(["."]), "hard")


def test_known_end_games(shared_data):
    for case in map(json.loads, (shared_data / "endgames.jsonl").read_text().splitlines()):
        answer = solve(Position(case["rows"], case["mines"]))
        assert list(answer.best) in case["best"]
        assert answer.win == pytest.approx(case["win"])
