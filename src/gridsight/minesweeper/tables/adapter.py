"""Reads a board from a page's markup, in one call. What differs between sites is data."""

import json
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box
from gridsight.core.table import Result
from gridsight.screens.page import PageScreen
from gridsight.screens.units import LogicalBox

ADAPTERS = Path(__file__).parents[1] / "adapters"

Meaning = TypeVar("Meaning")

_READ = """([cellSelector, faceSelector]) => {
  const edges = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
  };
  const cells = [...document.querySelectorAll(cellSelector)].filter((cell) => cell.offsetWidth);
  const face = document.querySelector(faceSelector);
  return JSON.stringify(cells.length && face ? {
    cells: cells.map((cell) => [cell.id, cell.className]),
    corners: [edges(cells[0]), edges(cells.at(-1))],
    face: [face.className, edges(face)],
  } : null);
}"""


@dataclass(frozen=True)
class PageBoard:
    rows: tuple[str, ...]
    box: Box
    face: Box
    result: Result | None


@dataclass(frozen=True)
class Adapter:
    cells: str
    cell_id: str
    face: str
    won: str
    lost: str
    tiles: dict[str, str]

    @classmethod
    def load(cls, path: Path) -> "Adapter":
        return cls(**tomllib.loads(path.read_text(encoding="utf-8")))

    def read(self, page: PageScreen) -> PageBoard:
        found = json.loads(page.evaluate(_READ, [self.cells, self.face]))
        if not found:
            raise NoBoard("the page shows no board; open a game in it")
        (first, last), (face_classes, face_edges) = found["corners"], found["face"]
        results = {self.won: Result.WON, self.lost: Result.LOST}
        return PageBoard(
            rows=self._rows(found["cells"]),
            box=page.scale.physical_box(LogicalBox(*first[:2], *last[2:])),
            face=page.scale.physical_box(LogicalBox(*face_edges)),
            result=_by_ending(face_classes, results),
        )

    def _rows(self, cells: list[list[str]]) -> tuple[str, ...]:
        signs = {classes: _by_ending(classes, self.tiles) for classes in {c for _, c in cells}}
        rows: dict[int, dict[int, str]] = {}
        pattern = re.compile(self.cell_id)
        for id_, classes in cells:
            place, sign = pattern.fullmatch(id_), signs[classes]
            if not place or not sign:
                raise NoBoard(
                    f"the page has a tile that is not known (id {id_!r}, class {classes!r})"
                )
            rows.setdefault(int(place["y"]), {})[int(place["x"])] = sign
        return tuple("".join(row[x] for x in sorted(row)) for _, row in sorted(rows.items()))


def _by_ending(classes: str, meanings: dict[str, Meaning]) -> Meaning | None:
    names = classes.split()
    matches = (value for end, value in meanings.items() if any(n.endswith(end) for n in names))
    return next(matches, None)
