"""The macOS back end, against stand-ins for Apple's frameworks and pynput."""

import pytest

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from harness.desktop import wait_for
from harness.mac import COMMAND, HEIGHT, WIDTH, MacWindow, stand_in_mac

WHOLE_SCREEN = (0, 0, WIDTH, HEIGHT)


@pytest.fixture
def mac():
    with stand_in_mac() as stand_in:
        yield stand_in


def overlay(number, program, layer):
    return MacWindow(number, program, program, WHOLE_SCREEN, layer, None, takes_clicks=False)


def game():
    return MacWindow(9, "Mines", "Expert", (-100, 100, 500, 300))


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
    mac.Quartz.CGPreflightListenEventAccess.return_value = False
    assert mac.open().stop_key is None
    assert "Input Monitoring" in caplog.text


def test_windows_in_points_are_given_in_retina_pixels(mac):
    mac.windows = [
        overlay(1, "Dock", layer=20),
        MacWindow(2, "Banner", "", (0, 0, 150, 150), layer=25),
        MacWindow(3, "Mines", "", (200, 200, 100, 50), kind="AXSheet"),
        MacWindow(4, "Mines", "Expert", (-100, 100, 500, 300)),
    ]
    screen = mac.open()
    _, alert, game = screen.list_windows()
    assert (game.box, alert.parent, game.parent) == (Box(-200, 200, 800, 800), 4, None)
    assert [screen.window_at(Point(at, at)) for at in (250, 350, 450, 900)] == [2, 4, 3, None]
    assert screen.focused() == 3
    screen.move(Point(-200, 300))
    assert mac.pynput.mouse.Controller().position == (-100, 150)
    assert screen.scaling().startswith("200%")


@pytest.mark.parametrize("hit_test_works", [True, False])
def test_an_overlay_is_neither_listed_nor_in_the_way_whatever_it_is_called(mac, hit_test_works):
    mac.windows = [overlay(1, "Screenshot", 24), overlay(2, "程序坞", 20), game()]
    mac.hit_test_works = hit_test_works
    screen = mac.open()
    assert [window.id for window in screen.list_windows()] == [9]
    assert screen.window_at(Point(300, 300)) == screen.focused() == 9


def test_a_whole_screen_that_does_take_clicks_is_in_the_way(mac):
    mac.windows = [MacWindow(1, "Launchpad", "", WHOLE_SCREEN, 27, None), game()]
    assert mac.open().window_at(Point(300, 300)) == 1


def test_a_toolbar_and_a_status_bubble_are_no_dialogs_and_have_no_focus(mac):
    toolbar = MacWindow(1, "Mines", "", (-100, 100, 500, 40), kind="AXUnknown")
    bubble = MacWindow(2, "Mines", "", (-100, 380, 200, 20), kind=None, takes_clicks=False)
    mac.windows = [toolbar, bubble, game()]
    screen = mac.open()
    assert [(window.id, window.parent) for window in screen.list_windows()] == [
        (1, None),
        (9, None),
    ]
    assert screen.focused() == 9
    mac.windows.insert(0, MacWindow(3, "Mines", "", (0, 120, 200, 150), 8, "AXDialog"))
    assert (screen.list_windows()[0].parent, screen.focused()) == (9, 3)


def test_the_game_has_no_focus_while_a_program_with_no_window_has_the_keyboard(mac):
    mac.windows, mac.focused_program = [game()], 1
    assert mac.open().focused() is None


def test_a_game_on_another_space_is_hidden_and_not_closed_and_is_itself_raised(mac):
    dashboard = MacWindow(1, "Mines", "Gridsight", game().bounds)
    mac.windows = [dashboard, away := game()]
    away.on_screen = False
    screen = mac.open()
    hidden = screen.list_windows()[1]
    assert (hidden.title, hidden.box.empty, screen.box_of(9).empty) == ("Expert", True, True)
    screen.bring_to_front(hidden)
    assert (dashboard.actions, away.actions) == ([], ["AXRaise"])
    mac.windows.remove(away)
    assert screen.box_of(9) is None


def test_keys_are_sent_in_the_persons_layout_and_heard_without_pynputs_keyboard(mac):
    screen = mac.open()
    for layout, code in ((mac.layout, 15), ({31: "r", 15: "p"}, 31), ({15: "к"}, 15)):
        mac.layout, mac.posted = layout, []
        screen.press("Control+r")
        held = [(55, True, COMMAND), (code, True, COMMAND), (code, False, COMMAND)]
        assert mac.posted == [*held, (55, False, 0)]
    assert not screen.stop_key_pressed()
    mac.keys_down |= {0x64, 0x65}
    wait_for(screen.stop_key_pressed)
    wait_for(screen.pause_key_pressed)
    assert not screen.pause_key_pressed()
    assert not mac.pynput.keyboard.mock_calls
