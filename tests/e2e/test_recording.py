"""`--record`."""

import os
import signal
import subprocess
import sys

import av
import numpy as np
import pytest
from PIL import Image

from gridsight.minesweeper.sight.reader import read_screenshot

PLAY = ("play", "minesweeper", "--level", "beginner", "--seed", 2, "--quiet")


@pytest.mark.browser
@pytest.mark.usefixtures("browser")
def test_a_video_shows_the_game_from_start_to_end_with_the_bots_view_beside_it(cli, tmp_path):
    run = cli(*PLAY, "--headless", "--no-guess", "--delay", 0.05, "--record", "a game.mp4")
    assert run.status == 0
    with av.open(str(tmp_path / "a game.mp4")) as video:
        frames = [frame.to_ndarray(format="bgr24") for frame in video.decode(video=0)]
    assert len(frames) > 5
    first, last = (frame[8:-8, 8 : frame.shape[1] // 2] for frame in (frames[0], frames[-1]))
    assert set("".join(read_screenshot(first).position.rows)) == {"."}
    assert read_screenshot(last).position.state == "won"
    assert np.abs(frames[0][:, -300:].astype(int) - frames[-1][:, -300:]).mean() > 5


@pytest.mark.parametrize("game", [PLAY, ("play", "match3", "--effort", "fast", "--quiet")])
def test_a_gif_of_a_simulated_game(cli, tmp_path, game):
    assert cli(*game, "--simulator", "--record", "game.GIF").status == 0
    with Image.open(tmp_path / "game.GIF") as gif:
        assert gif.n_frames > 5


@pytest.mark.parametrize(
    ("name", "cause"), [("a.avi", ".mp4 or .gif"), ("no/a.gif", "No such"), ("old.gif", "exists")]
)
def test_a_file_that_cannot_be_written_is_refused_before_play(cli, tmp_path, name, cause):
    (tmp_path / "old.gif").write_text("precious")
    run = cli(*PLAY, "--simulator", "--record", name)
    assert (run.status, run.out, cause in run.err) == (2, "", True)
    assert (tmp_path / "old.gif").read_text() == "precious"


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_two_quick_presses_of_ctrl_c_still_leave_the_recording(tmp_path):
    play = ["play", "minesweeper", "--simulator", "--games", "99", "--delay", "0.3"]
    command = [sys.executable, "-m", "gridsight", *play, "--record", "a.gif"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        next(line for line in process.stdout if "first-click" in line)
        process.send_signal(signal.SIGINT)
        assert "Writing a.gif" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames > 1
