"""The macOS back end, against stand-ins for Apple's frameworks and pynput."""

import sys
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.screens.capture import Capture


def entry(number, owner, name, bounds, layer=0):
    return {
        "kCGWindowNumber": number,
        "kCGWindowOwnerName": owner,
        "kCGWindowOwnerPID": len(owner),
        "kCGWindowName": name,
        "kCGWindowLayer": layer,
        "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), bounds, strict=True)),
    }


@pytest.fixture
def mac():
    """A Retina screen that gives only its wallpaper, as it does without the permission."""
    names = ("AppKit", "ApplicationServices", "Quartz", "pynput")
    frameworks = {name: mock.MagicMock() for name in names}
    retina = SimpleNamespace(
        monitors=[{"left": -800, "top": 0, "width": 2240, "height": 900}],
        grab=lambda box: np.zeros((2 * Box(*box).height, 2 * Box(*box).width, 4), np.uint8),
    )
    with mock.patch.dict(sys.modules, frameworks):
        sys.modules.pop("gridsight.screens.macos", None)
        module = import_module("gridsight.screens.macos")
        module.Capture = lambda: Capture(retina)
        yield SimpleNamespace(open=lambda: module.MacScreen("F8"), **frameworks)


@pytest.mark.parametrize(
    ("recording", "trusted", "named"),
    [
        (False, True, "Screen Recording"),
        (True, False, "Accessibility"),
        (False, False, "Screen Recording and Accessibility"),
    ],
)
def test_a_missing_permission_is_named_before_any_input(mac, recording, trusted, named):
    mac.Quartz.CGPreflightScreenCaptureAccess.return_value = recording
    mac.ApplicationServices.AXIsProcessTrusted.return_value = trusted
    with pytest.raises(Unavailable, match=f"lacks the {named} permission"):
        mac.open()
    assert mac.Quartz.CGRequestScreenCaptureAccess.called != recording
    assert not mac.pynput.mock_calls


def test_a_stop_key_that_cannot_be_heard_is_not_promised(mac, caplog):
    mac.pynput.keyboard.Listener().is_alive.return_value = False
    assert mac.open().stop_key is None
    assert "Input Monitoring" in caplog.text


def test_windows_in_points_are_given_in_retina_pixels(mac):
    mac.Quartz.CGWindowListCopyWindowInfo.return_value = [
        entry(1, "Dock", "Dock", (0, 0, 1440, 900), layer=20),
        entry(2, "Banner", "", (0, 0, 150, 150), layer=25),
        entry(3, "Mines", "", (200, 200, 100, 50)),
        entry(4, "Mines", "Expert", (-100, 100, 500, 300)),
    ]
    screen = mac.open()
    _, alert, game = screen.list_windows()
    assert (game.box, alert.parent, game.parent) == (Box(-200, 200, 800, 800), 4, None)
    assert [screen.window_at(Point(at, at)) for at in (250, 350, 450, 900)] == [2, 4, 3, None]
    assert screen.focused() == 3
    screen.move(Point(-200, 300))
    assert mac.pynput.mouse.Controller().position == (-100, 150)
    assert screen.scaling().startswith("200%")
