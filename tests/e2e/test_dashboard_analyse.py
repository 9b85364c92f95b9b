"""The Analyse tab in a real Chromium: what its form answers, and correcting a picture."""

import cv2
import pytest
from playwright.sync_api import expect

from gridsight.core.errors import NoBoard
from gridsight.dashboard.server import serve
from gridsight.minesweeper import solve
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.vision.images import decode, encoded
from gridsight.vision.own_views import framed
from harness.boards import draw_board, game_in_progress, on_desktop
from harness.dashboard import cell_of, fill, open_tab, rows_of, upload

pytestmark = pytest.mark.browser

POSITION = game_in_progress(2)


@pytest.fixture
def page(tab):
    with serve(0) as served:
        open_tab(tab, served.url, "analyse")
        yield tab


def headline(page):
    return page.locator("#analyse-headline")


def test_a_cut_off_picture_is_shown_beside_its_reading_and_made_whole(page):
    image, box = on_desktop(draw_board(POSITION.rows))
    upload(page, "#file", encoded(image[:, : box.right - 45]))
    expect(headline(page)).to_have_text("Check this reading")
    expect(page.locator("#analyse-detail")).to_contain_text("cut off at the right edge")
    assert "gridsight" not in page.inner_text("#analyse-detail")
    assert rows_of(page, "analyse-board") == [row[:-1] for row in POSITION.rows]
    board, shot = (page.locator(each).bounding_box() for each in ("#analyse-board", "#shot"))
    assert shot["x"] > board["x"] + board["width"]
    assert abs(shot["y"] - board["y"]) < 50
    with pytest.raises(NoBoard):
        read_screenshot(decode(page.screenshot()))

    # The picture shows 15 by 12 cells, with a margin of a cell and a half.
    page.click("#shot", position={"x": shot["width"] * 5 / 18, "y": shot["height"] * 4 / 15})
    expect(page.locator("#correcting")).to_contain_text("[3, 2]")
    page.get_by_label("Add a line at the right").click()
    expect(page.locator("#columns")).to_have_value("16")
    unseen = page.locator("#analyse-board [title^='[15,'][data-kind=doubt]")
    expect(unseen).to_have_count(12)
    expect(page.locator("#analyse-board .legend")).to_contain_text(
        "~ in doubt", use_inner_text=True
    )
    expect(headline(page)).to_have_text("Check this reading")
    page.click("#confirm")
    expect(headline(page)).to_contain_text(str(list(solve(POSITION).best)))


def test_a_grid_is_marked_by_hand_where_none_was_found(page):
    # Our own frame hides this board from the finder.
    image = framed(draw_board(POSITION.rows))
    upload(page, "#file", encoded(image))
    expect(page.locator("#analyse-detail")).to_contain_text("drag a box")
    shot = page.locator("#shot").bounding_box()
    margin = 20 * shot["width"] / image.shape[1]
    page.mouse.move(shot["x"] + margin, shot["y"] + margin)
    page.mouse.down()
    page.mouse.move(shot["x"] + shot["width"] - margin, shot["y"] + shot["height"] - margin)
    page.mouse.up()
    for field, cells in (("#columns", 16), ("#rows", 12)):
        expect(headline(page)).to_have_text("Check this reading")
        page.fill(field, str(cells))
        page.press(field, "Enter")
        expect(page.locator("#analyse-detail")).to_contain_text(f"{cells} {field[1:]}")
    assert rows_of(page, "analyse-board") == list(POSITION.rows)
    page.fill("#rows", "2")
    page.press("#rows", "Enter")
    expect(page.locator("#analyse-detail")).to_contain_text("5 to 100 cells a side")
    assert rows_of(page, "analyse-board") == list(POSITION.rows)


def test_a_skin_is_taught_by_correcting_one_tile_of_each_kind(page):
    def dots(count):
        def draw(tile):
            for dot in range(count):
                cv2.circle(tile, (7 + 8 * dot, 8 + 7 * dot), 4, (60, 60, 160), -1)

        return draw

    glyphs = {str(count): dots(count) for count in (1, 2, 3)}
    image, _ = on_desktop(draw_board(POSITION.rows, glyphs=glyphs))
    upload(page, "#file", encoded(image))
    expect(headline(page)).to_have_text("Check this reading")
    expect(page.locator("#teach-it")).to_be_disabled()
    for sign in glyphs:
        cell_of(page, "analyse-board", min(POSITION.cells(sign))).click()
        page.locator("#palette").get_by_text(sign).click()
        expect(headline(page)).not_to_have_text("Thinking…")
    page.fill("#skin", "dice skin")
    page.click("#teach-it")
    expect(page.locator("#taught")).to_contain_text("Saved as dice-skin")
    assert rows_of(page, "analyse-board") == list(POSITION.rows)
    later = game_in_progress(2, turns=8)
    assert (
        read_screenshot(on_desktop(draw_board(later.rows, glyphs=glyphs))[0]).position.rows
        == later.rows
    )


def test_analyse_answers_the_newest_input_at_the_chosen_effort(page):
    fill(page, "analyse", typed="mines: 1\n1.")
    page.click("#analyse-form button")
    expect(page.locator("#analyse-board td")).to_have_count(2)
    upload(page, "#file", encoded(on_desktop(draw_board(POSITION.rows))[0]))
    page.click("#analyse-form button")
    expect(headline(page)).to_contain_text(str(list(solve(POSITION).best)))
    with page.expect_response(lambda reply: "effort=fast" in reply.url):
        fill(page, "analyse", effort="fast")
    expect(headline(page)).to_contain_text("Open")
    assert rows_of(page, "analyse-board") == list(POSITION.rows)
    expect(page.locator("#shot")).to_be_visible()

    fill(page, "analyse", typed="GRBY\nRGRR\nBYPW")
    page.click("#analyse-form button")
    page.get_by_role("button", name="Read it as Match-3").click()
    expect(headline(page)).to_have_text("Swap [0, 1] with [1, 1]")

    fill(page, "analyse", game="minesweeper", typed="1X.\n11.")
    page.click("#analyse-form button")
    legend = page.locator("#analyse-board .legend")
    mark = page.locator("#analyse-board [data-sign=X]").inner_text()
    expect(legend).to_contain_text(f"{mark} exploded", use_inner_text=True)
    expect(legend).not_to_contain_text("wrong flag", use_inner_text=True)
    page.get_by_label("Add a line at the top").click()
    expect(page.locator("#rows")).to_have_value("3")
    assert rows_of(page, "analyse-board") == ["...", "1X.", "11."]
