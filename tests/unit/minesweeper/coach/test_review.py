import json
import random

import ms_toollib
import pytest

from benchmarks.reviews import faults_found
from gridsight import BadInput
from gridsight.core.files import File
from gridsight.core.options import Command
from gridsight.minesweeper.coach.bbbv import bbbv_parts
from gridsight.minesweeper.coach.record import solution_of
from gridsight.minesweeper.formats import parse_any
from gridsight.service.options import OptionsByGame
from gridsight.service.reviewing import patterns_missed, review_item
from harness import oracle
from harness.planted import KINDS, PlantedGame


def review(item, in_full=False):
    return review_item(item, OptionsByGame(Command.REVIEW, {}), in_full)


def record(*moves, layout=((1, 0), (3, 0)), width=5, height=3):
    return {
        "width": width,
        "height": height,
        "layout": list(map(list, layout)),
        "moves": [
            {"action": action, "cell": [x, y], "t": number**2}
            for number, (action, x, y) in enumerate(moves)
        ],
    }


OPENING = ("open", 0, 2)


def test_each_planted_mistake_is_found_and_no_other():
    kinds = set()
    for seed in range(10):
        game = PlantedGame(seed, "intermediate" if seed % 2 else "expert")
        assert faults_found(game) == game.faults
        kinds.update(kind for *_, kind in game.faults)
    assert kinds == set(KINDS)


def test_the_solvers_own_games_have_no_fault_and_are_lost_by_luck_alone():
    reviews = [review(PlantedGame(seed, "intermediate", ()).record).to_json() for seed in range(8)]
    assert not any(each["faults"] for each in reviews)
    assert {each["luck"]["verdict"] for each in reviews} == {"clean-win", "bad-luck"}


def test_the_figures_of_a_game_with_flags_a_chord_and_a_wasted_click():
    moves = [
        OPENING,
        ("flag", 1, 0),
        ("chord", 1, 1),
        ("open", 0, 0),
        ("open", 4, 0),
        ("flag", 3, 0),
    ]
    done = review(record(*moves), in_full=True)
    found = done.to_json()
    assert (found["result"], found["clicks"], found["bbbv"], found["seconds"]) == ("won", 5, 4, 16)
    assert (found["efficiency"], found["bbbv_per_second"]) == (0.8, 0.25)
    assert found["time"]["spent"] == {"flag": 1, "pattern": 3, "wasted": 5, "single": 7}
    assert found["time"]["slowest"][0]["move"] == 4
    assert [point["win"] for point in found["win"][1:]] == [1] * 5
    assert done.moves_json()["moves"][2]["changes"] == [[0, 0, "1"], [2, 0, "2"]]
    assert done.position_before(3).rows == ("1F2..", "11211", "00000")


def test_a_chord_beside_a_wrong_flag_is_a_blunder_that_names_the_pattern():
    done = review(record(OPENING, ("flag", 0, 0), ("chord", 0, 1)))
    [fault] = done.to_json()["faults"]
    assert (fault["move"], fault["cell"], fault["kind"]) == (2, (1, 0), "blunder")
    assert done.to_json()["luck"]["verdict"] == "bad-play"
    assert patterns_missed([done, done]) == [{"pattern": "1-2-1", "found": 0, "missed": 2}]


@pytest.mark.parametrize(
    ("rows", "mines", "kinds", "verdict"),
    [
        ([".X.*.", "11211", "00000"], 2, ["blunder"], "bad-play"),
        (["XX.*.", "11211", "00000"], 2, ["blunder"], "bad-play"),
        (["11..", "X..."], None, ["needless-guess"], "bad-play"),
        (["X.", "11"], 1, [], "bad-luck"),
    ],
)
def test_a_lost_board_says_whether_its_last_click_could_be_avoided(rows, mines, kinds, verdict):
    found = review({"rows": rows, "mines": mines}).to_json()
    assert ([fault["kind"] for fault in found["faults"]], found["clicks"]) == (kinds, None)
    assert found["luck"]["verdict"] == verdict


def test_3bv_agrees_with_ms_toollib():
    for seed in range(40):
        mines = oracle.random_position(seed, 16, 9, 5 + seed, 0)[1]
        solution = solution_of(16, 9, mines)
        board = [[-1 if sign == "*" else int(sign) for sign in row] for row in solution]
        assert len(bbbv_parts(solution)) == ms_toollib.cal_bbbv(board)


def test_what_is_saved_can_be_read_again():
    done = review(record(OPENING, ("flag", 3, 0), ("flag", 0, 0), ("open", 1, 0)))
    assert parse_any(File("a.mbf", done.saved(".mbf"))).layout == {(1, 0), (3, 0)}
    puzzle = parse_any(File("a.mine", done.saved(".mine"))).position
    assert (puzzle.rows, puzzle.mines) == (("...F.", "11211", "00000"), 2)
    for each in (done, review({"rows": ["11..", "X..."]})):
        assert review(json.loads(each.saved(".json"))).to_json() == each.to_json()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 0}, '"width"'),
        ({"layout": [[9, 0]]}, "off the board"),
        ({"layout": [[1, 0], [1, 0]]}, "twice"),
        ({"layout": None}, '"layout"'),
        ({"moves": 3}, '"moves"'),
        ({"moves": [{"action": "dig", "cell": [0, 0]}]}, "move 0 needs"),
        ({"moves": [{"action": "open", "cell": [5, 0]}]}, "off the board"),
        ({"moves": [{"action": "open", "cell": [0, 0], "t": "soon"}]}, "seconds"),
        ({"moves": [{"action": "flag", "cell": [0, 0], "t": t} for t in (2, 1)]}, "backwards"),
        (record(*[OPENING] * 700, width=256, height=256), "limited to"),
        ({"game": "match3"}, "no coach"),
    ],
)
def test_a_bad_record_is_refused_by_its_cause(change, cause):
    with pytest.raises(BadInput, match=cause):
        review(record(OPENING) | change)


def test_no_record_gives_a_traceback():
    rng, odd = random.Random(0), [None, True, -1, 1e300, "", "x", [], [[]], {}, [{}], ["....."] * 3]
    whole = json.loads(review({"rows": ["11...", "X....", "....."]}).saved(".json"))
    for _ in range(600):
        data = rng.choice([whole, record(OPENING)]).copy()
        keys = [*whole, "seconds", "stray_clicks", "result"]
        data |= {key: rng.choice(odd) for key in rng.sample(keys, rng.randint(1, 2))}
        try:
            done = review(data)
        except BadInput:
            continue
        json.dumps(done.to_json(), allow_nan=False)
        assert str(done.for_people()).startswith("Minesweeper")
