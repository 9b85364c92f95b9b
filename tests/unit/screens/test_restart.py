"""Starting a game's next round, and closing its dialogs."""

from types import SimpleNamespace

import cv2
import pytest

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box
from gridsight.core.screen import Button, Window
from gridsight.screens.following.restart import dismiss_dialogs
from harness.fake_screen import FakeScreen, new_game, play_many

DIALOG = Window(2, "High scores", Box(0, 0, 9, 9), parent=1)


class WithKey(FakeScreen):
    """Restarts at one key only."""

    def __init__(self, key, program="game"):
        super().__init__(new_game())
        self._key, self.program = key, program

    def press(self, chord):
        self.keys.append(chord)
        if chord == self._key:
            self.game.restart()


class WithLabels(WithKey):
    """Shows labels in a column beside the board, some on plates. The last one restarts."""

    def __init__(self, *labels, sliding=False):
        super().__init__("F2")
        self._labels, self._sliding, self.pressed = labels, sliding, []

    def _boxes(self):
        left = self._board.right + 40 if self._board.right < 600 else self._board.left - 280
        top = self._board.top + (round(self.clock.now() * 8000) % 90 if self._sliding else 0)
        return [Box(left, top, left + 240, top + 40).moved(0, 55 * at) for at in range(5)]

    def draw(self):
        window = super().draw().copy()
        boxes = self._boxes()
        cv2.rectangle(window, boxes[0].grown(14)[:2], boxes[-1].grown(14)[2:], (250,) * 3, -1)
        for label, box in zip(self._labels, boxes, strict=False):
            if not label.startswith("link:"):
                cv2.rectangle(window, box[:2], box[2:], (215, 200, 190), -1)
                cv2.rectangle(window, box[:2], box[2:], (60, 60, 60), 1)
            text = label.removeprefix("link:")
            width = cv2.getTextSize(text, 0, 0.6, 1)[0][0]
            corner = (box.centre.x - width // 2, box.top + 27)
            cv2.putText(window, text, corner, 0, 0.6, (0, 0, 0), 1, cv2.LINE_AA)
        return window

    def click_beside(self, point):
        [label] = [
            label
            for label, box in zip(self._labels, self._boxes(), strict=False)
            if box.holds(point)
        ]
        self.pressed.append(label)
        if label == self._labels[-1]:
            self.game.restart()


def test_the_key_that_worked_is_tried_first_the_next_time():
    play_many(screen := WithKey("Control+n"), 3)
    assert screen.keys == ["F2", "Control+r", "Control+n", "Control+n"]


@pytest.mark.parametrize("label", ["New game", "P  l  a  y    a  g  a  i  n", "RESTART"])
def test_a_button_is_found_by_its_words_and_no_advert_or_link_is_pressed(label):
    screen = WithLabels("Play now", "New game pack $1", "Continue", "link:New game", label)
    play_many(screen, 2)
    assert (screen.pressed, screen.keys) == ([label], [])


def test_a_button_that_is_still_sliding_is_not_clicked():
    class Sliding(WithLabels):
        def grab(self, box):
            self.clock.sleep(0.001)
            return super().grab(box)

    play_many(screen := Sliding("New game", sliding=True), 2)
    assert (screen.pressed, screen.keys) == ([], ["F2"])


def test_enter_is_pressed_where_the_game_asks_for_it():
    screen = WithLabels("link:Press ENTER to Restart")
    screen._key, screen.program = "Enter", "Chromium"
    play_many(screen, 2)
    assert (screen.keys[-1], screen.pressed) == ("Enter", [])


def test_a_finished_board_is_tapped_before_the_page_is_reloaded():
    class Tapped(WithKey):
        def take(self, cell, button):
            if self.game.observe().result and button is Button.PRIMARY:
                self.game.restart()
            else:
                super().take(cell, button)

    play_many(screen := Tapped(None, program="Chromium"), 2)
    assert "Control+r" not in screen.keys


def test_a_browser_gets_no_new_window_and_the_person_is_asked_last(caplog):
    caplog.set_level("INFO")
    with pytest.raises(NoBoard, match="no new game appeared"):
        play_many(screen := WithKey(None, program="Chromium"), 2)
    assert screen.keys == ["F2", "n", "r", "Escape", "Control+r"]
    assert "Please start one" in caplog.text


class FakeGuard:
    """Logs its keys, and never waits. Its dialog closes at one key."""

    def __init__(self, dialog_closes_at):
        self.keys, self._dialog_closes_at = [], dialog_closes_at
        self.control = SimpleNamespace(polls=lambda seconds, gap: range(2))

    def press(self, chord, window=None):
        self.keys.append(chord)
        return True

    def dialogs(self):
        return [] if self._dialog_closes_at in self.keys else [DIALOG]


@pytest.mark.parametrize(("won", "keys"), [(True, ["Enter", "Escape"]), (False, ["Escape"])])
def test_only_a_wins_dialog_gets_enter(won, keys):
    guard = FakeGuard(dialog_closes_at="Escape")
    assert dismiss_dialogs(guard, accept=won)
    assert guard.keys == keys


def test_a_dialog_that_will_not_close_is_named():
    with pytest.raises(NoBoard, match="'High scores' will not close"):
        dismiss_dialogs(FakeGuard(dialog_closes_at="never"), accept=False)
