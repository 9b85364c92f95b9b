"""Moves the pointer on a shared monitor, and sees it arrive."""

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Point
from gridsight.screens.aim import is_near
from gridsight.screens.units import Scale
from gridsight.screens.wayland.sharing import Sharing
from gridsight.screens.wayland.stream import Stream

_REPORT_SECONDS = 1.0


class Steering:
    """Uses absolute moves at a scale of 100%, and relative ones at any other.

    The portal refuses a place beyond the monitor's logical size, while GNOME reads places as
    pixels, so an absolute move cannot reach most of a scaled monitor there. A relative move is
    in logical units on every desktop.
    """

    def __init__(self, sharing: Sharing, stream: Stream) -> None:
        self._sharing, self._stream, self._area = sharing, stream, stream.area()
        width, height = sharing.details.get("size", self._area[2:])
        self._logical_centre = Point(width // 2, height // 2)
        self.scale = Scale(self._area.width / width)
        self._sent_to: Point | None = None

    def is_where_it_was_sent(self) -> bool:
        """Takes that on trust if this desktop does not report the pointer."""
        reported = self._stream.pointer
        return self._sent_to is not None and is_near(self._sent_to, reported or self._sent_to)

    def move(self, point: Point) -> None:
        """Returns once the pointer is seen there or somewhere new, or no report has come."""
        if self._stream.area() != self._area:
            raise Unavailable("the shared monitor has changed its size; run this again")
        if not self._area.holds(point):
            raise Unavailable(f"{point.x},{point.y} is not on the shared monitor; share that one")
        if point == self._sent_to and self._stream.pointer and self.is_where_it_was_sent():
            return
        start = None if self.scale == Scale() else self._known_place()
        before = self._stream.pointer
        if start:
            step = self.scale.logical(Point(point.x - start.x, point.y - start.y))
            self._sharing.notify("PointerMotion", "dd", *step)
        else:
            self._jump(point)
        if before or not self._sent_to:
            self._stream.wait_for(
                lambda: (now := self._stream.pointer) != before or is_near(point, now),
                _REPORT_SECONDS,
            )
        self._sent_to = point

    def _jump(self, place: Point) -> None:
        self._sharing.notify("PointerMotionAbsolute", "udd", self._sharing.node, *place)

    def _known_place(self) -> Point:
        """Gives the pointer's place, at a moment when no report of an earlier move is due."""
        if not self.is_where_it_was_sent():
            self._jump(self._logical_centre)
            either = (self._logical_centre, self._area.centre)
            self._stream.wait_for(
                lambda: any(is_near(place, self._stream.pointer) for place in either),
                _REPORT_SECONDS,
            )
        if not self._stream.pointer:
            raise Unavailable(
                "this desktop does not say where the pointer is, so it cannot be aimed on a "
                "scaled monitor; set the display's scale to 100%"
            )
        return self._stream.pointer
