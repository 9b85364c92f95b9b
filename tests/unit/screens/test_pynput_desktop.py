"""A desktop's pixels and its pointer agree at every scale, and its clicks are paced."""

import subprocess
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from gridsight.core.clock import FakeClock
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button
from gridsight.screens.capture import Capture
from gridsight.screens.pynput_desktop import PynputDesktop


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2])
def test_a_pixel_that_is_seen_is_the_pixel_that_is_clicked(scale):
    pixels = np.zeros((round(400 * scale), round(1200 * scale), 4), np.uint8)
    pixels[round(120 * scale), round(200 * scale), :3] = 255

    def grab(box):
        left, top, right, bottom = (round(edge * scale) for edge in Box(*box).moved(600, 0))
        return pixels[top:bottom, left:right]

    monitor = {"left": -600, "top": 0, "width": 1200, "height": 400}
    presses = []
    mouse = SimpleNamespace(position=(0, 0), release=presses.append)
    mouse.press = lambda button: presses.append(mouse.position)
    desktop = PynputDesktop(
        None,
        Capture(SimpleNamespace(monitors=[monitor], grab=grab)),
        SimpleNamespace(
            Button=SimpleNamespace(left="left", right="right"), Controller=lambda: mouse
        ),
        mock.Mock(),
    )
    box = desktop.area().grown(-7)
    y, x = np.argwhere(desktop.grab(box)[..., 0])[0].tolist()
    desktop.click(Point(box.left + x, box.top + y), Button.PRIMARY)
    assert presses == [(-400, 120), "left"]
    assert desktop.pointer() == (box.left + x, box.top + y)


class SlowGame:
    """Takes a click only if the pointer rests from 8 ms before the press to 35 ms after it."""

    def __init__(self, clock):
        self._clock, self._place, self._moved_at = clock, None, 0
        self._pressed_at, self.taken = None, []

    @property
    def position(self):
        return self._place

    @position.setter
    def position(self, place):
        if place != self._place:
            if self._pressed_at is not None and self._clock.now() - self._pressed_at >= 0.035:
                self.taken.append(self._place)
            self._place, self._moved_at, self._pressed_at = place, self._clock.now(), None

    def press(self, button):
        if self._clock.now() - self._moved_at >= 0.008:
            self._pressed_at = self._clock.now()

    def release(self, button):
        pass


def desktop_of(mouse, clock):
    screen = SimpleNamespace(monitors=[{"left": 0, "top": 0, "width": 99, "height": 99}])
    pynput = SimpleNamespace(Button=mock.Mock(), Controller=lambda: mouse)
    return PynputDesktop(None, Capture(screen, 1), pynput, mock.Mock(), clock)


def test_clicks_are_paced_for_a_game_that_looks_at_the_pointer_late():
    game = SlowGame(clock := FakeClock())
    desktop, places = desktop_of(game, clock), [Point(10 * n, 5) for n in range(9)]
    for place in places:
        desktop.move(place)
        desktop.click(place, Button.PRIMARY)
    desktop.move(Point(0, 50))
    assert game.taken == places
    assert clock.now() < 0.06 * len(places)


def test_on_windows_the_program_that_lets_go_of_the_button_has_a_console_of_its_own(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", started := mock.Mock())
    desktop_of(mock.Mock(), FakeClock()).hold(True)
    assert started.call_args.kwargs["creationflags"] == 0x08000000
