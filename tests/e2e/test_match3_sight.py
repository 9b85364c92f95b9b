"""Match-3 screenshots, at the command line."""

import random

import cv2

from harness.boards import on_desktop
from harness.gems import draw_gems, random_position


def rows_for(seed, width=8, height=8, kinds=7):
    return random_position(random.Random(seed), "plain", width, height, kinds).rows


def test_a_gem_of_which_there_is_one_is_named_but_doubted_and_never_swapped(cli, tmp_path):
    rows = list(rows_for(6, kinds=5))
    rows[3] = rows[3][:4] + "P" + rows[3][5:]
    cv2.imwrite(str(tmp_path / "shot.png"), on_desktop(draw_gems(rows))[0])
    [seen] = cli("read", "shot.png", "--json").json
    assert (seen["rows"], seen["doubtful"]) == (rows, [[4, 3]])
    assert [4, 3] not in cli("solve", "shot.png", "--json").json[0]["best"]


def test_read_works_out_the_game_and_solve_draws_the_swap(cli, tmp_path):
    cv2.imwrite(str(tmp_path / "shot.png"), on_desktop(draw_gems(rows_for(4)))[0])
    seen = cli("read", "shot.png", "--json", "--picture", "seen.png")
    assert (seen.json[0]["game"], tuple(seen.json[0]["rows"])) == ("match3", rows_for(4))
    assert "8×8, 7 kinds" in cli("doctor", "shot.png").out
    cv2.imwrite(str(tmp_path / "stripes.png"), on_desktop(draw_gems(["RGBYRGBY"] * 8))[0])
    assert "match-3" in cli("read", "stripes.png").err
    [piped] = cli("solve", "-", "--json", stdin=seen.out).json
    assert cli("solve", "shot.png", "--json", "--picture", "hint.png").json == [piped]
    assert [cli("read", name).status for name in ("seen.png", "hint.png")] == [3, 3]
