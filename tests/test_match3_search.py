"""The match-3 kernels against their twin, the rules, and the search."""

import json
import random

import numpy as np
import pytest

from gridsight import BadInput
from gridsight.core.compiled.structs import Struct
from gridsight.core.series import Series
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import legal_swaps, solve_greedily
from gridsight.match3.players import player_named
from gridsight.match3.rules import NAMES, rules_for, rules_named
from gridsight.match3.rules.speed import SpeedMeter
from gridsight.match3.search import state
from gridsight.match3.search.boards import place_of, position_in, put
from gridsight.match3.search.efforts import EFFORTS
from gridsight.match3.search.engine import new_engine, side_of
from gridsight.match3.search.entries import make_swap
from gridsight.match3.simulator import simulator_for
from tests.support.gems import backdrop, random_position
from tests.support.twin import Dice, Twin


def played(position, swap, dice=None, blazing=False):
    engine = new_engine(rules_named(position.rules), EFFORTS["fast"])
    put(engine, position)
    engine.dice.state, engine.blazing, engine.kinds = dice or 0, blazing, len(position.kinds)
    outcome = make_swap(engine, side_of(engine), *place_of(swap), dice is not None)
    return position_in(engine, position.rules, position.kinds), outcome


@pytest.mark.parametrize("name", NAMES)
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


@pytest.mark.parametrize(
    ("patch", "points", "left"),
    [
        (("..R..", "RRG.."), 250, None),
        (("..R..", "RRGR."), 500, "flame"),
        (("..R..", "RRGRR"), 2500, "H"),
    ],
)
def test_blitz_pays_what_its_sources_say(patch, points, left):
    after, outcome = played(Position(backdrop(*patch), "blitz"), ((2, 6), (2, 7)))
    assert outcome.points == points
    assert (after[2, 7] == "H", [gem[:3] for gem in after.specials]) == (
        left == "H",
        [(2, 7, "flame")] * (left == "flame"),
    )


def test_an_l_makes_a_star_and_a_multiplier_pays_its_value():
    rows = backdrop("..R..", "..R..", "RRGR.")
    position = Position(rows, "blitz", (Special(0, 7, "multiplier"),), multiplier=2)
    after, outcome = played(position, ((2, 7), (3, 7)))
    assert (outcome.points, outcome.multiplier) == (2 * 750 + 3000, 3)
    assert after.specials == (Special(2, 7, "star"),)


@pytest.mark.parametrize(("name", "points"), [("plain", 4), ("gweled", 20), ("kdiamond", 1)])
def test_a_line_of_four_under_other_rules(name, points):
    assert played(Position(backdrop("..R..", "RRGR."), name), ((2, 6), (2, 7)))[1].points == points


@pytest.mark.parametrize("name", NAMES)
def test_the_search_gives_a_legal_swap_and_the_same_one_again(name):
    rng = random.Random(name)
    for side in (6, 8, 8, 12):
        position = random_position(rng, name, side, side, 6, unknown=2)
        answer = solve(position)
        assert answer.best in Twin(position, rules_named(name)).legal_swaps()
        assert answer.clears == Twin(position, rules_named(name)).play(answer.best)[1]
        assert solve(position) == answer


def test_no_swap_is_offered_on_a_dead_board_or_among_gems_about_to_fall():
    assert solve(Position(backdrop())).best is None
    falling = Position(backdrop("..R", "RRG", "...", "BBB"))
    assert solve(falling).best is None
    assert solve(falling.with_signs({(0, 7): "Y"})).best == ((2, 4), (2, 5))


def test_greedy_takes_a_multiplier_then_most_gems_then_the_lowest():
    rows = backdrop("..R", "RRGR", "...", "..B", "BBG", "...", "YYGY")
    assert solve_greedily(Position(rows)).best == ((2, 1), (2, 2))
    assert solve_greedily(Position(rows).hiding({(3, 2)})).best == ((2, 7), (3, 7))
    with_multiplier = Position(rows, "blitz", (Special(0, 5, "multiplier", 2),))
    assert solve_greedily(with_multiplier).best == ((2, 4), (2, 5))


@pytest.mark.parametrize("name", NAMES)
def test_the_search_outscores_greedy(name):
    def total(player):
        series = Series("match3", {"rules": name}, player=player, seed=7)
        return sum(simulator_for(series).play(0, 6).results)

    assert total("fast") > 1.2 * total("greedy")


def test_a_seeded_game_does_not_depend_on_its_batch():
    simulator = simulator_for(
        Series("match3", {"level": "7x9/6", "rules": "blitz"}, player="greedy", seed=3)
    )
    assert simulator.play(0, 3).results[1:] == simulator.play(1, 2).results


@pytest.mark.parametrize(
    ("title", "specials", "name"),
    [
        ("KDiamond", True, "kdiamond"),
        ("Gweled", False, "gweled"),
        ("Tab", True, "blitz"),
        ("Tab", False, "plain"),
    ],
)
def test_rules_are_chosen_by_the_title_and_then_by_the_gems(title, specials, name):
    assert rules_for(title, specials).name == name


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": ["RGB", "RG"]}, "row 1 has 2"),
        ({"rows": ["R7B"]}, "'7' at [1, 0]"),
        ({"rows": ["RG" * 9]}, "limit of 16"),
        ({"rows": []}, "empty"),
        ({"rows": ["RGB"], "rules": "candy"}, "no rules are called 'candy'"),
        ({"rows": ["RGB"], "specials": [{"x": 5, "y": 0, "kind": "star"}]}, "off the board"),
        ({"rows": ["RGB"], "specials": [{"x": 1}]}, '"specials" must be'),
        ({"rows": ["RGB"], "multiplier": 9}, "multiplier is 9"),
        ({"rows": ["RGB"], "width": 4}, '"width" is 4'),
    ],
)
def test_a_bad_position_names_its_cause(fields, cause):
    from gridsight.match3.formats import position_from_json

    with pytest.raises(BadInput) as refusal:
        position_from_json(fields)
    assert cause in str(refusal.value)


def test_the_engine_answers_both_games_and_a_typed_grid_as_its_json(cli, tmp_path):
    rows = backdrop("..R..", "RRGR.")
    lines = [{"game": "match3", "id": 1, "rows": rows}, {"rows": ["1.", "11"], "mines": 1}]
    run = cli("solve", "-", "--json", stdin="".join(json.dumps(line) + "\n" for line in lines))
    assert (run.json[0]["best"], run.json[1]["mines"]) == ([[2, 6], [2, 7]], [[1, 0]])
    typed = "\r\n".join(", ".join(row.lower()) for row in rows)
    (tmp_path / "grid.txt").write_text(f"\r\n{typed}\r\n", encoding="utf-16")
    shown = cli("solve", "grid.txt", "--game", "match3", "--picture", "out.png")
    assert run.json[0]["reason"] in shown.out
    assert cli("read", "out.png").status == 3


def test_bench_and_history_take_scores(cli):
    common = ("--games", 12, "--rules", "kdiamond", "--json")
    [ours] = cli("bench", "match3", "--effort", "fast", "--jobs", 1, *common).json
    [greedy] = cli("bench", "match3", "--player", "greedy", "--jobs", 2, *common).json
    assert ours["wins"] is None
    assert (
        greedy["interval"][0] < greedy["mean_score"] < greedy["interval"][1] < ours["interval"][0]
    )
    scores = [row["score"] for row in cli("history", "export", 2, "--json").json]
    assert sum(scores) / 12 == greedy["mean_score"]
    assert cli("history", "replay", 2, 5, "--json").json[0]["score"] == scores[4]
    [paired] = cli("history", "compare", 1, 2, "--json").json
    assert paired["difference"] == pytest.approx(ours["mean_score"] - greedy["mean_score"])
    cli("bench", "minesweeper", "--games", 5, "--level", "beginner")
    header, *rows = cli("history", "export").out.splitlines()
    assert len(rows) == 3
    assert "mean_score" in header
    assert "mean score" in cli("history").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "match3", "--flags"), "--flags is not for match-3"),
        (("play", "match3", "--until-win"), "never won"),
        (("play", "match3", "--level", "expert"), "no match-3 level"),
        (("play", "minesweeper", "--rules", "blitz"), "--rules is not for Minesweeper"),
        (("bench", "match3", "--level", "17x8"), "5 to 16"),
        (("bench", "match3", "--player", "safest-cell"), "no player is called"),
    ],
)
def test_options_that_mean_nothing_are_refused(cli, arguments, cause):
    run = cli(*arguments)
    assert run.status == 2
    assert cause in run.err


def test_no_struct_has_a_field_that_numpy_would_hide_from_python():
    structs = [each for each in Struct.__subclasses__() if each.__module__ == state.__name__]
    fields = {name for struct in structs for name in struct.layout.names}
    assert "kinds" in fields
    assert not fields & set(dir(np.record))


def test_a_users_player_is_not_shown_gems_that_are_about_to_clear():
    position = Position(backdrop("BBB.....", "......R.", "....RRG."))
    decision = player_named("tests.support.gems:Reckless", "fast").decide(position)
    assert decision.moves[0].cells in legal_swaps(position)


def test_quick_swaps_raise_the_bonus_then_blaze_and_a_pause_ends_both():
    blitz = rules_named("blitz")
    meter, steps = SpeedMeter(blitz), len(blitz.speed_points)
    assert [meter.swap(now) for now in range(steps)] == list(blitz.speed_points)
    for now in range(steps, steps + blitz.blazing_moves):
        assert not meter.blazing(now)
        assert meter.swap(now) == blitz.speed_points[-1]
    assert meter.blazing(now + 4.9)
    assert not meter.blazing(now + 5.1)
    assert meter.swap(now + 5.1) == blitz.speed_points[0]
