"""Reading single pictures."""

import contextlib

import cv2
import numpy as np
import pytest

from gridsight.core.errors import NoBoard
from gridsight.minesweeper import solve
from gridsight.minesweeper.picture import draw_answer, draw_reading
from gridsight.minesweeper.sight.decoding import SIGNS, with_walled_in_blanks
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.images import decode
from gridsight.vision.own_views import framed
from harness.boards import draw_board, game_in_progress, on_desktop


def scaled(across, down):
    method = cv2.INTER_AREA if across < 1 else cv2.INTER_LINEAR
    return lambda image: cv2.resize(image, None, fx=across, fy=down, interpolation=method)


CHANGES = {
    "none": lambda image: image,
    "half size": scaled(0.5, 0.5),
    "uneven zoom": scaled(1.37, 1.37),
    "oblong": scaled(1.2, 1),
    "120 px tiles": scaled(4, 4),
    "jpeg": lambda image: decode(
        cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
    ),
    "night light": lambda image: (image * np.array([0.55, 0.78, 1])).astype(np.uint8),
    "dimmed": lambda image: image // 2,
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(
    "seed", [0, pytest.param(1, marks=pytest.mark.long), pytest.param(2, marks=pytest.mark.long)]
)
def test_a_board_among_text_is_read_exactly(change, seed):
    position = game_in_progress(seed)
    image, box = on_desktop(draw_board(position.rows), seed)
    changed = CHANGES[change](image)
    board = read_screenshot(changed)
    assert (board.position.rows, board.position.doubtful) == (position.rows, frozenset())
    zoom = changed.shape[1] / image.shape[1]
    assert board.lattice.box.left == pytest.approx(box.left * zoom, abs=3 * zoom)


def test_small_digits_on_large_tiles_are_read():
    def small(digit):
        return lambda tile: cv2.putText(tile, digit, (26, 35), 0, 0.45, (90, 0, 0), 1, cv2.LINE_AA)

    position = game_in_progress(3, (9, 8, 12), turns=3, flags=False)
    board = draw_board(position.rows, 60, {digit: small(digit) for digit in "12345"})
    assert read_screenshot(on_desktop(board)[0]).position.rows == position.rows


def test_the_last_hidden_tile_is_not_blank_when_every_mine_is_flagged():
    rows = ("00000000", "01110000", "01F10000", "011.0000", "00000111", "000001F1", "00000111")
    assert read_screenshot(on_desktop(draw_board(rows))[0]).position.rows == rows


def test_a_pocket_of_blanks_is_read_on_a_board_that_shades_towards_the_hidden_colour():
    rows = ("..101F1000", "..10111000", "..11111000", "..F11F2121", "..21112F2F", "..20001121")
    rows += ("..10000000",) * 4
    board = draw_board(rows)
    board[(board == (190, 140, 90)).all(axis=2)] = 200
    ground = (board == (235, 235, 225)).all(axis=2)
    board[ground] = 208 + 2 * (np.nonzero(ground)[0][:, None] // 30)
    assert read_screenshot(on_desktop(board)[0]).position.rows == rows


def test_every_digit_is_read():
    ring = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    centres = [(2 + 4 * (n % 4), 2 + 5 * (n // 4)) for n in range(8)]
    mines = {(x + i, y + j) for n, (x, y) in enumerate(centres) for i, j in ring[: n + 1]}

    def sign(x, y):
        return "F" if (x, y) in mines else str(sum((x + i, y + j) in mines for i, j in ring))

    rows = tuple("".join(sign(x, y) for x in range(17)) for y in range(10))
    assert set("".join(rows)) == set("012345678F")
    assert read_screenshot(on_desktop(draw_board(rows))[0]).position.rows == rows


@pytest.mark.parametrize(
    ("level", "counter", "total"),
    [
        ((16, 12, 30), "Mines left: {left}", 30),
        ((16, 12, 30), "Mines: 30", None),
        ((16, 12, 30), "{flags}/30", 30),
        ((16, 12, 30), "00:27", None),
        ((16, 12, 30), None, None),
        ((16, 16, 40), None, 40),
        ((16, 16, 55), "{left:03}", 55),
    ],
)
def test_the_total_comes_from_the_counter_then_the_size_or_is_unknown(level, counter, total):
    position = game_in_progress(4, level, turns=4)
    flags = position.count("F")
    text = counter and counter.format(left=level[2] - flags, flags=flags)
    assert (
        read_screenshot(on_desktop(draw_board(position.rows), counter=text)[0]).position.mines
        == total
    )


def test_a_standard_total_is_marked_as_assumed_unless_a_counter_confirms_it():
    position = game_in_progress(4, (16, 16, 40), turns=4)
    board = draw_board(position.rows)
    counters = (None, f"{position.count('F')}/40")
    seen = [read_screenshot(on_desktop(board, counter=text)[0]).position for text in counters]
    assert [(one.mines, one.mines_assumed) for one in seen] == [(40, True), (40, False)]


def test_printed_zeros_are_read():
    def zero(tile):
        cv2.putText(tile, "0", (7, 22), cv2.FONT_HERSHEY_DUPLEX, 0.75, (60,) * 3, 2, cv2.LINE_AA)

    rows = game_in_progress(2).rows
    board = draw_board(rows, glyphs={"0": zero})
    assert read_screenshot(on_desktop(board)[0]).position.rows == rows


def test_a_marked_first_tile_is_the_start_and_the_move():
    def cross(tile):
        cv2.drawMarker(tile, (15, 15), (30, 190, 20), cv2.MARKER_TILTED_CROSS, 13, 3, cv2.LINE_AA)

    rows = ["." * 9] * 9
    rows[3] = ".....x..."
    position = read_screenshot(on_desktop(draw_board(rows, glyphs={"x": cross}))[0]).position
    assert (position.start, position.count("."), solve(position).best) == ((5, 3), 81, (5, 3))


@pytest.mark.parametrize(("words", "state"), [("You win!", "won"), ("Game over", "lost")])
def test_words_tell_a_win_that_shows_its_mines_from_a_loss(words, state):
    def mine(tile):
        cv2.circle(tile, (15, 15), 7, (0, 0, 0), -1, cv2.LINE_AA)
        cv2.drawMarker(tile, (15, 15), (0, 0, 0), cv2.MARKER_CROSS, 21, 2)
        cv2.drawMarker(tile, (15, 15), (0, 0, 0), cv2.MARKER_TILTED_CROSS, 14, 1)

    rows = ("00000000", "01110111", "01*101*1", "01110111", "00000111", "111001*1", "1*100111")
    image = on_desktop(draw_board(rows, glyphs={"*": mine}), counter=words)[0]
    assert read_screenshot(image).position.state == state


@pytest.mark.parametrize("side", ["left", "top", "right", "bottom"])
def test_a_board_cut_by_the_edge_is_reported_as_that(side):
    image, box = on_desktop(draw_board(["." * 16] * 12))
    image = {
        "left": image[:, box.left + 75 :],
        "top": image[box.top + 75 :],
        "right": image[:, : box.right - 75],
        "bottom": image[: box.bottom - 75],
    }[side]
    with pytest.raises(NoBoard, match=f"cut off at the {side}"):
        read_screenshot(image)


@pytest.mark.parametrize(
    "cover", [(200, 120, 330, 230), (315, -40, 600, 400), (300, 210, 600, 400)]
)
def test_a_covered_board_is_reported_as_that(cover):
    image, box = on_desktop(draw_board(["." * 16] * 12))
    left, top, right, bottom = cover
    image[box.top + top : box.top + bottom, box.left + left : box.left + right] = 255
    with pytest.raises(NoBoard, match="partly covered"):
        read_screenshot(image)


def test_a_message_across_one_row_is_a_cover():
    image, box = on_desktop(draw_board(game_in_progress(2).rows))
    image[box.top + 152 : box.top + 178, box.left + 150 : box.left + 330] = 255
    cv2.putText(image, "You have won!", (box.left + 155, box.top + 172), 0, 0.75, (0, 0, 0), 2)
    with pytest.raises(NoBoard, match="covered"):
        read_screenshot(image)


def test_an_impossible_position_is_refused():
    position = game_in_progress(1)
    x, y = next(position.cells("1"))
    rows = list(position.rows)
    rows[y] = rows[y][:x] + "8" + rows[y][x + 1 :]
    with pytest.raises(NoBoard, match="no layout of mines fits"):
        read_screenshot(on_desktop(draw_board(rows))[0])


def test_two_boards_are_not_guessed_between():
    one, _ = on_desktop(draw_board(game_in_progress(1).rows))
    with pytest.raises(NoBoard, match="2 boards"):
        read_screenshot(np.hstack([one, one]))


def test_graph_paper_and_a_chessboard_are_not_boards():
    paper = np.full((600, 800, 3), 255, np.uint8)
    paper[100:485:24, 100:485] = paper[100:485, 100:485:24] = 150
    squares = np.kron(np.indices((8, 8)).sum(axis=0) % 2, np.ones((50, 50)))
    chess = on_desktop(
        np.where(squares[..., None], (90, 130, 180), (180, 215, 240)).astype(np.uint8)
    )[0]
    for image in (paper, chess):
        with pytest.raises(NoBoard):
            read_screenshot(image)


def test_a_move_counter_does_not_make_coloured_squares_a_board():
    colours = np.array([(0, 0, 255), (0, 255, 0), (255, 80, 50), (0, 255, 255)], np.uint8)
    squares = colours[np.random.default_rng(0).integers(4, size=(12, 12))]
    board = squares.repeat(32, axis=0).repeat(32, axis=1)
    board[::32] = board[:, ::32] = 0
    with pytest.raises(NoBoard):
        read_screenshot(on_desktop(board, counter="0/26")[0])


def test_our_own_pictures_are_not_taken_for_the_game():
    position = game_in_progress(2)
    image, _ = on_desktop(draw_board(position.rows))
    board = read_screenshot(image)
    for view in (
        draw_reading(image, board.lattice, position),
        draw_answer(position, solve(position), (image, board.lattice)),
        draw_answer(position, solve(position), None),
        framed(draw_board(position.rows)),
    ):
        with pytest.raises(NoBoard):
            read_screenshot(view)
        side_by_side = np.hstack(
            [image, np.pad(view, ((0, len(image) - len(view)), (9, 9), (0, 0)))]
        )
        assert read_screenshot(side_by_side).lattice.box == board.lattice.box


def test_a_few_stars_on_a_fresh_board_are_no_loss():
    def star(tile):
        angles = np.arange(10) * np.pi / 5
        points = np.stack([np.sin(angles), -np.cos(angles)], 1) * np.tile([[11], [5]], (5, 1))
        cv2.fillPoly(tile, [(15 + points).round().astype(np.int32)], (20, 210, 255), cv2.LINE_AA)

    rows = ["." * 9] * 9
    rows[1], rows[6] = "..x......", "......x.."
    position = read_screenshot(on_desktop(draw_board(rows, glyphs={"x": star}))[0]).position
    assert (position.state, position.start) == ("playing", (2, 1))


def test_paper_in_the_colour_of_the_blanks_is_no_part_of_the_board():
    def unruled(tile):
        tile[:] = (235, 235, 225)

    rows = game_in_progress(2).rows
    board = draw_board(rows, glyphs={"0": unruled})
    image = np.pad(np.pad(board, ((6, 6), (6, 6), (0, 0))), ((150, 150), (150, 150), (0, 0)))
    image[:150] = image[-150:] = image[:, :150] = image[:, -150:] = (235, 235, 225)
    assert read_screenshot(image).position.rows == rows


def test_a_few_flags_that_look_like_mines_are_not_called_a_loss():
    def mine(tile):
        cv2.circle(tile, (15, 15), 7, (0, 0, 0), -1, cv2.LINE_AA)
        cv2.drawMarker(tile, (15, 15), (0, 0, 0), cv2.MARKER_CROSS, 21, 2)

    rows = "\n".join(game_in_progress(2).rows).replace("F", "x", 3).replace("F", ".").split()
    with contextlib.suppress(NoBoard):
        board = read_screenshot(on_desktop(draw_board(rows, glyphs={"x": mine}))[0])
        assert board.position.state == "playing"


@pytest.mark.parametrize(
    ("rows", "odd_ground", "blank"),
    [
        (["..2..", "..2..", "122..", "....."], 220, True),
        (["..2..", "..2..", "122..", "....."], 182, False),
        ([".4...", ".4...", "22...", "....."], 220, False),
    ],
    ids=["a flood", "the hidden tiles' colour", "numbers that need them"],
)
def test_plain_tiles_that_numbers_wall_in_are_blanks(rows, odd_ground, blank):
    signs = np.array([list(row) for row in rows])
    chances = np.where(signs[..., None] == np.array(list(SIGNS)), 1, 1e-6).astype(np.float32)
    tiles = np.full((4, 5, TILE_SIDE, TILE_SIDE, 3), 182, np.uint8)
    tiles[:2, :2] = odd_ground
    chances = with_walled_in_blanks(chances, tiles.reshape(20, *tiles.shape[2:]), signs == ".")
    assert (SIGNS[chances[0, 0].argmax()] == "0") is blank
