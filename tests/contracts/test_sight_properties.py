"""Whatever befalls a picture of a board, what is called safe is safe, and the move is not open."""

import random
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from gridsight.core.errors import NoBoard
from gridsight.core.options import READ
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.formats import position_from_json
from gridsight.presentation.positions import reading_json
from gridsight.service.options import OptionsByGame
from gridsight.service.reading import read_image
from harness.boards import draw_board, draw_tile, game_in_progress, on_desktop

SIDE, BOARDS = 26, 8


def pressed(rng, image, box, position):
    """A tile that is held down looks like an open blank."""
    x, y = rng.choice(list(position.cells(".")))
    image[box.top + y * SIDE :, box.left + x * SIDE :][:SIDE, :SIDE] = draw_tile("0", SIDE)
    return image, np.eye(3)


def covered(rng, image, box, position):
    left, top = rng.randrange(box.left - 30, box.right), rng.randrange(box.top - 30, box.bottom)
    window = image[top : top + rng.randint(20, 300), left : left + rng.randint(40, 400)]
    window[:] = rng.choice([40, 240, 255])
    cv2.putText(window, "Save changes?", (4, 18), 0, 0.6, (130, 130, 130), 1, cv2.LINE_AA)
    return image, np.eye(3)


def cut(rng, image, box, position):
    depth = rng.choice([rng.randint(1, 3) * SIDE, rng.randint(2, 3 * SIDE)])
    edges, side = [0, 0, *image.shape[1::-1]], rng.randrange(4)
    edges[side] = box[side] + (depth if side < 2 else -depth)
    left, top, right, bottom = edges
    return image[top:bottom, left:right].copy(), np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])


def tilted(rng, image, box, position):
    turn = cv2.getRotationMatrix2D(tuple(box.centre), rng.uniform(-5, 5), 0.9)
    warp = np.vstack([turn, [rng.uniform(-5e-5, 5e-5), rng.uniform(-5e-5, 5e-5), 1]])
    return cv2.warpPerspective(image, warp, image.shape[1::-1]), warp


def recoloured(rng, image, box, position):
    channels = rng.choice([[1, 1, 1], rng.sample(range(3), 3), rng.sample(range(3), 3)])
    image = rng.choice([image, 255 - image])[..., channels] * rng.uniform(0.5, 1)
    return np.ascontiguousarray(image, np.uint8), np.eye(3)


def read(image):
    return reading_json(*read_image(image, OptionsByGame(READ, {}, "minesweeper")))


def true_cell(cell, seen, warp, box):
    """Gives the cell of the real board on which a click at this cell of the reading would land."""
    corner, far = np.reshape(seen["box"], (2, 2))
    point = corner + (far - corner) * np.add(cell, 0.5) / (seen["width"], seen["height"])
    x, y, scale = np.linalg.solve(warp, [*point, 1])
    return int((x / scale - box.left) // SIDE), int((y / scale - box.top) // SIDE)


@pytest.mark.parametrize(
    ("harm", "fewest_read"), [(pressed, 6), (covered, 0), (cut, 0), (tilted, 6), (recoloured, 6)]
)
def test_no_harm_to_the_picture_gives_a_false_move(harm, fewest_read):
    boards_read = 0
    for seed in range(BOARDS):
        rng = random.Random(f"{harm.__name__} {seed}")
        width, height = rng.randint(9, 18), rng.randint(9, 14)
        mines = width * height // 6
        game = game_in_progress(seed, (width, height, mines), rng.randint(0, 3), rng.random() < 0.5)
        truth = Position(game.rows, mines)
        picture, box = on_desktop(draw_board(truth.rows, SIDE), seed, (700, 560))
        image, warp = harm(rng, picture, box, truth)
        try:
            seen = read(image)
        except NoBoard:
            continue
        boards_read += 1
        answer, safe = solve(position_from_json(seen)), solve(truth).safe
        assert {true_cell(cell, seen, warp, box) for cell in answer.safe} <= set(safe), seed
        if answer.best:
            assert true_cell(answer.best, seen, warp, box) in set(truth.cells(".F")), seed
    assert boards_read >= fewest_read


def test_threads_read_as_one_thread_does():
    images = [on_desktop(draw_board(game_in_progress(seed).rows), seed)[0] for seed in range(4)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(read, images * 2))
    assert together == [read(image) for image in images] * 2
