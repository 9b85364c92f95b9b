"""A desktop's pixels and its pointer agree at every scale."""

from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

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
    listener = mock.Mock()
    desktop = PynputDesktop(
        "F8",
        Capture(SimpleNamespace(monitors=[monitor], grab=grab)),
        SimpleNamespace(
            Button=SimpleNamespace(left="left", right="right"), Controller=lambda: mouse
        ),
        SimpleNamespace(Key=None, Controller=lambda: None, Listener=lambda on_press: listener),
    )
    box = desktop.area().grown(-7)
    y, x = np.argwhere(desktop.grab(box)[..., 0])[0].tolist()
    desktop.click(Point(box.left + x, box.top + y), Button.PRIMARY)
    assert presses == [(-400, 120), "left"]
    assert desktop.pointer() == (box.left + x, box.top + y)
