"""A virtual pointer and keyboard. The compositor lets go of both if we die."""

import tempfile
import time

from gridsight.core.geometry import Box
from gridsight.core.screen import Button
from gridsight.screens.units import LogicalPoint
from gridsight.screens.wayland.wire import Wire

INTERFACES = ("zwlr_virtual_pointer_manager_v1", "zwp_virtual_keyboard_manager_v1")

_CREATE = 0
_MOTION_ABSOLUTE, _BUTTON, _FRAME = 1, 2, 4
_KEYMAP, _KEY, _MODIFIERS = 0, 1, 2
_XKB_TEXT, _CONTROL_MASK = 1, 4
_STEPS_IN_A_UNIT = 16

# Linux's own codes. A left-handed setting belongs to a real mouse, and does not touch these.
BUTTONS = {Button.PRIMARY: 0x110, Button.SECONDARY: 0x111}
_KEYS = {"Escape": 1, "Enter": 28, "Control": 29} | {f"F{n}": 58 + n for n in range(1, 11)}
for _first, _row in ((16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm")):
    _KEYS |= {letter: code for code, letter in enumerate(_row, _first)}
_LAYOUT = b"""xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us" };
};\0"""


def _now() -> int:
    return time.monotonic_ns() // 10**6


class Devices:
    def __init__(self, wire: Wire, layout: Box) -> None:
        self._wire, self._layout, seat = wire, layout, wire.bind("wl_seat")
        pointers, keyboards = map(wire.bind, INTERFACES)
        self._pointer, self._keyboard = wire.new_id(), wire.new_id()
        wire.send(pointers, _CREATE, seat, self._pointer)
        wire.send(keyboards, _CREATE, seat, self._keyboard)
        with tempfile.TemporaryFile(buffering=0) as file:
            wire.send(self._keyboard, _KEYMAP, _XKB_TEXT, file.write(_LAYOUT), file=file.fileno())
            wire.sync()

    def move(self, point: LogicalPoint) -> None:
        layout = self._layout
        place = (point.x - layout.left, point.y - layout.top, layout.width, layout.height)
        steps = (round(units * _STEPS_IN_A_UNIT) for units in place)
        self._wire.send(self._pointer, _MOTION_ABSOLUTE, _now(), *steps)
        self._wire.send(self._pointer, _FRAME)

    def set_button(self, button: Button, down: bool) -> None:
        self._wire.send(self._pointer, _BUTTON, _now(), BUTTONS[button], down)
        self._wire.send(self._pointer, _FRAME)

    def press(self, chord: str) -> None:
        names = chord.split("+")
        for down, order in ((True, names), (False, names[::-1])):
            for name in order:
                self._wire.send(self._keyboard, _KEY, _now(), _KEYS[name], down)
                if name == "Control":
                    self._wire.send(self._keyboard, _MODIFIERS, _CONTROL_MASK * down, 0, 0, 0)
