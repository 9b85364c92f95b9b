"""The keyboard on macOS, through Quartz alone, since that is safe on any thread."""

import Quartz

_CODES = {"Control": 0x37, "Enter": 0x24, "Escape": 0x35, "Space": 0x31, "Tab": 0x30}
_CODES |= {"F2": 0x78, "F5": 0x60, "F8": 0x64, "F9": 0x65}
"""`Control` is the key for shortcuts, which here is Command."""
_US_LAYOUT = "asdfhgzxcv§bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm"
"""Each sign stands at its key's code."""


class MacKeyboard:
    def __init__(self) -> None:
        self._flags = 0

    def set(self, name: str, down: bool) -> None:
        if name == "Control":
            self._flags = Quartz.kCGEventFlagMaskCommand if down else 0
        event = Quartz.CGEventCreateKeyboardEvent(None, _code_of(name), down)
        Quartz.CGEventSetFlags(event, self._flags)
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)

    def is_down(self, name: str) -> bool:
        state = Quartz.kCGEventSourceStateCombinedSessionState
        return bool(Quartz.CGEventSourceKeyState(state, _CODES[name]))


def _code_of(name: str) -> int:
    """Finds a letter in the person's layout. One with no Latin letters has the US shortcuts."""
    if name in _CODES:
        return _CODES[name]
    for code in range(len(_US_LAYOUT)):
        event = Quartz.CGEventCreateKeyboardEvent(None, code, True)
        if Quartz.CGEventKeyboardGetUnicodeString(event, 1, None, None)[1] == name:
            return code
    return _US_LAYOUT.index(name)
