"""A pane on macOS: a clear window that ignores the mouse. It has not been run on a Mac.

AppKit works only on a program's main thread, which the dashboard cannot lend. So the window
belongs to a second program, which ends when this one does.
"""

import multiprocessing
from contextlib import suppress
from typing import Any

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Image
from gridsight.screens.units import Scale
from gridsight.vision.images import encoded

_GONE = "the overlay's window could not be kept open; watch without it"
_EVENT_SECONDS = 0.02


class MacPane:
    blur = 1

    def __init__(self, scale: Scale) -> None:
        context = multiprocessing.get_context("spawn")
        self._scale, (self._pipe, theirs) = scale, context.Pipe()
        self._process = context.Process(target=keep_a_window, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self.window: int | None = self._ask(None)

    def _ask(self, request: object) -> int:
        """Gives the window's number, once the request has been carried out."""
        try:
            self._pipe.send(request)
            return int(self._pipe.recv())
        except (EOFError, OSError):
            raise Unavailable(_GONE) from None

    def show(self, box: Box, picture: Image) -> None:
        corner = self._scale.logical(Point(box.left, box.top))
        size = self._scale.logical(Point(box.width, box.height))
        self.window = self._ask((*corner, *size, encoded(picture)))

    def is_showing(self) -> bool:
        return True

    def hide(self) -> None:
        self._ask(None)

    def close(self) -> None:
        self._pipe.close()
        self._process.join(2)


def keep_a_window(pipe: Any) -> None:
    """Shows each picture that comes with its place in points, and hides the window for None."""
    import AppKit

    program = AppKit.NSApplication.sharedApplication()
    program.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)
    program.finishLaunching()
    window = AppKit.NSWindow.alloc().initWithContentRect_styleMask_backing_defer_(
        ((0, 0), (1, 1)), AppKit.NSWindowStyleMaskBorderless, AppKit.NSBackingStoreBuffered, False
    )
    window.setOpaque_(False)
    window.setBackgroundColor_(AppKit.NSColor.clearColor())
    window.setHasShadow_(False)
    window.setIgnoresMouseEvents_(True)
    window.setLevel_(AppKit.NSStatusWindowLevel)
    window.setCollectionBehavior_(
        AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces
        | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
    )
    view = AppKit.NSImageView.alloc().init()
    view.setImageScaling_(AppKit.NSImageScaleAxesIndependently)
    window.setContentView_(view)
    # Ctrl-C reaches both programs, and the first one reports it.
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            if pipe.poll(_EVENT_SECONDS):
                _carry_out(pipe.recv(), window, view)
                pipe.send(int(window.windowNumber()))
            while event := program.nextEventMatchingMask_untilDate_inMode_dequeue_(
                AppKit.NSEventMaskAny, None, AppKit.NSDefaultRunLoopMode, True
            ):
                program.sendEvent_(event)


def _carry_out(request: Any, window: Any, view: Any) -> None:
    import AppKit

    if request is None:
        window.orderOut_(None)
        return
    left, top, width, height, png = request
    data = AppKit.NSData.dataWithBytes_length_(png, len(png))
    view.setImage_(AppKit.NSImage.alloc().initWithData_(data))
    # AppKit counts upwards from the bottom of the first screen.
    bottom = AppKit.NSScreen.screens()[0].frame().size.height - top - height
    window.setFrame_display_(((left, bottom), (width, height)), True)
    window.orderFrontRegardless()
