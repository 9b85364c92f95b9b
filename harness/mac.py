"""A stand-in for macOS: Quartz's window list, its hit test and keys, and Accessibility."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import numpy as np

from gridsight.core.geometry import Box, Point
from gridsight.screens.capture import Capture

WIDTH, HEIGHT = 1440, 900
ON_SCREEN_ONLY, COMMAND = 1, 1 << 20


@dataclass
class MacWindow:
    number: int
    program: str
    title: str
    bounds: tuple
    layer: int = 0
    kind: str | None = "AXStandardWindow"
    """Its subrole, or `AXSheet`, or None if Accessibility does not list it."""
    takes_clicks: bool = True
    on_screen: bool = True
    actions: list = field(default_factory=list)

    @property
    def process(self):
        return sum(map(ord, self.program))

    @property
    def box(self):
        x, y, width, height = self.bounds
        return Box(x, y, x + width, y + height)

    def entry(self):
        return {
            "kCGWindowNumber": self.number,
            "kCGWindowOwnerName": self.program,
            "kCGWindowOwnerPID": self.process,
            "kCGWindowName": self.title,
            "kCGWindowLayer": self.layer,
            "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), self.bounds, strict=True)),
        } | ({"kCGWindowIsOnscreen": True} if self.on_screen else {})


class Mac:
    """A Retina screen that gives only its wallpaper. `windows` run front to back."""

    def __init__(self):
        self.windows, self.keys_down, self.posted = [], set(), []
        self.layout = dict(enumerate("asdfhgzxcv§bqweryt")) | {45: "n"}
        self.hit_test_works, self.focused_program = True, None
        self.AppKit, self.ApplicationServices = mock.MagicMock(), mock.MagicMock()
        self.Quartz, self.pynput = mock.MagicMock(), mock.MagicMock()
        self._be_quartz(self.Quartz)
        self._be_accessibility(self.ApplicationServices)
        self.AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_ = self._hit

    def _be_quartz(self, quartz):
        quartz.kCGWindowListOptionAll, quartz.kCGWindowListOptionOnScreenOnly = 0, ON_SCREEN_ONLY
        quartz.kCGWindowListExcludeDesktopElements, quartz.kCGEventFlagMaskCommand = 16, COMMAND
        quartz.CGWindowListCopyWindowInfo = lambda options, _: [
            each.entry() for each in self.windows if each.on_screen or not options & ON_SCREEN_ONLY
        ]
        quartz.CGDisplayBounds().size = SimpleNamespace(width=WIDTH, height=HEIGHT)
        quartz.CGEventSourceKeyState = lambda _, code: code in self.keys_down
        quartz.CGEventCreateKeyboardEvent = lambda _, code, down: [code, down]
        quartz.CGEventSetFlags = list.append
        quartz.CGEventPost = lambda _, event: self.posted.append(tuple(event))
        quartz.CGEventKeyboardGetUnicodeString = lambda event, *_: (1, self.layout.get(event[0]))

    def _hit(self, place, below):
        numbers, point = [each.number for each in self.windows], Point(place[0], HEIGHT - place[1])
        for each in self.windows[numbers.index(below) + 1 if below else 0 :]:
            if each.on_screen and each.takes_clicks and each.box.holds(point):
                return each.number if self.hit_test_works else 0
        return 0

    def _be_accessibility(self, services):
        services.AXUIElementCreateApplication = lambda process: process
        services.AXUIElementCreateSystemWide = lambda: "system"
        services.AXUIElementGetPid = lambda process, _: (0, process)
        services.AXValueGetValue = lambda value, *_: (True, value)
        services.AXUIElementCopyAttributeValue = self._attribute
        services.AXUIElementPerformAction = lambda window, action: window.actions.append(action)

    def _attribute(self, element, name, _):
        if element == "system":
            known = {"AXFocusedApplication": self.focused_program}
        elif isinstance(element, int):
            own = [each for each in self.windows if each.process == element]
            known = {"AXWindows": [each for each in own if each.kind not in (None, "AXSheet")]}
        else:
            (x, y, width, height), is_sheet = element.bounds, element.kind == "AXSheet"
            own = [each for each in self.windows if each.process == element.process]
            known = {
                "AXRole": "AXSheet" if is_sheet else "AXWindow",
                "AXSubrole": None if is_sheet else element.kind,
                "AXTitle": element.title,
                "AXPosition": SimpleNamespace(x=x, y=y),
                "AXSize": SimpleNamespace(width=width, height=height),
                "AXChildren": [each for each in own if each.kind == "AXSheet" and element.title],
            }
        return (-25212, None) if known.get(name) is None else (0, known[name])

    def open(self):
        module = import_module("gridsight.screens.macos")
        retina = SimpleNamespace(
            monitors=[{"left": -800, "top": 0, "width": WIDTH + 800, "height": HEIGHT}],
            grab=lambda box: np.zeros((2 * Box(*box).height, 2 * Box(*box).width, 4), np.uint8),
            close=lambda: None,
        )
        module.Capture = lambda: Capture(retina)
        self.screen = module.MacScreen("F8")
        return self.screen


@contextmanager
def stand_in_mac():
    mac, package = Mac(), import_module("gridsight.screens")
    names = ("AppKit", "ApplicationServices", "Quartz", "pynput")
    with (
        mock.patch.dict(sys.modules, {name: getattr(mac, name) for name in names}),
        mock.patch.dict(vars(package)),
    ):
        for name in ("macos", "macos_accessibility", "macos_keyboard"):
            sys.modules.pop(f"gridsight.screens.{name}", None)
            vars(package).pop(name, None)
        yield mac
        if hasattr(mac, "screen"):
            mac.screen.close()
