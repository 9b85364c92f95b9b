"""The desktop on sway. Wayland tells no one where the pointer is, so only the keys stop play."""

import logging
import os
import re
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import PAUSE_KEY, Button, Frames, Image, Window
from gridsight.screens.capture import Capture
from gridsight.screens.units import LogicalBox
from gridsight.screens.wayland import devices, screencopy, sway_ipc
from gridsight.screens.wayland.sway_ipc import RUN_COMMAND, Node, SwayIpc, windows_in
from gridsight.screens.wayland.wire import Wire

_HIDDEN = Box(0, 0, 0, 0)
_MARK = "nop gridsight"

_log = logging.getLogger(__name__)


def _box_of(rect: Node) -> Box:
    return Box(0, 0, rect["width"], rect["height"]).moved(rect["x"], rect["y"])


def _ipc_path(wire: Wire) -> str:
    """Finds sway's socket. SWAYSOCK may be left over from another sway, so it comes second."""
    process, user = wire.compositor()
    own = Path(os.environ.get("XDG_RUNTIME_DIR", ""), f"sway-ipc.{user}.{process}.sock")
    if not (path := str(own) if own.exists() else os.environ.get("SWAYSOCK")):
        raise Unavailable("this compositor is not sway, so its windows cannot be told apart")
    return path


class SwayScreen(Frames):
    def __init__(self, stop_key: str | None) -> None:
        with ExitStack() as opened:
            self._wire = wire = opened.enter_context(closing(Wire()))
            needed = (screencopy.INTERFACE, *devices.INTERFACES)
            if not all(wire.offered[name] for name in needed):
                raise Unavailable("this compositor lacks wlroots' capture and pointer protocols")
            self._ipc, self._keys = (
                opened.enter_context(closing(SwayIpc(_ipc_path(wire)))) for _ in range(2)
            )
            self._copier = screencopy.Screencopy(wire, self._outputs())
            self._capture = Capture(self._copier, self._copier.scale)
            self._scale, self._devices = (
                self._capture.scale,
                devices.Devices(wire, self._copier.layout),
            )
            self._keys.ask(sway_ipc.SUBSCRIBE, '["binding"]')
            self._pressed: set[str] = set()
            self.stop_key = stop_key and self._bind(stop_key, "stop", opened)
            self.pause_key = stop_key and self._bind(PAUSE_KEY, "pause", opened)
            self._opened = opened.pop_all()

    def _outputs(self) -> list[screencopy.Output]:
        active = [each for each in self._ipc.ask(sway_ipc.GET_OUTPUTS) if each.get("active")]
        if not active:
            raise Unavailable("sway has no monitor that is on; turn one on")
        return [
            screencopy.Output(o["name"], _box_of(o["rect"]), round(o["scale"], 4), o["transform"])
            for o in active
        ]

    def _bind(self, key: str, verb: str, opened: ExitStack) -> str | None:
        settings = self._ipc.ask(sway_ipc.GET_CONFIG)["config"]
        if re.search(
            rf"^\s*(bindsym\s+)?(--\S+\s+)*{key}\s", settings, re.MULTILINE | re.IGNORECASE
        ):
            _log.warning("Your sway settings use %s, so that key cannot %s the bot.", key, verb)
            return None
        self._ipc.ask(RUN_COMMAND, f"bindsym --no-repeat {key} {_MARK} {key}")
        opened.callback(self._ipc.ask, RUN_COMMAND, f"unbindsym --no-repeat {key}")
        return key

    def scaling(self) -> str:
        return str(self._scale)

    def area(self) -> Box:
        return self._capture.area()

    def grab(self, box: Box) -> Image:
        return self._capture.grab(box)

    def grab_with_pointer(self, box: Box) -> Image:
        self._copier.with_pointer = True
        try:
            return self.grab(box)
        finally:
            self._copier.with_pointer = False

    def move(self, point: Point) -> None:
        self._devices.move(self._scale.logical(point))
        self._wire.sync()

    def click(self, point: Point, button: Button) -> None:
        self._devices.move(self._scale.logical(point))
        for down in (True, False):
            self._devices.set_button(button, down)
        self._wire.sync()

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        self._devices.set_button(button, down)
        self._wire.sync()

    def press(self, chord: str) -> None:
        self._devices.press(chord)
        self._wire.sync()

    def pointer(self) -> None:
        return None

    def stop_key_pressed(self) -> bool:
        return self._was_pressed(self.stop_key)

    def pause_key_pressed(self) -> bool:
        return self._was_pressed(self.pause_key)

    def _was_pressed(self, key: str | None) -> bool:
        self._pressed |= {event["binding"]["command"] for event in self._keys.events()}
        pressed = self._pressed & {f"{_MARK} {key}"}
        self._pressed -= pressed
        return bool(pressed)

    def _nodes(self) -> list[Node]:
        return windows_in(self._ipc.ask(sway_ipc.GET_TREE))

    def _contents(self, node: Node) -> Box:
        inside = _box_of(node["window_rect"]).moved(node["rect"]["x"], node["rect"]["y"])
        return self._scale.physical_box(LogicalBox(*inside)) if node.get("visible") else _HIDDEN

    def list_windows(self) -> list[Window]:
        nodes = self._nodes()
        return [
            Window(
                id=node["id"],
                title=node.get("name") or "",
                box=self._contents(node),
                program=node.get("app_id") or node.get("window_properties", {}).get("class", ""),
                parent=self._owner(node, nodes[index + 1 :]),
            )
            for index, node in enumerate(nodes)
        ]

    def _owner(self, node: Node, behind: list[Node]) -> int | None:
        """Finds the window that a dialog belongs to.

        Only X programs name it. Else a dialog is newer, and smaller than what it is over.
        """
        box, named = self._contents(node), node.get("window_properties", {}).get("transient_for")
        for other in behind:
            if node.get("window"):
                owns = bool(named) and other.get("window") == named
            else:
                beneath = self._contents(other)
                older = other["pid"] == node["pid"] and other["id"] < node["id"]
                owns = older and beneath.holds(box.centre) and box.width < beneath.width
            if owns:
                return int(other["id"])
        return None

    def window_at(self, point: Point) -> int | None:
        for node in self._nodes():
            frame = _box_of(node["rect"])
            frame = frame._replace(top=frame.top - node["deco_rect"]["height"])
            if node.get("visible") and self._scale.physical_box(LogicalBox(*frame)).holds(point):
                return node["id"] if self._contents(node).holds(point) else None
        return None

    def box_of(self, window: int) -> Box | None:
        return next((self._contents(node) for node in self._nodes() if node["id"] == window), None)

    def focused(self) -> int | None:
        return next((node["id"] for node in self._nodes() if node["focused"]), None)

    def bring_to_front(self, window: Window) -> None:
        self._ipc.ask(RUN_COMMAND, f"[con_id={window.id:d}] focus")

    def close(self) -> None:
        with suppress(Unavailable):
            self._opened.close()
