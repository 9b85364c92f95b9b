"""`gridsight.read`, as a program calls it."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import gridsight
from gridsight import match3, minesweeper
from gridsight.vision.images import encoded
from harness.boards import draw_board, game_in_progress, on_desktop
from harness.docs import example
from harness.gems import draw_gems

GEMS = ("RGBYOPWR", "BYOPWRGB", "OPWRGBYO", "WRGBYOPW", "GBYOPWRG", "YOPWRGBY", "PWRGBYOP")
AT_ONCE = """
import sys, warnings
from concurrent.futures import ThreadPoolExecutor
import gridsight

assert not {"numpy", "cv2", "gridsight.service"} & set(sys.modules)
with ThreadPoolExecutor(6) as threads:
    for position in threads.map(gridsight.read, sys.argv[1:]):
        print(*position.rows)
assert ("ignore", None, Warning, None, 0) not in warnings.filters
"""


def screenshot(seed):
    position = game_in_progress(seed, turns=3)
    return position, on_desktop(draw_board(position.rows))[0]


def test_a_path_bytes_and_an_array_give_the_same_position(tmp_path, monkeypatch, capsys):
    position, image = screenshot(0)
    (path := tmp_path / "shot.png").write_bytes(encoded(image))
    monkeypatch.chdir(tmp_path)
    exec(example("research.md", "python", 2), names := {})
    assert tuple(capsys.readouterr().out.split()) == position.rows
    assert isinstance(names["position"], minesweeper.Position)
    with Image.open(path) as picture:
        read_only = np.asarray(picture)
    for source in (path, path.read_bytes(), read_only):
        assert gridsight.read(source) == names["position"]


def test_an_array_is_taken_as_rgb():
    position = gridsight.read(draw_gems(GEMS)[:, :, ::-1])
    assert (type(position), position.rows) == (match3.Position, GEMS)


def test_threads_that_all_make_the_first_call_each_get_their_own_board(tmp_path):
    shots = [(position.rows, image) for position, image in map(screenshot, range(4))]
    shots += [(rows, draw_gems(rows)) for rows in (GEMS, GEMS[::-1])]
    paths = [tmp_path / f"{number}.bmp" for number in range(len(shots))]
    for path, (_, image) in zip(paths, shots, strict=True):
        path.write_bytes(encoded(image, ".bmp"))
    done = subprocess.run([sys.executable, "-c", AT_ONCE, *paths], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert [tuple(line.split()) for line in done.stdout.splitlines()] == [s[0] for s in shots]


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (np.zeros((9, 9), np.uint8), r"shape is \(9, 9\)"),
        (np.zeros((9, 9, 4), np.uint8), "no alpha"),
        (np.zeros((3, 9, 9), np.uint8), r"give \(height, width, 3\)"),
        (np.zeros((0, 9, 3), np.uint8), "shape"),
        (np.zeros((9, 9, 3)), "holds float64"),
        (np.broadcast_to(np.uint8(0), (10**5, 10**5, 3)), "80 million pixels"),
        (Image.new("RGB", (9, 9)), "numpy.asarray"),
        (None, "NoneType"),
        (b"", "not an image"),
        (b"\x89PNG\r\n\x1a\n", "damaged"),
        ("absent.png", "absent.png: there is no such file"),
        ("-", "no such file"),
        (".", "a folder"),
        ("a\0b", "no file can have that name"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_what_is_no_picture_is_named(image, cause):
    with pytest.raises(gridsight.BadInput, match=cause):
        gridsight.read(image)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (200, 200, 3)])
def test_a_picture_with_no_board_is_refused(shape):
    with pytest.raises(gridsight.GridsightError, match="is in view"):
        gridsight.read(np.zeros(shape, np.uint8))
