"""Which windows on Windows are dialogs. It needs no conftest, so it runs under Wine too."""

import os
import sys
from contextlib import closing

import pytest

from gridsight.screens.desktop import open_desktop
from gridsight.screens.windows_styles import Styles

POPUP, VISIBLE, DISABLED, CAPTION = 0x80000000, 0x10000000, 0x08000000, 0x00C00000
TRANSPARENT, TOOL, LAYERED, NO_ACTIVATE = 0x20, 0x80, 0x80000, 0x08000000
# Each is its styles, whether it disables its owner, and what it is to the owner.
OWNED = {
    "a message box": (CAPTION, 0, True, "dialog"),
    "a modeless dialog": (CAPTION, 0, False, "dialog"),
    "a modal card with no frame": (0, TOOL, True, "dialog"),
    "a floating toolbar": (CAPTION, TOOL, False, "other"),
    "a toolbar behind a modal dialog": (CAPTION | DISABLED, TOOL, True, "other"),
    "a tip": (0, TOOL | NO_ACTIVATE, True, "other"),
    "a drop-down list": (0, 0, False, "other"),
    "a status bubble": (0, TOOL | TRANSPARENT | LAYERED, False, "overlay"),
}


@pytest.mark.parametrize("name", OWNED)
def test_the_styles_tell_a_dialog(name):
    plain, extended, modal, kind = OWNED[name]
    styles = Styles(POPUP | plain, extended)
    assert styles.is_dialog_of(Styles(CAPTION | DISABLED * modal, 0)) == (kind == "dialog")
    assert styles.lets_clicks_through == (kind == "overlay")


@pytest.mark.skipif(
    sys.platform != "win32" or not os.environ.get("GRIDSIGHT_TEST_THIS_DESKTOP"),
    reason="needs a Windows desktop of its own",
)
@pytest.mark.parametrize("name", OWNED)
def test_the_window_list_tells_a_dialog(name):
    import ctypes
    from ctypes import wintypes

    user32 = ctypes.WinDLL("user32")
    create = user32.CreateWindowExW
    create.restype = wintypes.HWND
    create.argtypes = [wintypes.DWORD, wintypes.LPCWSTR, wintypes.LPCWSTR, wintypes.DWORD]
    create.argtypes += [ctypes.c_int] * 4 + [wintypes.HWND] * 4

    def window(title, plain, extended, owner):
        style = POPUP | VISIBLE | plain
        return create(extended, "STATIC", title, style, 99, 99, 200, 200, owner, None, None, None)

    plain, extended, modal, kind = OWNED[name]
    with closing(open_desktop(keys=False)) as desktop:
        game = window("Game", CAPTION | DISABLED * modal, 0, None)
        owned = window(name, plain, extended, game)
        parents = {each.id: each.parent for each in desktop.list_windows()}
        user32.DestroyWindow(wintypes.HWND(game))
    assert parents[game] is None
    assert (
        parents.get(owned, "absent") == {"dialog": game, "other": None, "overlay": "absent"}[kind]
    )
