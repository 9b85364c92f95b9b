"""The bundled page in a real browser: as a person plays it, and as the bot does."""

from pathlib import Path

import pytest

from gridsight.core.geometry import Box
from gridsight.core.screen import Button
from gridsight.minesweeper import Position, bundled, solve
from gridsight.minesweeper.levels import LEVELS
from harness.pages import BundledPage, bundled_page

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]


def test_a_person_can_flag_chord_and_restart():
    with bundled_page(LEVELS["intermediate"], seed=3, first_click="opening") as page:
        page.click((8, 8))
        position = Position(page.rows(), 40)
        assert position[8, 8] == "0"
        answer = solve(position)
        for mine in answer.mines:
            page.click(mine, Button.SECONDARY)
        assert page.label("top_area_mines") == f"{40 - len(answer.mines)} mines left"
        page.click(answer.mines[0])
        assert Position(page.rows())[answer.mines[0]] == "F"
        number = next(
            cell
            for cell in position.cells("12")
            if int(position[cell]) == len({*position.neighbours(cell)} & {*answer.mines})
            and {*position.neighbours(cell)} & {*answer.safe}
        )
        page.click(number)
        assert "." not in [Position(page.rows())[cell] for cell in position.neighbours(number)]
        page.screen.press("F2")
        assert page.rows() == ("." * 16,) * 16


def test_the_first_click_is_safe_on_a_board_that_is_nearly_all_mines():
    with bundled_page((5, 5, 24), seed=1) as page:
        page.click((2, 2))
        assert (page.rows()[2], page.board().result) == ("FF8FF", "won")


def test_unusable_settings_are_explained_as_text():
    url = bundled.PAGE.as_uri() + "?level=<b>x</b>"
    with BundledPage.at(url) as page:
        problem = page.screen.evaluate("document.getElementById('problem').innerHTML")
        assert "&lt;b&gt;x" in problem
        assert len(page.rows()) == 9


@pytest.mark.long
def test_dom_and_pixels_play_the_same_games(cli):
    command = ["play", "minesweeper", "--headless", "--games", 3, "--seed", 11, "--json"]
    dom, pixels = (cli(*command, "--read", way) for way in ("dom", "pixels"))
    assert (dom.status, pixels.status) == (0, 0)
    facts = ("result", "moves", "guesses", "strategies", "last_move")
    assert [[game[key] for key in facts] for game in dom.json] == [
        [game[key] for key in facts] for game in pixels.json
    ]
    assert {game["result"] for game in dom.json} == {"won", "lost"}


def test_the_picture_of_a_win_reads_back_as_won(cli, own_home):
    run = cli(
        "play",
        "minesweeper",
        "--headless",
        "--level",
        "12x10/14",
        "--until-win",
        "--seed",
        1,
        "--flags",
    )
    assert "To stop" in run.err
    assert "is a mine." in run.out
    (picture,) = (own_home / "wins").iterdir()
    read = cli("read", picture, "--json")
    (board,) = read.json
    assert (board["width"], board["height"], board["state"]) == (12, 10, "won")
    assert Box(*board["box"]).width == 12 * 24
    assert Path(board["file"]) == picture
    assert cli("solve", "-", "--json", stdin=read.out).json[0]["best"] is None


def test_seconds_ends_the_run_as_done(cli):
    run = cli("play", "minesweeper", "--headless", "--seconds", 1, "--delay", 30, "--json")
    assert (run.status, [game["result"] for game in run.json]) == (0, ["stopped"])


def test_a_picture_that_cannot_be_saved_does_not_lose_the_game(cli, tmp_path):
    (tmp_path / "file").touch()
    run = cli(
        "play", "minesweeper", "--headless", "--level", "beginner", "--until-win", "--json",
        GRIDSIGHT_HOME=str(tmp_path / "file"),
    )  # fmt: skip
    assert (run.status, run.json[-1]["result"]) == (0, "won")
    assert "could not be saved" in run.err


def test_no_guess_boards_are_won_without_a_guess(cli):
    run = cli(
        "play", "minesweeper", "--headless", "--no-guess", "--seed", 5, "--games", 8, "--json"
    )
    assert [(game["result"], game["guesses"]) for game in run.json] == [("won", 0)] * 8


def test_a_board_too_dense_for_that_says_so():
    with BundledPage.at(bundled.PAGE.as_uri() + "?width=20&height=20&mines=250&no-guess") as page:
        page.click((9, 9))
        assert "too dense" in page.screen.evaluate("document.getElementById('status').textContent")
