"""Other people's games on a private X desktop, through the command line."""

import json
import signal
import sys
import time

import pytest

from gridsight.minesweeper import Position, solve
from harness.desktop import wait_for
from harness.real_games import (
    assert_only_guesses_lost,
    board_on,
    click,
    click_log,
    finish,
    play,
    read_until,
)

pytestmark = pytest.mark.desktop


@pytest.mark.parametrize("game", ["gnome-mines", "kmines"])
def test_it_wins_expert_and_the_game_records_it(desktop, game):
    desktop.open_game(game, "expert")
    games, said = play(desktop, "--screen", "--until-win")
    assert games[-1]["result"] == "won"
    assert_only_guesses_lost(games)
    assert "30×16 with 99 mines" in said
    wait_for(lambda: desktop.recorded_wins(game) == 1)
    assert board_on(desktop)["state"] == "won"


@pytest.mark.parametrize("game", ["gnome-mines", pytest.param("kmines", marks=pytest.mark.long)])
def test_it_gets_past_the_end_dialogs_game_after_game(desktop, game):
    desktop.open_game(game, "beginner")
    games, _ = play(desktop, "--screen", "--games", 4, "--flags")
    assert len(games) == 4
    assert_only_guesses_lost(games)
    wait_for(lambda: desktop.recorded_wins(game) == sum(g["result"] == "won" for g in games))


def test_it_wins_tathams_expert_clicking_each_cell_once(desktop):
    desktop.open_game("sgt-mines", "expert")
    with click_log(desktop) as log:
        (game,), _ = play(desktop, "--screen")
    assert (game["result"], game["guesses"]) == ("won", 0)
    assert len(set(log.presses)) == len(log.presses) == game["moves"]
    assert log.releases == log.presses
    assert {button for button, _, _ in log.presses} == {1}
    assert board_on(desktop)["state"] == "won"


@pytest.mark.parametrize("game", ["sgt-mines", pytest.param("gnome-mines", marks=pytest.mark.long)])
def test_the_efficient_style_wins_expert_in_the_clicks_that_its_review_counts(desktop, game):
    desktop.open_game(game, "expert")
    with click_log(desktop) as log:
        games, _ = play(desktop, "--screen", "--style", "efficient", "--until-win")
    assert_only_guesses_lost(games)
    number = ("--number", len(games))
    [review], _ = finish(desktop.gridsight("review", "--run", 1, *number, "--quick", "--json"))
    assert (review["result"], review["faults"]) == ("won", [])
    assert review["efficiency"] > 0.9
    # Each new game may take a click or two.
    assert 0 <= len(log.presses) - sum(each["moves"] for each in games) <= 2 * (len(games) - 1)


@pytest.mark.long
def test_it_flags_to_finish_a_game_that_wants_that_and_restarts_by_the_face(desktop):
    desktop.open_game("xdemineur", "intermediate")
    games, _ = play(desktop, "--screen", "--games", 2)
    games += play(desktop, "--screen", "--until-win")[0]
    assert_only_guesses_lost(games)
    assert games[-1]["last_move"]["action"] == "flag"
    assert "".join(board_on(desktop)["rows"]).count("F") == 40


@pytest.mark.long
def test_it_raises_the_named_window_from_under_its_own_terminal(desktop):
    desktop.open_game("gnome-mines", "expert")
    results, go = desktop.home / "results", desktop.home / "go"
    command = f"'{sys.executable}' -m gridsight play minesweeper --window Mines --until-win --json"
    script = f"until [ -e '{go}' ]; do sleep 0.1; done; {command} > '{results}'; touch '{go}.done'"
    terminal = ["xterm", "-geometry", "100x30+150+200", "-title", "gridsight play --window Mines"]
    desktop.open_window(*terminal, "-e", "sh", "-c", script)
    go.touch()
    wait_for(go.with_suffix(".done").exists, 200)
    assert json.loads(results.read_text().splitlines()[-1])["result"] == "won"
    assert desktop.recorded_wins("gnome-mines") == 1


def test_it_asks_for_the_game_and_waits(desktop):
    game = desktop.open_game("gnome-mines", "beginner")
    desktop.open_window("xterm", "-geometry", "150x50+50+50")
    process = desktop.gridsight("play", "minesweeper", "--screen", "--json")
    read_until(process, "bring the game to the front")
    desktop.xdotool("windowactivate", game)
    assert len(finish(process)[0]) == 1


@pytest.mark.long
def test_half_a_board_is_not_taken_for_a_small_one(desktop):
    desktop.open_game("sgt-mines", "expert")
    desktop.open_window("xterm", "-geometry", "60x50+700+50")
    games, said = play(desktop, "--screen")
    assert "30×16" in said
    assert games[0]["result"] == "won"


@pytest.mark.parametrize(
    "game",
    [
        pytest.param("gnome-mines", marks=pytest.mark.long),
        pytest.param("kmines", marks=pytest.mark.long),
        "sgt-mines",
    ],
)
def test_it_takes_over_a_begun_game_with_wrong_marks(desktop, game):
    while True:
        desktop.open_game(game, "intermediate")
        program = desktop.newest
        click(desktop, board_on(desktop), (8, 8), 1)
        board = board_on(desktop)
        if len(safe := solve(Position(board["rows"], 40)).safe) >= 2:
            break
        desktop.end(program)
    for cell in (safe[0], safe[1], *([safe[1]] if game != "sgt-mines" else [])):
        click(desktop, board, cell, 3)
    games, said = play(desktop, "--screen", "--flags")
    assert_only_guesses_lost(games)
    assert "unmark" in said
    assert "first-click" not in games[0]["strategies"]
    final = Position(board_on(desktop)["rows"])
    assert final[safe[0]].isdigit()
    assert final[safe[1]].isdigit()
    assert not final.count("?")


@pytest.mark.long
def test_a_region_must_hold_the_whole_board(desktop):
    desktop.open_game("sgt-mines", "beginner")
    left, top, right, bottom = board_on(desktop)["box"]
    assert play(desktop, "--region", f"{left},{top},{right},{bottom}")[0][0]["result"] == "won"
    part = desktop.gridsight(
        "play", "minesweeper", "--region", f"{left},{top},{right - 60},{bottom}"
    )
    assert "reaches outside the region" in finish(part, status=3)[1]


@pytest.mark.parametrize("cause", ["Ctrl-C", "F8", "mouse was moved"])
def test_a_person_can_stop_it_in_the_middle_of_a_long_wait(desktop, cause):
    desktop.open_game("sgt-mines", "expert")
    with click_log(desktop) as log:
        process = desktop.gridsight("play", "minesweeper", "--screen", "--delay", 600, "--json")
        read_until(process, "press F8")
        read_until(process, "first-click")
        if cause == "Ctrl-C":
            process.send_signal(signal.SIGINT)
        else:
            desktop.xdotool(*(["key", "F8"] if cause == "F8" else ["mousemove_relative", 30, 30]))
        games, said = finish(process, status=130)
    assert cause in said
    assert [game["result"] for game in games] == ["stopped"]
    assert len(log.presses) == len(log.releases) == 1


def test_it_follows_a_window_that_moves_and_stops_when_it_closes(desktop):
    window = desktop.open_game("sgt-mines", "expert")
    game = desktop.newest
    process = desktop.gridsight("play", "minesweeper", "--screen", "--delay", 0.3, "--json")
    read_until(process, "first-click")
    desktop.xdotool("windowmove", window, 37, 51)
    for _ in range(5):
        read_until(process, " safe.")
    time.sleep(0.1)
    desktop.end(game)
    games, said = finish(process, status=3)
    assert games[0]["result"] == "stopped"
    assert "closed" in said


def test_no_such_window_lists_those_that_are_open(desktop):
    desktop.open_game("xdemineur", "beginner")
    said = finish(desktop.gridsight("play", "minesweeper", "--window", "Solitaire"), status=3)[1]
    assert len(said.splitlines()) == 1
    assert "xdémineur" in said
