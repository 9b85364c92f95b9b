"""The one place where a pointer's logical units and a picture's physical pixels meet."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from gridsight.core.geometry import Box, Point


class LogicalPoint(NamedTuple):
    x: float
    y: float


class LogicalBox(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Scale:
    pixels_per_unit: float = 1.0

    def __str__(self) -> str:
        return f"{self.pixels_per_unit:.0%} (pixels to pointer units)"

    def logical(self, point: Point) -> LogicalPoint:
        return LogicalPoint(point.x / self.pixels_per_unit, point.y / self.pixels_per_unit)

    def physical(self, point: LogicalPoint) -> Point:
        return Point(round(point.x * self.pixels_per_unit), round(point.y * self.pixels_per_unit))

    def physical_box(self, box: LogicalBox) -> Box:
        return Box(*(round(edge * self.pixels_per_unit) for edge in box))

    def whole_units_around(self, box: Box) -> LogicalBox:
        left, top, right, bottom = (edge / self.pixels_per_unit for edge in box)
        return LogicalBox(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
