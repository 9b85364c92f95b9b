"""Match-3 played by pixels: the bundled game in a browser, and real games on a desktop."""

import json
import random
import signal
import statistics
import time
from contextlib import contextmanager
from itertools import product

import pytest

from gridsight.core.control import Control
from gridsight.core.events import GameEnded
from gridsight.core.loop import Loop
from gridsight.dashboard.server import serve
from gridsight.match3 import Position, Special, solve
from gridsight.match3.answer import legal_swaps, load_search
from gridsight.match3.following.follower import Match3Follower
from gridsight.match3.formats import position_from_json
from gridsight.match3.players import player_named
from gridsight.match3.rules import rules_named
from gridsight.match3.sight.reader import examine, read_screenshot
from gridsight.match3.sight.score import numbers_beside
from gridsight.match3.sight.tracker import Tracker
from gridsight.screens.browser import open_page
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from harness.dashboard import hints_for
from harness.desktop import missing, skip_for_want_of, wait_for
from harness.gems import backdrop, played
from harness.pages import open_bundled
from harness.real_games import board_on, click, click_log, finish, read_until

pytestmark = pytest.mark.usefixtures("compiled_search")


def in_a_browser(test):
    return pytest.mark.browser(pytest.mark.usefixtures("browser")(test))


@pytest.fixture(scope="module")
def compiled_search():
    load_search()


@pytest.fixture
def arcade(desktop):
    if lacking := missing("gweled", "kdiamond"):
        skip_for_want_of(", ".join(lacking))
    return desktop


@contextmanager
def glintfall(**options):
    with open_bundled("match3", 1, **options) as page:
        wait_for(lambda: examine(page.grab(page.area())))
        yield page


def play_page(page, games=1):
    events, control = [], Control()
    table = ScreenTable(Guard(page.as_screen(), control), Target(), Match3Follower())
    Loop(table, player_named("solver", "fast"), [events.append], control).run(games)
    return [event for event in events if isinstance(event, GameEnded)]


@in_a_browser
def test_the_bundled_game_has_the_blitz_rules():
    with glintfall() as page:
        theirs, ours = page.evaluate("RULES"), vars(rules_named("blitz"))
    assert theirs == json.loads(json.dumps({name: ours[name] for name in theirs}))


_SHOWN = """() => ({
  rows: game.grid[0].map((_, y) => game.grid.map((c) => "#-HROYGBP"[c[y].kind + 3]).join("")),
  specials: game.gems.flatMap(({ x, y, mark, locked }) =>
    [mark !== "cube" && mark, locked && "locked"].filter(Boolean).map((kind) => ({ x, y, kind }))),
})"""
_PLAY_A_SWAP = """([swap, marks]) => {
  game = newGame();
  for (const [x, y, mark] of marks) {
    Object.assign(game.grid[x][y], mark === "cube" ? { mark, kind: CUBE } : { mark });
  }
  const before = (SHOWN)();
  // Nothing that comes from above can make a line.
  let strange = 100;
  game.random = () => strange++;
  game.swap(...swap.map(([x, y]) => game.grid[x][y]));
  game.hasSwap = () => true;
  while (!game.isStill) game.advance(1 / 60);
  const played = { before, valid: game.record.valid, score: game.score };
  game = newGame();
  return played;
}""".replace("SHOWN", _SHOWN)


@in_a_browser
def test_a_shaped_level_has_the_sweets_rules_and_scores_as_the_kernel_does():
    pieces, rng, scored = ("row", "column", "bomb", "cube", None), random.Random(1), 0
    with glintfall(level="vault") as page:
        theirs, ours = page.evaluate("SWEETS"), vars(rules_named("sweets"))
        assert theirs == json.loads(json.dumps({name: ours[name] for name in theirs}))
        for pair in [*product(pieces, repeat=2), *[(None, None)] * 50]:
            x, y, across = rng.randint(1, 6), rng.randint(0, 6), rng.randint(0, 1)
            swap = (x, y), (x + across, y + 1 - across)
            marks = [(*cell, mark) for cell, mark in zip(swap, pair, strict=True)]
            game = page.evaluate(_PLAY_A_SWAP, [swap, marks])
            position = position_from_json({**game["before"], "rules": "sweets"})
            assert game["valid"] == (swap in legal_swaps(position))
            if game["valid"]:
                assert game["score"] == played(position, swap)[1].points, (position, swap)
                scored += 1
    assert scored > 15


@in_a_browser
def test_the_last_blockers_of_a_level_are_still_seen():
    with glintfall(level="vault") as page:
        board = read_screenshot(frame := page.grab(page.area()))
        tracker = Tracker(board.lattice, board.kinds, frame, 0)
        page.evaluate("""() => {
          game.grid[1][8].kind = game.grid[7][8].kind = 0;
          return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        }""")
        tracker.update(page.grab(page.area()), 1)
    assert tracker.position.cells("#") == {(0, 8), (8, 8)}


@in_a_browser
def test_it_plays_a_shaped_level_until_the_moves_run_out():
    with glintfall(level="vault") as page:
        seen = read_screenshot(page.grab(page.area())).position
        shown = position_from_json({**page.evaluate(_SHOWN), "rules": "sweets"})
        assert (seen.rows, seen.locked(), seen.rules) == (shown.rows, shown.locked(), "sweets")
        page.evaluate("game.movesLeft = 4")
        [game] = play_page(page)
        score, record = page.evaluate("[game.score, game.record]")
    assert (game.result, game.score, record["valid"]) == ("finished", score, 4)


@in_a_browser
def test_special_gems_are_read_with_their_colours_and_values():
    with glintfall() as page:
        plain = read_screenshot(page.grab(page.area())).position
        page.evaluate("""() => {
          game.multiplier = 3;
          game.grid[1][2].mark = "flame";
          game.grid[4][4].mark = "star";
          game.grid[6][1].mark = "multiplier";
          Object.assign(game.grid[2][6], { mark: "cube", kind: CUBE });
          return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        }""")
        # The auras pulse, and a flame can be missed at its faintest.
        frames = [read_screenshot(page.grab(page.area())).position for _ in range(15)]
    seen = statistics.mode(frames)
    assert seen.rows == plain.with_signs({(2, 6): "H"}).rows
    marks = {Special(1, 2, "flame"), Special(4, 4, "star"), Special(6, 1, "multiplier", 4)}
    assert (set(seen.specials), seen.multiplier, seen.rules) == (marks, 3, "blitz")


@in_a_browser
def test_a_score_is_read_whole_however_much_room_its_ones_leave():
    show = """(score) => {
      game.score = score;
      return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    }"""
    with glintfall() as page:
        board = read_screenshot(page.grab(page.area())).lattice.box
        for score in (11_000, 15_500, 171_250, 1_114_750):
            page.evaluate(show, score)
            assert max(numbers_beside(page.grab(page.area()), board)).value == score


@in_a_browser
def test_it_plays_to_the_end_reads_the_score_and_starts_again():
    with glintfall() as page:
        page.evaluate("RULES.seconds = 6")
        games = play_page(page, 2)
        score, phase, record = page.evaluate("[game.score, game.phase, game.record]")
    assert [game.result for game in games] == ["finished", "finished"]
    assert (games[1].score, phase) == (score, "over")
    assert record["valid"] >= max(5, 0.9 * record["swaps"])


@in_a_browser
@pytest.mark.long
def test_it_finds_out_that_a_game_takes_only_drags():
    with glintfall() as page:
        page.evaluate("""() => {
          RULES.seconds = 8;
          addEventListener("pointerup", () => (selected = null));
        }""")
        play_page(page)
        assert page.evaluate("game.record.valid") >= 3


@in_a_browser
def test_the_hints_page_shows_the_swap_and_is_not_taken_for_a_game():
    position = Position(backdrop("..R..", "RRGR."))
    with serve(0) as dashboard, open_page(dashboard.url, True, (900, 700)) as page:
        dashboard.live.show_hints(hints_for("match3", position))
        best = "[...document.querySelectorAll('td.best')].map((cell) => cell.title)"
        assert wait_for(lambda: page.evaluate(best)) == ["[2, 6]: R", "[2, 7]: G"]
        assert not examine(page.grab(page.area()))


@pytest.mark.desktop
def test_it_scores_in_gweled_by_the_games_own_record(arcade):
    arcade.open_match3("gweled")
    [game], said = finish(arcade.gridsight("play", "match3", "--screen", "--seconds", 20, "--json"))
    assert "gweled rules" in said
    assert arcade.gweled_score() >= max(100, 7 * game["moves"])


@pytest.mark.desktop
def test_it_stops_when_kdiamond_ends_and_leaves_its_dialog_be(arcade):
    arcade.open_match3("kdiamond")
    with click_log(arcade) as log:
        # It plays to leave the fewest swaps, so the game soon ends on a dead board.
        player = "harness.gems:Reckless"
        bot = arcade.gridsight("play", "match3", "--screen", "--player", player, "--json")
        [game], said = finish(bot)
    assert (game["result"], "kdiamond rules" in said) == ("finished", True)
    assert len(log.presses) <= 2.5 * game["moves"] + 4
    assert arcade.kdiamond_score() == game["score"]


@pytest.mark.desktop
def test_a_person_moves_during_a_pause_and_it_goes_on(arcade):
    arcade.open_match3("kdiamond", "Medium")
    bot = arcade.gridsight("play", "match3", "--screen", "--json")
    read_until(bot, "Lines up")
    arcade.xdotool("key", "F9")
    read_until(bot, "Paused")
    with click_log(arcade) as log:
        time.sleep(3)
        board = board_on(arcade)
        for cell in legal_swaps(Position(board["rows"]))[0]:
            click(arcade, board, cell, 1)
    assert len(log.presses) == 2
    arcade.xdotool("key", "F9")
    read_until(bot, "Resumed")
    for _ in range(3):
        read_until(bot, "Lines up")
    arcade.xdotool("key", "F8")
    assert finish(bot, status=130)[0][0]["result"] == "stopped"


@pytest.mark.desktop
def test_watch_gives_the_best_swap_and_never_clicks(arcade):
    arcade.open_match3("kdiamond")
    board = board_on(arcade)
    with click_log(arcade) as log:
        watcher = arcade.gridsight("watch", "match3", "--screen", "--no-open", "--json")
        hints = next(line for line in watcher.stdout if '"answer"' in line)
        watcher.send_signal(signal.SIGINT)
        watcher.communicate(timeout=20)
    best = solve(Position(board["rows"], "kdiamond")).best
    assert (json.loads(hints)["answer"]["best"], log.presses) == (json.loads(json.dumps(best)), [])
