"""A pane on Windows: a layered, transparent, topmost window that is never activated."""

import ctypes
import sys
import threading
from concurrent.futures import Future
from ctypes import wintypes

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Image

assert sys.platform == "win32"

_TOPMOST, _TRANSPARENT, _TOOL_WINDOW, _LAYERED, _NO_ACTIVATE = 0x8, 0x20, 0x80, 0x80000, 0x8000000
_EXTENDED_STYLE = _TOPMOST | _TRANSPARENT | _TOOL_WINDOW | _LAYERED | _NO_ACTIVATE
_WS_POPUP, _WM_QUIT, _SW_HIDE, _ULW_ALPHA, _HWND_TOPMOST = 0x80000000, 0x12, 0, 2, -1
_SHOW_IN_PLACE = 0x1 | 0x2 | 0x10 | 0x40
"""SWP_NOSIZE, SWP_NOMOVE, SWP_NOACTIVATE and SWP_SHOWWINDOW."""
_BY_EACH_PIXELS_OPACITY = bytes([0, 0, 255, 1])
"""A BLENDFUNCTION: AC_SRC_OVER, no flags, no fading, AC_SRC_ALPHA."""

_user32, _gdi32 = ctypes.WinDLL("user32", use_last_error=True), ctypes.WinDLL("gdi32")
for _function in (
    _user32.CreateWindowExW,
    _gdi32.CreateCompatibleDC,
    _gdi32.CreateBitmap,
    _gdi32.SelectObject,
):
    _function.restype = wintypes.HANDLE


class WindowsPane:
    blur = 0

    def __init__(self) -> None:
        made: Future[int] = Future()
        # A window's own thread must keep taking its messages, or Windows calls it hung.
        self._thread = threading.Thread(target=_own_a_window, args=(made,), daemon=True)
        self._thread.start()
        self.window: int | None = made.result()
        self._handle = wintypes.HWND(self.window)

    def show(self, box: Box, picture: Image) -> None:
        canvas = wintypes.HDC(_gdi32.CreateCompatibleDC(None))
        bitmap = wintypes.HANDLE(
            _gdi32.CreateBitmap(box.width, box.height, 1, 32, picture.tobytes())
        )
        earlier = wintypes.HANDLE(_gdi32.SelectObject(canvas, bitmap))
        _user32.UpdateLayeredWindow(
            self._handle,
            None,
            ctypes.byref(wintypes.POINT(box.left, box.top)),
            ctypes.byref(wintypes.SIZE(box.width, box.height)),
            canvas,
            ctypes.byref(wintypes.POINT(0, 0)),
            0,
            _BY_EACH_PIXELS_OPACITY,
            _ULW_ALPHA,
        )
        _gdi32.SelectObject(canvas, earlier)
        _gdi32.DeleteObject(bitmap)
        _gdi32.DeleteDC(canvas)
        _user32.SetWindowPos(self._handle, wintypes.HWND(_HWND_TOPMOST), 0, 0, 0, 0, _SHOW_IN_PLACE)

    def is_showing(self) -> bool:
        return True

    def hide(self) -> None:
        _user32.ShowWindow(self._handle, _SW_HIDE)

    def close(self) -> None:
        _user32.PostThreadMessageW(self._thread.native_id, _WM_QUIT, None, None)
        self._thread.join(2)


def _own_a_window(made: Future[int]) -> None:
    style = wintypes.DWORD(_WS_POPUP)
    window = _user32.CreateWindowExW(
        _EXTENDED_STYLE, "STATIC", "", style, 0, 0, 1, 1, None, None, None, None
    )
    if not window:
        cause = ctypes.FormatError(ctypes.get_last_error())
        made.set_exception(Unavailable(f"Windows gave no window for the overlay ({cause})"))
        return
    made.set_result(window)
    message = wintypes.MSG()
    while _user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
        _user32.DispatchMessageW(ctypes.byref(message))
    _user32.DestroyWindow(wintypes.HWND(window))
