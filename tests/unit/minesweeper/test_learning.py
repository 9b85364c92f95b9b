"""Learning a stranger's game by playing it: its tiles, its input, and how it ends."""

import random
from contextlib import suppress

import cv2
import numpy as np
import pytest

from gridsight.core.errors import NoBoard
from gridsight.core.player import Decision, Move
from gridsight.core.screen import Button
from gridsight.minesweeper import Position
from gridsight.minesweeper.following.digits import Numeral, with_numerals
from gridsight.minesweeper.following.outcome import Evidence, result_of
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.tables.simulated import SimulatedTable
from gridsight.screens.following.habits import HabitBook
from gridsight.screens.following.meanings import Said
from harness.boards import game_in_progress, on_desktop
from harness.fake_screen import LEVEL, SIDE, FakeScreen, new_game, play, play_many

RED, BLACK = (40, 40, 220), (20, 20, 20)


def fill(colour):
    def paint(tile):
        tile[1:-1, 1:-1] = colour

    return paint


def letter(text, ground=None):
    def paint(tile):
        if ground:
            fill(ground)(tile)
        cv2.putText(tile, text, (7, 23), cv2.FONT_HERSHEY_DUPLEX, 0.75, BLACK, 2, cv2.LINE_AA)

    return paint


def scribble(seed):
    """Gives a painter of a picture that is like no sign."""

    def paint(tile):
        patches = np.random.default_rng(seed).integers(0, 255, (4, 4, 3), np.uint8)
        tile[5:-5, 5:-5] = cv2.resize(patches, (SIDE - 10,) * 2, interpolation=cv2.INTER_NEAREST)

    return paint


def skinned(game=None, base=FakeScreen, **painters):
    screen = base(game or new_game())
    signs = {"flag": "F", "zero": "0", "two": "2", "hidden": ".", "mine": "*", "hit": "X"}
    screen.glyphs = {signs[name]: painter for name, painter in painters.items()}
    return screen


def assert_won(screen, **options):
    assert play(screen, **options).result == screen.game.observe().result == "won"


@pytest.mark.parametrize("flag", [letter("F"), fill(RED), scribble(1)], ids=["F", "red", "odd"])
def test_a_flag_is_whatever_its_own_right_click_draws(flag):
    assert_won(screen := skinned(flag=flag), player=SolverPlayer(flags=True))
    assert len(set(screen.clicked)) == len(screen.clicked)
    assert "".join(screen.rows()).count("F") == LEVEL.mines


@pytest.mark.parametrize("zero", [letter("0"), scribble(2)], ids=["printed", "a picture"])
def test_a_zero_need_not_be_blank(zero):
    assert_won(skinned(zero=zero))


def test_an_unfamiliar_number_is_worked_out_from_the_rules():
    assert_won(screen := skinned(two=scribble(3)))
    assert "2" in "".join(screen.rows())


@pytest.mark.parametrize("is_alone", [False, True], ids=["an area", "a lone zero"])
def test_a_zero_that_is_a_picture_is_no_mine_at_the_first_click(is_alone):
    def bomb(tile):
        cv2.circle(tile, (15, 15), 7, BLACK, -1)
        for x, y in ((10, 0), (0, 10), (7, 7), (7, -7)):
            cv2.line(tile, (15 - x, 15 - y), (15 + x, 15 + y), BLACK, 2)

    layout = frozenset({(2, 0), (0, 2), (8, 2), (9, 8)})
    game = SimulatedTable(Position(["." * 12] * 10, 4), 0, layout) if is_alone else new_game()
    assert_won(skinned(game, zero=bomb), mines=4 if is_alone else LEVEL.mines)


def test_the_rules_never_give_a_picture_a_wrong_number():
    solved = 0
    for seed in range(40):
        true = game_in_progress(seed, flags=False)
        signs = random.Random(seed).sample("1234", 2)
        groups = [frozenset(true.cells(sign)) for sign in signs if true.count(sign)]
        read = with_numerals(true, [Numeral(cells, np.ones(9, np.float32)) for cells in groups])
        assert all(read[cell] == true[cell] for cell in set(true.cells(signs)) - read.doubtful)
        solved += not read.doubtful
    assert solved >= 20


class NoFlood(SimulatedTable):
    def _open(self, first):
        before = [row.copy() for row in self._signs]
        super()._open(first)
        before[first[1]][first[0]] = self._signs[first[1]][first[0]]
        self._signs = before


@pytest.mark.parametrize("painters", [{}, {"zero": letter("0")}], ids=["blank", "printed"])
def test_a_zero_that_opens_nothing(painters):
    assert_won(skinned(NoFlood.at_level(Level(8, 8, 6), 2, "opening"), **painters), mines=6)


def test_a_uniform_grid_is_a_fresh_board_only_in_a_window_that_names_the_game():
    screen = skinned(hidden=letter("Q", (120, 200, 250)))
    with pytest.raises(NoBoard):
        play(screen, mines=None)
    assert not screen.clicked
    screen.title = "My Minesweeper"
    assert_won(screen, mines=None)


class Reckless:
    """Opens a mine once so few safe cells are left. It is shown the mines; the table is not."""

    def __init__(self, game, safe_cells_left):
        self._game, self._left = game, safe_cells_left

    def decide(self, position):
        if not position.count("012345678"):
            return SolverPlayer().decide(position)
        safe = [cell for cell in position.cells(".") if cell not in self._game._mines]
        # The zeros go first, or a flood could win the game by accident.
        first = min(
            safe, key=lambda at: len(self._game._mines.intersection(position.neighbours(at)))
        )
        cell = min(self._game._mines) if len(safe) <= self._left else first
        return Decision((Move("open", (cell,), guess=True),), "guess", 0.5)


class Ending(FakeScreen):
    """Takes no click once it is over, and may then show its mines or uncover every number."""

    shows_mines = uncovers = False

    def rows(self):
        seen = self.game.observe()
        position, mines = seen.position, self.game._mines
        if not seen.result:
            return position.rows

        def sign(cell):
            if cell in mines:
                return "*" if self.shows_mines and position[cell] != "X" else position[cell]
            count = str(len(mines.intersection(position.neighbours(cell))))
            return count if self.uncovers else position[cell]

        return ["".join(sign((x, y)) for x in range(LEVEL.width)) for y in range(LEVEL.height)]

    def take(self, cell, button):
        if not self.game.observe().result:
            super().take(cell, button)


HIDDEN_COLOUR = (190, 140, 90)
LOSSES = {
    "odd mines": ({"mine": scribble(4), "hit": scribble(4)}, True, False),
    "plain red mines": ({"mine": fill(RED), "hit": fill(RED)}, True, False),
    "an odd explosion": ({"mine": scribble(4), "hit": scribble(5)}, True, False),
    "only the mine that was hit": ({"hit": scribble(5)}, False, False),
    "every number, and odd mines": ({"mine": scribble(4), "hit": scribble(4)}, True, True),
    "every number, and no mine": ({"hit": fill(HIDDEN_COLOUR)}, False, True),
}


@pytest.mark.parametrize("safe_cells_left", [99, 2], ids=["early", "late"])
@pytest.mark.parametrize("loss", LOSSES)
def test_a_loss_is_never_taken_for_a_win(loss, safe_cells_left):
    painters, shows_mines, uncovers = LOSSES[loss]
    screen = skinned(new_game(3), Ending, **painters)
    screen.shows_mines, screen.uncovers = shows_mines, uncovers
    ended = play(screen, player=Reckless(screen.game, safe_cells_left))
    assert ended.result == screen.game.observe().result == "lost"


@pytest.mark.parametrize("mines", [LEVEL.mines, None])
def test_a_win_that_shows_its_mines(mines):
    screen = skinned(base=Ending, mine=scribble(4))
    screen.shows_mines = True
    assert_won(screen, mines=mines)


@pytest.mark.parametrize(
    ("evidence", "result"),
    [
        (Evidence(cleared=True), "won"),
        (Evidence(Said.OVER, cleared=True), "won"),
        (Evidence(Said.WON), "won"),
        (Evidence(Said.LOST), "lost"),
        (Evidence(mine_shown=True, cleared=True), "lost"),
        (Evidence(Said.OVER, guess_ended_it=True), "lost"),
        (Evidence(Said.LOST, cleared=True), "unknown"),
        (Evidence(Said.WON, mine_shown=True), "unknown"),
        (Evidence(Said.OVER), "unknown"),
        (Evidence(), "unknown"),
    ],
)
def test_a_result_needs_evidence_that_nothing_contradicts(evidence, result):
    assert result_of(evidence) == result


class Sluggish(FakeScreen):
    def take(self, cell, button):
        if self.held_for >= 0.04:
            super().take(cell, button)


def test_a_game_that_wants_longer_presses_gets_them_and_is_remembered():
    for wasted in (1, 0):
        assert_won(screen := Sluggish(new_game()), habits=HabitBook("minesweeper"))
        assert len(screen.clicked) - len(set(screen.clicked)) == wasted


def test_a_damaged_habit_book_costs_only_a_warning(own_home, caplog):
    own_home.mkdir()
    (own_home / "habits.json").write_text("[1, 2")
    assert_won(Sluggish(new_game()), habits=HabitBook("minesweeper"))
    assert "habits.json cannot be read" in caplog.text


def test_lost_clicks_are_made_again():
    class Dropping(FakeScreen):
        def take(self, cell, button):
            if len(self.clicked) % 4:
                super().take(cell, button)

    assert_won(Dropping(new_game()), player=SolverPlayer(flags=True))


def test_a_cell_that_opens_late_beside_a_flag_is_not_clicked_again():
    class Lagging(FakeScreen):
        due = ()

        def take(self, cell, button):
            position = self.game.observe().position
            by_a_flag = any(position[other] == "F" for other in position.neighbours(cell))
            self.due = [*self.due, (self.clock.now() + 3 * by_a_flag, cell, button)]

        def rows(self):
            ripe = [each for each in self.due if each[0] <= self.clock.now()]
            self.due = [each for each in self.due if each not in ripe]
            for _, cell, button in ripe:
                FakeScreen.take(self, cell, button)
            return super().rows()

    assert_won(screen := Lagging(new_game()), player=SolverPlayer(flags=True))
    assert len(set(screen.clicked)) == len(screen.clicked)


class Phone(FakeScreen):
    """Has no right button. A long press flags, if it `takes_flags`."""

    takes_flags = True

    def take(self, cell, button):
        if button is Button.PRIMARY:
            flags = self.takes_flags and self.held_for > 0.5
            super().take(cell, Button.SECONDARY if flags else button)


def test_flags_by_a_long_press():
    assert_won(screen := Phone(new_game(3)), player=SolverPlayer(flags=True))
    assert "".join(screen.rows()).count("F") == LEVEL.mines


def test_a_long_press_is_never_tried_on_a_mine():
    screen = Phone(new_game(3))
    screen.takes_flags = False
    assert_won(screen, player=SolverPlayer(flags=True))


@pytest.mark.parametrize("chords", [True, False])
def test_a_chord_falls_back_to_single_clicks(chords):
    class Chording(FakeScreen):
        def take(self, cell, button):
            position = self.game.observe().position
            around = position.neighbours(cell) if chords and position[cell].isdigit() else [cell]
            for each in around:
                super().take(each, button)

    class Chorder(SolverPlayer):
        def decide(self, position):
            for cell in position.cells("12345678"):
                around = position.neighbours(cell)
                hidden = [other for other in around if position[other] == "."]
                if hidden and sum(position[other] == "F" for other in around) == int(
                    position[cell]
                ):
                    return Decision((Move("chord", (cell, *hidden)),), "single-cell", 1)
            decision = super().decide(position)
            return Decision(decision.moves[:1], decision.strategy, decision.confidence)

    screen = Chording(new_game(3))
    ended = play(screen, player=Chorder(flags=True))
    assert ended.result == screen.game.observe().result == "won"
    assert (len(screen.clicked) == ended.moves) is chords


def test_a_board_that_shifts_in_its_window_is_followed():
    class Shifting(FakeScreen):
        def take(self, cell, button):
            super().take(cell, button)
            if len(self.clicked) == 1:
                self._desktop, self._board = np.roll(self._desktop, 37, 0), self._board.moved(0, 37)

    assert_won(screen := Shifting(new_game()))
    assert len(set(screen.clicked)) == len(screen.clicked)


def test_the_next_game_may_have_another_size():
    class Levelling(FakeScreen):
        def press(self, chord):
            self.game, self._drawn = SimulatedTable.at_level(Level(16, 16, 20), 1, "opening"), None
            self._desktop, self._board = on_desktop(np.zeros((16 * SIDE,) * 2 + (3,), np.uint8))

    games = play_many(screen := Levelling(new_game()), 2)
    assert [game.result for game in games] == ["won", screen.game.observe().result]


def test_a_pause_is_waited_out_however_long():
    class Pausing(FakeScreen):
        def draw(self):
            window = super().draw()
            if len(self.clicked) < 3 or self.clock.now() > 25:
                return window
            window = cv2.rectangle(window.copy(), self._board[:2], self._board[2:], (230,) * 3, -1)
            return cv2.putText(window, "Paused", self._board.centre, 0, 1, BLACK, 2, cv2.LINE_AA)

    assert_won(screen := Pausing(new_game()))
    assert screen.clock.now() > 25


@pytest.mark.parametrize("clicks", [0, 1])
def test_a_plain_cover_of_the_hidden_tiles_colour_is_never_clicked(clicks):
    class Covering(FakeScreen):
        looks = 0

        def draw(self):
            self.looks += 1
            if self.looks < 2 or len(self.clicked) < clicks:
                return super().draw()
            return np.full((700, 900, 3), HIDDEN_COLOUR, np.uint8)

    with suppress(NoBoard):
        assert play(screen := Covering(new_game())).result == "unknown"
    assert len(screen.clicked) == clicks


def test_a_game_that_is_replaced_in_play_is_unknown():
    class Resetting(FakeScreen):
        def take(self, cell, button):
            super().take(cell, button)
            if len(self.clicked) == 2:
                self.game.restart()

    one_at_a_time = Reckless(game := new_game(3), 0)
    assert play(Resetting(game), player=one_at_a_time).result == "unknown"


def test_a_wrong_total_is_dropped_and_wins_nothing():
    game = SimulatedTable(Position(["." * 9] * 9, 14, "opening"), 2)
    ended = play(screen := FakeScreen(game), mines=None)
    assert ended.result == screen.game.observe().result
