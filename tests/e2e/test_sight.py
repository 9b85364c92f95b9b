"""Reading and teaching, at the command line."""

import cv2
import numpy as np

from gridsight.vision.own_views import framed
from harness.boards import draw_board, game_in_progress, on_desktop


def test_a_refusal_carries_the_reading_for_a_person_to_correct(cli, tmp_path):
    rows = list(game_in_progress(1).rows)
    y = next(y for y, row in enumerate(rows) if "1" in row)
    rows[y] = rows[y].replace("1", "8", 1)
    cv2.imwrite(str(tmp_path / "shot.png"), on_desktop(draw_board(rows))[0])
    [refusal] = cli("read", "shot.png", "--json").json
    assert (refusal["tentative"]["game"], refusal["tentative"]["rows"]) == ("minesweeper", rows)
    assert [rows[y].index("8"), y] in refusal["tentative"]["doubtful"]


def test_read_and_solve_draw_pictures(cli, tmp_path):
    position = game_in_progress(2)
    image, box = on_desktop(draw_board(position.rows))
    x, y = next(position.cells("."))
    cv2.putText(image, "W", (box.left + 30 * x + 5, box.top + 30 * y + 22), 0, 0.8, (0, 0, 0), 2)
    cv2.imwrite(str(tmp_path / "shot.png"), image)
    assert cli("read", "shot.png", "--picture", "seen.png", "--json").json[0]["doubtful"] == [
        [x, y]
    ]
    answer = cli("solve", "shot.png", "--picture", "hint.png", "--json").json[0]
    rim = len(framed(np.zeros((2, 2, 3), np.uint8))) // 2 - 1 + 24
    for name, (column, row) in (("seen.png", (x, y)), ("hint.png", answer["best"])):
        outline = cv2.imread(str(tmp_path / name))[rim + 40 * row + 10, rim + 40 * column + 1]
        assert tuple(outline) == (0, 160, 240)
    assert "overwrite" in cli("read", "shot.png", "--picture", "shot.png").err


def test_doctor_explains_a_strange_skin_and_teach_mends_it(cli, tmp_path, own_home):
    def lettered(letter):
        return lambda tile: cv2.putText(tile, letter, (6, 23), 0, 0.8, (30, 30, 30), 2)

    glyphs = dict(zip("1234", map(lettered, "WKNE"), strict=True))
    first, second = game_in_progress(2, turns=9), game_in_progress(4, turns=3)
    assert set("".join(second.rows)) <= set("".join(first.rows))
    for name, position in (("first.png", first), ("second.png", second)):
        cv2.imwrite(str(tmp_path / name), on_desktop(draw_board(position.rows, glyphs=glyphs))[0])
    assert cli("read", "second.png").status == 3
    doctor = cli("doctor", "first.png")
    assert doctor.status == 3
    assert "gridsight teach first.png" in doctor.out
    assert list((own_home / "doctor").glob("seen-*.png"))
    lessons = ["{},{}=".format(*next(first.cells(s))) + s for s in "01234." if first.count(s)]
    assert cli("teach", "first.png", *lessons, "--name", "letters").status == 0
    assert cli("read", "second.png", "--json").json[0]["rows"] == list(second.rows)

    assert "off the" in cli("teach", "first.png", "99,0=1").err
    assert "cannot name" in cli("teach", "first.png", "0,0=1", "--name", "../x").err
    profile = own_home / "profiles" / "minesweeper" / "letters.json"
    for text, warning in (('{"format": 2}', "newer"), ("{", "damaged")):
        profile.write_text(text)
        assert warning in cli("read", "second.png").err
        assert cli("teach", "first.png", *lessons, "--name", "letters").status == 2
        assert profile.read_text() == text


def test_a_pause_that_hides_the_board_is_named(cli, tmp_path):
    image = np.full((500, 700, 3), 190, np.uint8)
    cv2.putText(image, "Paused", (280, 250), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 0, 0), 2)
    cv2.imwrite(str(tmp_path / "shot.png"), image)
    assert "is paused" in cli("read", "shot.png", "--json").json[0]["error"]
