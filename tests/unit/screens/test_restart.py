"""Starting a game's next round, and closing its dialogs."""

from types import SimpleNamespace

import pytest

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Window
from gridsight.screens.restart import FACE, RestartLadder, dismiss_dialogs

DIALOG = Window(2, "High scores", Box(0, 0, 9, 9), parent=1)


class FakeGuard:
    """Logs its input, and never waits. Its game restarts at one key or click."""

    def __init__(self, restarts_at=None, program="game", dialog_closes_at=None):
        self.inputs, self.released = [], False
        self.window = Window(1, "", Box(0, 0, 99, 99), program)
        self.control = SimpleNamespace(polls=lambda seconds, gap: range(2))
        self._restarts_at, self._dialog_closes_at = restarts_at, dialog_closes_at

    def restarted(self):
        return self.inputs[-1] == self._restarts_at

    def press(self, chord, window=None):
        self.inputs.append(chord)
        return True

    click = press

    def dialogs(self):
        return [DIALOG] if self._dialog_closes_at not in (None, *self.inputs) else []

    def release_mouse(self):
        self.released = True

    def sit_out_a_pause(self):
        return False


def no_button(kind):
    return None


def test_the_key_that_worked_is_tried_first_the_next_time():
    guard = FakeGuard("Control+n")
    ladder = RestartLadder(guard)
    for _ in range(2):
        ladder.climb(no_button, guard.restarted)
    assert guard.inputs == ["F2", "Control+r", "Control+n", "Control+n"]


def test_a_face_comes_before_any_key():
    guard = FakeGuard(Point(5, 5))
    RestartLadder(guard).climb({FACE: Point(5, 5)}.get, guard.restarted)
    assert guard.inputs == [Point(5, 5)]


def test_a_button_that_is_still_sliding_is_not_clicked():
    guard, heights = FakeGuard("F2"), iter(range(99))
    RestartLadder(guard).climb(lambda kind: Point(5, next(heights)), guard.restarted)
    assert guard.inputs == ["F2"]


def test_a_browser_gets_no_new_window_and_the_person_is_asked_last():
    guard = FakeGuard(program="Chromium")
    with pytest.raises(NoBoard, match="no new game appeared"):
        RestartLadder(guard).climb(no_button, guard.restarted)
    assert (guard.inputs, guard.released) == (["F2", "n", "Control+r"], True)


@pytest.mark.parametrize(("won", "keys"), [(True, ["Enter", "Escape"]), (False, ["Escape"])])
def test_only_a_wins_dialog_gets_enter(won, keys):
    guard = FakeGuard(dialog_closes_at="Escape")
    assert dismiss_dialogs(guard, accept=won)
    assert guard.inputs == keys


def test_a_dialog_that_will_not_close_is_named():
    with pytest.raises(NoBoard, match="'High scores' will not close"):
        dismiss_dialogs(FakeGuard(dialog_closes_at="never"), accept=False)
