"""The bot on a page with the habits of other people's, judged by that page's own log."""

import pytest

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.core.loop import play_games
from gridsight.core.places import Url
from gridsight.minesweeper import on_screen
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.players import player_named
from harness.habits import open_habits, running_habits
from harness.real_games import finish

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

EASY = {"level": "9x9/7", "seed": 1}
RECKLESS = "benchmarks.strangers.reckless:Reckless"


def play(page, games=2, player=None):
    page.browser.prepare_for_play(headless=True)
    control, options = Control(), Options(read="pixels")
    table = on_screen.open_table(page.browser.as_screen(), Url("", True), options, control)
    return [game.result for game in play_games(table, player or SolverPlayer(), games, control)]


@pytest.mark.parametrize(
    "habits",
    [
        {"zeros": "printed", "start": "marked", "end": "alert", "restart": "canvas"},
        {"flag": "letter", "needs": "flags", "end": "banner", "restart": "face", "counter": False},
        {"win": "mines", "mine": "skull", "end": "card", "restart": "again", "next": "12x10/9"},
        {"press": 40, "pause": 1500, "chord": True},
    ],
    ids=lambda habits: " ".join(habits),
)
def test_it_wins_and_starts_again_by_the_games_own_button(habits):
    with open_habits(**EASY, **habits, decoys=True) as page:
        results = play(page)
        assert results == page.results()
        assert "won" in results
        assert (page.reloads(), page.presses(role="decoy"), page.presses(took="chord")) == (
            0,
            [],
            [],
        )


@pytest.mark.parametrize("flagging", ["hold", "mode"])
def test_it_flags_with_no_right_button(flagging):
    with open_habits(**EASY, flagging=flagging, flag="colour", needs="flags") as page:
        assert play(page, 1, SolverPlayer(flags=True)) == page.results() == ["won"]


@pytest.mark.parametrize(
    "habits", [{"loss": "numbers"}, {"mine": "skull", "end": "banner"}], ids=" ".join
)
def test_a_player_that_loses_on_purpose_is_told_so(habits):
    with open_habits(**EASY, **habits) as page:
        results = play(page, 2, player_named(RECKLESS, "fast"))
        assert results == page.results()
        assert "lost" in results


def test_a_headless_run_does_not_wait_for_a_person(caplog):
    caplog.set_level("INFO")
    with open_habits(**EASY, restart="none") as page:
        # A page that keeps its finished game through a reload has no way to a new one.
        page.browser.press = lambda chord: None
        with pytest.raises(NoBoard, match="no button or key started a new game"):
            play(page)
    assert "I will wait" not in caplog.text


def test_a_run_that_played_nothing_exits_3(cli):
    with running_habits(**EASY) as page:
        run = cli("play", "minesweeper", "--cdp", page.browser.address, "--seconds", 0)
    assert run.status == 3
    assert "nothing was played" in run.err


@pytest.mark.desktop
@pytest.mark.long
def test_on_the_desktop_it_gets_past_the_pages_alert(desktop):
    with running_habits(desktop, **EASY, end="alert") as page:
        command = ("play", "minesweeper", "--screen", "--games", 2, "--json")
        games, _ = finish(desktop.gridsight(*command))
        desktop.xdotool("key", "Escape")
        assert ([game["result"] for game in games], page.reloads()) == (page.results(), 0)


@pytest.mark.desktop
def test_on_the_desktop_it_reads_the_button_and_closes_the_browsers_menu(desktop):
    habits = {"needs": "flags", "context_menu": True, "decoys": True, "level": "9x9/4", "seed": 1}
    with running_habits(desktop, **habits) as page:
        games, _ = finish(
            desktop.gridsight("play", "minesweeper", "--screen", "--games", 2, "--json")
        )
        assert [game["result"] for game in games] == page.results() == ["won", "won"]
        assert (page.reloads(), page.presses(role="decoy")) == (0, [])
