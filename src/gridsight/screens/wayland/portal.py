"""The desktop on GNOME and KDE under Wayland: one monitor that the person has shared.

The portals name no windows and hear no keys. They do report the pointer, so taking the mouse
stops play, and so does ending the sharing in the desktop's own panel.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from gridsight.core.control import Control
from gridsight.core.errors import Stopped, Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button, Frames, HotKeys, Image, WholeMonitor
from gridsight.screens.aim import pointer_error
from gridsight.screens.wayland.bus import Bus
from gridsight.screens.wayland.devices import BUTTONS
from gridsight.screens.wayland.libpipewire import library
from gridsight.screens.wayland.sharing import KEYBOARD, POINTER, Sharing, require_portals
from gridsight.screens.wayland.steering import Steering
from gridsight.screens.wayland.stream import Stream

_KEYSYMS = {"Escape": 0xFF1B, "Enter": 0xFF0D, "Control": 0xFFE3}
_KEYSYMS |= {f"F{number}": 0xFFBD + number for number in range(1, 13)}
_AIMS = 3
_FAREWELL_SECONDS = 0.5
"""The pictures may end that long before the portal says that the sharing has."""


def require_portal_desktop(titles: bool) -> None:
    """Raises if this desktop cannot be shared, or if `titles` are needed. It shows no dialog."""
    with closing(Bus()) as bus:
        require_portals(bus)
    library()
    if titles:
        raise Unavailable(
            "this desktop names no Wayland windows; look for the game on the whole screen"
        )


class PortalScreen(WholeMonitor, Frames, HotKeys):
    def __init__(self, control: Control) -> None:
        """Waits for the person's consent, unless the desktop remembers it."""
        super().__init__(self)
        with ExitStack() as opened:
            self._sharing = sharing = Sharing(opened.enter_context(closing(Bus())), control)
            serial = sharing.details.get("pipewire-serial")
            self._stream = Stream(sharing.open_pipewire(), sharing.node, serial)
            opened.callback(self._stream.close)
            self._steering = Steering(sharing, self._stream)
            self._area = self._stream.area()
            self._opened = opened.pop_all()
        self._held = self._holds_the_focus = False

    @contextmanager
    def _while_shared(self) -> Iterator[None]:
        """Turns the person's ending of the sharing into a stop, whichever call meets it first."""
        self._stop_if_ended()
        try:
            yield
        except Unavailable:
            for _ in Control().polls(_FAREWELL_SECONDS):
                self._stop_if_ended()
            raise

    def _stop_if_ended(self) -> None:
        if self._sharing.was_ended():
            # They may have ended it to withdraw their consent, or to choose another monitor.
            self._sharing.forget()
            raise Stopped("the screen is no longer shared")

    def scaling(self) -> str:
        return str(self._steering.scale)

    def area(self) -> Box:
        return self._area

    def grab(self, box: Box) -> Image:
        with self._while_shared():
            return self._stream.grab(box)

    def move(self, point: Point) -> None:
        if not self._sharing.devices & POINTER:
            self._sharing.forget()
            raise Unavailable(
                "the screen was shared without control of the pointer; run this again, and turn "
                "on “Allow remote interaction” in the desktop's dialog"
            )
        self._holds_the_focus &= self._steering.is_where_it_was_sent()
        with self._while_shared():
            self._steering.move(point)

    def click(self, point: Point, button: Button) -> None:
        for _ in range(_AIMS):
            self.move(point)
            if self._steering.is_where_it_was_sent():
                self.hold(True, button)
                self.hold(False, button)
                return
        raise pointer_error(point, self.pointer())

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        """The compositor lets go of the button if we die."""
        if down and not self._steering.is_where_it_was_sent():
            return
        with self._while_shared():
            if down or self._held:
                self._sharing.notify("PointerButton", "iu", BUTTONS[button], down)
        self._held = down
        self._holds_the_focus |= down

    def press(self, chord: str) -> None:
        """Presses nothing unless the bot's own click was the last to give a window the focus."""
        is_ours = self._holds_the_focus and self._steering.is_where_it_was_sent()
        if not (is_ours and self._sharing.devices & KEYBOARD):
            return
        keys = [_KEYSYMS.get(name) or ord(name) for name in chord.split("+")]
        with self._while_shared():
            for down, order in ((True, keys), (False, keys[::-1])):
                for key in order:
                    self._sharing.notify("KeyboardKeysym", "iu", key, down)

    def pointer(self) -> Point | None:
        self._stop_if_ended()
        return self._stream.pointer

    def close(self) -> None:
        self._opened.close()
