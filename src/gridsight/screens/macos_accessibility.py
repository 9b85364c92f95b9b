"""What Accessibility knows of a program's windows, and Quartz's list does not."""

from dataclasses import dataclass
from typing import Any

import ApplicationServices as services  # noqa: N813

from gridsight.screens.units import LogicalBox

_ANSWER_SECONDS = 0.25
_DIALOGS = ("AXDialog", "AXSystemDialog")


@dataclass(frozen=True)
class AccessibleWindow:
    """A window that a person can work in: no toolbar, tip or status bubble."""

    element: Any
    box: LogicalBox
    is_dialog: bool


def windows_of(process: int) -> list[AccessibleWindow]:
    found = []
    for window in _value(_program(process), "AXWindows") or []:
        kind = _value(window, "AXSubrole")
        is_dialog = kind in _DIALOGS or bool(_value(window, "AXModal"))
        if is_dialog or kind == "AXStandardWindow":
            found.append((window, is_dialog))
        children = _value(window, "AXChildren") or []
        found += [(child, True) for child in children if _value(child, "AXRole") == "AXSheet"]
    placed = ((element, _box_of(element), is_dialog) for element, is_dialog in found)
    return [AccessibleWindow(element, box, is_dialog) for element, box, is_dialog in placed if box]


def focused_process() -> int | None:
    program = _value(services.AXUIElementCreateSystemWide(), "AXFocusedApplication")
    if program is None:
        return None
    error, process = services.AXUIElementGetPid(program, None)
    return None if error else int(process)


def raise_window(process: int, window: AccessibleWindow | None) -> None:
    if window:
        services.AXUIElementSetAttributeValue(window.element, "AXMinimized", False)
        services.AXUIElementSetAttributeValue(window.element, "AXMain", True)
        services.AXUIElementPerformAction(window.element, "AXRaise")
    services.AXUIElementSetAttributeValue(_program(process), "AXFrontmost", True)


def title_of(window: AccessibleWindow) -> str:
    return str(_value(window.element, "AXTitle") or "")


def _program(process: int) -> Any:
    program = services.AXUIElementCreateApplication(process)
    services.AXUIElementSetMessagingTimeout(program, _ANSWER_SECONDS)
    return program


def _value(element: Any, attribute: str) -> Any:
    error, value = services.AXUIElementCopyAttributeValue(element, attribute, None)
    return None if error else value


def _box_of(element: Any) -> LogicalBox | None:
    position, extent = _value(element, "AXPosition"), _value(element, "AXSize")
    if position is None or extent is None:
        return None
    _, corner = services.AXValueGetValue(position, services.kAXValueCGPointType, None)
    _, size = services.AXValueGetValue(extent, services.kAXValueCGSizeType, None)
    return LogicalBox(corner.x, corner.y, corner.x + size.width, corner.y + size.height)
