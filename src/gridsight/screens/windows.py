"""The desktop on Windows. Once DPI-aware, a process sees physical pixels everywhere."""

import ctypes
import sys
from contextlib import suppress
from ctypes import wintypes
from typing import Any

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Window
from gridsight.screens.capture import Capture
from gridsight.screens.pynput_desktop import PynputDesktop
from gridsight.screens.windows_styles import Styles

assert sys.platform == "win32"

_PER_MONITOR_V2, _PER_MONITOR = -4, 2
_SM_SWAPBUTTON, _GA_ROOT, _GW_OWNER, _SW_RESTORE = 23, 2, 4, 9
_DWMWA_CLOAKED, _GWL_STYLE, _GWL_EXSTYLE = 14, -16, -20
_DOWN_NOW, _DOWN_SINCE_LAST_ASKED = 0x8000, 1

_user32 = ctypes.WinDLL("user32")
_user32.WindowFromPoint.argtypes = [wintypes.POINT]
for _function in ("WindowFromPoint", "GetAncestor", "GetWindow", "GetForegroundWindow"):
    getattr(_user32, _function).restype = wintypes.HWND
_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)


def _become_dpi_aware() -> None:
    """Asks for physical pixels. Windows keeps the first setting, so this must come before mss's."""
    with suppress(AttributeError):
        if _user32.SetProcessDpiAwarenessContext(ctypes.c_void_p(_PER_MONITOR_V2)):
            return
    with suppress(AttributeError, OSError):
        ctypes.WinDLL("shcore").SetProcessDpiAwareness(_PER_MONITOR)


class _Keyboard:
    def __init__(self, keyboard: Any) -> None:
        self._controller, self._keys = keyboard.Controller(), keyboard.Key

    def _key(self, name: str) -> Any:
        special = {"Control": "ctrl", "Escape": "esc"}.get(name, name.lower())
        return name if len(name) == 1 else getattr(self._keys, special)

    def set(self, name: str, down: bool) -> None:
        self._controller.touch(self._key(name), down)

    def is_down(self, name: str) -> bool:
        state = _user32.GetAsyncKeyState(self._key(name).value.vk)
        return bool(state & (_DOWN_NOW | _DOWN_SINCE_LAST_ASKED))


class WindowsScreen(PynputDesktop):
    def __init__(self, stop_key: str | None) -> None:
        _become_dpi_aware()
        from pynput import keyboard, mouse

        super().__init__(stop_key, Capture(), mouse, _Keyboard(keyboard))

    def scaling(self) -> str:
        awareness = ctypes.c_int()
        ctypes.WinDLL("shcore").GetProcessDpiAwareness(None, ctypes.byref(awareness))
        if awareness.value != _PER_MONITOR:
            raise Unavailable(
                "Windows scales this Python's pixels; in the properties of python.exe, under "
                "Compatibility, turn off the high DPI override"
            )
        return "every monitor is seen in its own pixels"

    def buttons_are_swapped(self) -> bool:
        return bool(_user32.GetSystemMetrics(_SM_SWAPBUTTON))

    def list_windows(self) -> list[Window]:
        handles: list[int] = []

        def collect(handle: int, _: int) -> bool:
            handles.append(handle)
            return True

        _user32.EnumWindows(_EachWindow(collect), 0)
        return [self._describe(handle) for handle in handles if _is_shown(wintypes.HWND(handle))]

    def _describe(self, id_: int) -> Window:
        handle = wintypes.HWND(id_)
        title, kind = ctypes.create_unicode_buffer(512), ctypes.create_unicode_buffer(256)
        _user32.GetWindowTextW(handle, title, len(title))
        _user32.GetClassNameW(handle, kind, len(kind))
        box = None if _user32.IsIconic(handle) else self.box_of(id_)
        owner = _user32.GetWindow(handle, _GW_OWNER)
        is_dialog = owner and _styles(handle).is_dialog_of(_styles(wintypes.HWND(owner)))
        parent = owner if is_dialog else None
        return Window(id_, title.value, box or Box(0, 0, 0, 0), kind.value, parent)

    def window_at(self, point: Point) -> int | None:
        control = _user32.WindowFromPoint(wintypes.POINT(*point))
        return _user32.GetAncestor(wintypes.HWND(control), _GA_ROOT) if control else None

    def box_of(self, window: int) -> Box | None:
        handle, size, corner = wintypes.HWND(window), wintypes.RECT(), wintypes.POINT()
        if not _user32.GetClientRect(handle, ctypes.byref(size)):
            return None
        _user32.ClientToScreen(handle, ctypes.byref(corner))
        return Box(0, 0, size.right, size.bottom).moved(corner.x, corner.y)

    def focused(self) -> int | None:
        handle: int | None = _user32.GetForegroundWindow()
        return handle

    def bring_to_front(self, window: Window) -> None:
        handle = wintypes.HWND(window.id)
        if _user32.IsIconic(handle):
            _user32.ShowWindow(handle, _SW_RESTORE)
        if _user32.SetForegroundWindow(handle) and _user32.BringWindowToTop(handle):
            return
        # Only the foreground thread may hand the foreground on, so join its input for a moment.
        ours = ctypes.WinDLL("kernel32").GetCurrentThreadId()
        theirs = _user32.GetWindowThreadProcessId(wintypes.HWND(self.focused()), None)
        _user32.AttachThreadInput(ours, theirs, True)
        _user32.BringWindowToTop(handle)
        _user32.SetForegroundWindow(handle)
        _user32.AttachThreadInput(ours, theirs, False)


def _styles(handle: wintypes.HWND) -> Styles:
    return Styles(*(_user32.GetWindowLongW(handle, kind) for kind in (_GWL_STYLE, _GWL_EXSTYLE)))


def _is_shown(handle: wintypes.HWND) -> bool:
    """Says whether a window is really on the screen, and is no overlay.

    Suspended store apps and windows of other virtual desktops are 'visible' but cloaked.
    """
    if not _user32.IsWindowVisible(handle) or _styles(handle).lets_clicks_through:
        return False
    cloaked = wintypes.DWORD()
    ctypes.windll.dwmapi.DwmGetWindowAttribute(
        handle, _DWMWA_CLOAKED, ctypes.byref(cloaked), ctypes.sizeof(cloaked)
    )
    return not cloaked.value
