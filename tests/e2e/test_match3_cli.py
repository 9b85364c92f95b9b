"""Match-3 at the command line."""

import json

import pytest

from gridsight.match3.formats import position_to_json
from harness.gems import backdrop
from harness.samples import SHAPED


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


def test_solve_takes_a_shaped_board_as_json_and_as_a_typed_grid(cli, tmp_path):
    [answer] = cli("solve", "-", "--json", stdin=json.dumps(position_to_json(SHAPED))).json
    assert answer["best"] in ([[1, 1], [2, 1]], [[2, 1], [2, 2]])
    (tmp_path / "grid.txt").write_text("# r - g\nr g r r\n- # b -\n")
    [typed] = cli("solve", "grid.txt", "--game", "match3", "--json").json
    assert typed["best"] in ([[1, 0], [1, 1]], [[0, 1], [1, 1]])


def test_bench_takes_a_shaped_level_and_replays_it(cli):
    common = ("--level", "Quarry", "--games", 2, "--player", "greedy", "--jobs", 1, "--json")
    [run] = cli("bench", "match3", *common).json
    replays = [cli("history", "replay", run["run"], game, "--json").json[0] for game in (1, 2)]
    assert [replay["moves"] for replay in replays] == [30, 30]
    assert sum(replay["score"] for replay in replays) == 2 * run["mean_score"]
