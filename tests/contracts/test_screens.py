"""One conformance suite for every `Screen`. It needs no conftest, so it runs under Wine too."""

import os
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace
from unittest import mock
from urllib.parse import quote

import numpy as np
import pytest

from gridsight.core.clues import Clue, Look, Mark
from gridsight.core.errors import BadOption, Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button, Screen, Window
from gridsight.screens.desktop import open_desktop
from gridsight.screens.overlay.opening import open_overlay
from gridsight.screens.overlay.sprites import sprites_for
from gridsight.vision.lattice import Lattice
from harness import probe
from harness.desktop import Desktop, missing, skip_for_want_of, wait_for
from harness.probe import Probe
from harness.sway import Sway

TITLE = "Probe é"
# Each is how to start the desktop, the back end to use on it, and its pixels to a unit.
ON_LINUX = {
    "x11": (Desktop, "x11", 1),
    "x11, left-handed": (Desktop, "x11", 1),
    "sway": (Sway, "sway", 1),
    "sway at scale 2": (lambda home: Sway(home, "resolution 1600x1200 scale 2"), "sway", 2),
    "sway at 1.5, left of a second monitor": (
        lambda home: Sway(
            home,
            "resolution 1500x900 scale 1.5 position 200 100",
            "resolution 800x600 position 1200 0",
        ),
        "sway",
        1.5,
    ),
    "sway, turned": (lambda home: Sway(home, "resolution 800x1000 transform 90"), "sway", 1),
    "xwayland": (Sway, "xwayland", 1),
}
ON_GNOME = {"gnome": ("1280x800", 1), "gnome at 1.5": ("1500x900", 1.5)}
PAGE = f"""<body style="margin: 0; background: {probe.BLUE}">
<div style="position: fixed; margin: 60px 100px; padding: 10px; background: {probe.ORANGE}"></div>
<script>
  events = [];
  for (const name of ["down", "up"]) addEventListener(`mouse${{name}}`, (e) =>
    events.push([name, e.button ? "secondary" : "primary", e.x, e.y]));
  onkeydown = (e) => events.push(["key", (e.ctrlKey ? "Control+" : "") + e.key]);
</script>"""


@contextmanager
def in_a_page():
    from gridsight.screens.browser import installed_browser, open_page

    if not installed_browser():
        skip_for_want_of("Chrome, Edge or Chromium")
    with open_page(f"data:text/html,{quote(PAGE)}", True, (probe.WIDTH, probe.HEIGHT)) as page:

        def take():
            return [tuple(event) for event in page.evaluate("events.splice(0)")]

        yield SimpleNamespace(
            screen=(screen := page.as_screen()),
            window=screen.windows.list_windows()[0],
            take=take,
            scale=1,
            desktop=False,
        )


@contextmanager
def on_a_desktop(kind, home):
    if not find_spec("_tkinter"):
        pytest.skip("needs Python's tkinter")
    with ExitStack() as stack:
        scale, swap = 1, {}
        if kind in ON_LINUX:
            start, back_end, scale = ON_LINUX[kind]
            if lacking := missing("sway", "Xwayland", "xhost", "xmodmap"):
                skip_for_want_of(", ".join(lacking))
            desktop = stack.enter_context(start(home))
            settings = desktop.env | {"GRIDSIGHT_DESKTOP": back_end}
            stack.enter_context(mock.patch.dict(os.environ, settings, clear=True))
            # python-xlib shares one table of events among servers that number them differently.
            fresh = import_module("Xlib.protocol.event").event_class.copy()
            stack.enter_context(mock.patch("Xlib.protocol.display.Display.event_classes", fresh))
            if "left-handed" in kind:
                desktop.start("xmodmap", "-e", "pointer = 3 2 1").wait()
        try:
            screen = stack.enter_context(closing(open_desktop()))
        except Unavailable as lack:
            pytest.fail(str(lack))
        if kind == "windows, left-handed":
            import ctypes

            # Wine keeps the setting, but leaves out the swap that Windows makes on the way.
            if hasattr(ctypes.windll.ntdll, "wine_get_version"):
                swap = {"primary": "secondary", "secondary": "primary"}
            stack.callback(
                ctypes.windll.user32.SwapMouseButton, ctypes.windll.user32.SwapMouseButton(1)
            )
        shown = stack.enter_context(Probe(TITLE))

        def take():
            events = [shown.events.pop(0) for _ in range(len(shown.events))]
            return [tuple(swap.get(part, part) for part in event) for event in events]

        window = window_called(screen, TITLE)
        yield SimpleNamespace(
            screen=Screen.of_desktop(screen), window=window, take=take, scale=scale, desktop=True
        )


@contextmanager
def on_gnome(kind, home):
    from harness.gnome import gnome_or_skip

    size, scale = ON_GNOME[kind]
    with (
        gnome_or_skip(home, size, scale) as gnome,
        mock.patch.dict(os.environ, gnome.env, clear=True),
        closing(gnome.person.answering(open_desktop)) as screen,
        Probe(TITLE) as shown,
    ):
        # No window is named there, so its box is where its colour is. A click gives it the focus.
        def blue():
            blues, greens, _ = screen.grab(screen.area()).transpose(2, 0, 1)
            found = np.argwhere((blues > 0x88) & (greens < 0x48))
            is_whole = len(found) > 0.9 * probe.WIDTH * probe.HEIGHT * scale**2
            return is_whole and Box(*found.min(axis=0)[::-1], *found.max(axis=0)[::-1] + 1)

        def take():
            return [shown.events.pop(0) for _ in range(len(shown.events))]

        def blue_at_rest():
            # A new window grows into place.
            first = blue()
            time.sleep(0.4)
            return first == blue() and first

        window = Window(1, "", Box(*map(int, wait_for(blue_at_rest))))
        made = SimpleNamespace(
            screen=Screen.of_desktop(screen), window=window, take=take, scale=scale, desktop=False
        )
        made.whole_monitor = True
        screen.click(window.box.centre, Button.PRIMARY)
        events_at(made, 2)
        yield made


def window_called(screen, title):
    def at_rest():
        found = [window for window in screen.list_windows() if window.title == title]
        settled = (
            found and seen[-1:] == found and screen.window_at(found[0].box.centre) == found[0].id
        )
        seen.extend(found)
        return settled and found[0]

    seen = []
    return wait_for(at_rest)


def kinds():
    if sys.platform == "linux":
        return [*ON_LINUX, *ON_GNOME, "page"]
    # It moves the person's own mouse.
    if not os.environ.get("GRIDSIGHT_TEST_THIS_DESKTOP"):
        return ["page"]
    return (
        ["windows", "windows, left-handed", "page"]
        if sys.platform == "win32"
        else ["macos", "page"]
    )


@pytest.fixture(scope="module", params=kinds())
def rig(request, tmp_path_factory):
    kind = request.param
    start = on_gnome if kind in ON_GNOME else on_a_desktop
    with in_a_page() if kind == "page" else start(kind, tmp_path_factory.mktemp("home")) as made:
        yield made


def events_at(rig, count):
    events = []
    wait_for(lambda: events.extend(rig.take()) or len(events) >= count)
    return events


def at(rig, x, y):
    return Point(
        rig.window.box.left + round(x * rig.scale), rig.window.box.top + round(y * rig.scale)
    )


def test_a_grab_shows_the_window_where_its_box_says(rig):
    box = rig.window.box
    assert rig.screen.frames.area().overlap(box) == box
    assert (box.width, box.height) == pytest.approx((300 * rig.scale, 200 * rig.scale), abs=1)

    def orange():
        picture = rig.screen.frames.grab(box)
        assert (picture.shape, picture.dtype) == ((box.height, box.width, 3), np.uint8)
        return np.argwhere(
            np.abs(picture.astype(int) - (0x20, 0x80, 0xF0)).max(axis=2) < 20
        ).tolist()

    (top, left), *_, (bottom, right) = wait_for(orange)
    expected = [edge * rig.scale for edge in probe.MARK]
    assert [left, top, right + 1, bottom + 1] == pytest.approx(expected, abs=rig.scale - 0.5)
    corner = Box(*at(rig, 103, 63), *at(rig, 110, 70))
    assert rig.screen.frames.grab(corner).reshape(-1, 3).tolist()[-1] == [0x20, 0x80, 0xF0]


@pytest.mark.parametrize("button", Button)
def test_a_click_lands_on_that_pixel_with_that_button_and_is_released(rig, button):
    rig.screen.input.click(at(rig, 110, 70), button)
    place = [pytest.approx(edge, abs=rig.scale % 1 * 2) for edge in (110, 70)]
    assert events_at(rig, 2) == [("down", button, *place), ("up", button, *place)]
    assert rig.screen.input.pointer() in (None, at(rig, 110, 70))


def test_a_drag(rig):
    for place, down in (((40, 40), True), ((200, 150), False)):
        rig.screen.input.move(at(rig, *place))
        wait_for(lambda: rig.screen.input.pointer() in (None, at(rig, *place)))  # noqa: B023
        rig.screen.input.hold(down)
    down, up = events_at(rig, 2)
    assert (down[:2], up[:2]) == (("down", "primary"), ("up", "primary"))
    assert (*down[2:], *up[2:]) == pytest.approx((40, 40, 200, 150), abs=1)


def test_keys_reach_the_focused_window(rig):
    rig.screen.windows.bring_to_front(rig.window)
    wait_for(lambda: rig.screen.windows.focused() == rig.window.id)
    for chord in ("F2", "Control+n", "Escape"):
        rig.screen.input.press(chord)
    names = [name for _, name in events_at(rig, 4)]
    assert [names[0], *names[2:]] == ["F2", "Control+n", "Escape"]


def test_the_stop_and_pause_keys_are_heard(rig):
    if not rig.desktop:
        assert not rig.screen.hot_keys.stop_key_pressed()
        return
    assert not rig.screen.hot_keys.stop_key_pressed()
    rig.screen.input.press("F9")
    wait_for(rig.screen.hot_keys.pause_key_pressed)
    assert not rig.screen.hot_keys.pause_key_pressed()
    rig.screen.input.press("F8")
    wait_for(rig.screen.hot_keys.stop_key_pressed)
    rig.take()


def test_windows_cover_come_to_the_front_and_close(rig):
    screen, point = rig.screen.windows, rig.window.box.centre
    assert screen.window_at(point) == rig.window.id
    if getattr(rig, "whole_monitor", False):
        assert screen.box_of(rig.window.id) == (area := rig.screen.frames.area())
        assert screen.window_at(Point(area.right, point.y)) is None
        return
    assert screen.box_of(rig.window.id) == rig.window.box
    assert screen.window_at(Point(rig.window.box.right + 30, point.y)) != rig.window.id
    if not rig.desktop:
        return
    with Probe("Cover", "500x400+60+50"):
        cover = window_called(screen, "Cover")
        assert screen.window_at(point) == cover.id
        order = [window.id for window in screen.list_windows()]
        assert order.index(cover.id) < order.index(rig.window.id)
        screen.bring_to_front(rig.window)
        wait_for(lambda: screen.window_at(point) == screen.focused() == rig.window.id)
    wait_for(lambda: screen.box_of(cover.id) is None)


def test_an_overlay_is_seen_by_people_only_and_lets_clicks_through(rig):
    lattice, box = Lattice.even(rig.window.box.grown(-20), 6, 4), rig.window.box
    marks = tuple(Mark((x, 1), look) for x, look in enumerate(Look))
    sprites, frames = sprites_for(Clue(True, marks), lattice), rig.screen.frames
    bare, focused = frames.grab(box), rig.screen.windows.focused()
    if "wayland" in type(frames).__module__:
        with pytest.raises(BadOption, match="Wayland"), open_overlay(rig.screen):
            pass
        return
    with open_overlay(rig.screen) as (marker, screen):
        marker.want(sprites)
        marker.refresh()
        area = sum(sprite.mask.sum() for sprite in sprites)
        wait_for(lambda: (frames.grab(box) != bare).any(axis=2).sum() == area)
        assert np.array_equal(screen.frames.grab(box), bare)
        y, x = np.argwhere(sprites[-1].mask)[0].tolist()
        on_a_mark = Point(sprites[-1].box.left + x, sprites[-1].box.top + y)
        assert screen.windows.window_at(on_a_mark) == rig.window.id
        assert screen.windows.focused() == focused
        rig.take()
        screen.input.click(on_a_mark, Button.PRIMARY)
        assert [event[0] for event in events_at(rig, 2)] == ["down", "up"]
    wait_for(lambda: np.array_equal(frames.grab(box), bare))
