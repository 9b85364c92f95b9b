"""Reads a board from a page's markup, in one call. What differs between sites is data."""

import json
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from gridsight.core.errors import BadInput, NoBoard
from gridsight.core.geometry import Box, Cell
from gridsight.core.home import data_folder
from gridsight.core.table import Result
from gridsight.core.text import decode_text
from gridsight.core.validation import first_problem
from gridsight.minesweeper.position import DIGITS, SIGNS
from gridsight.screens.page import PageScreen
from gridsight.screens.units import LogicalBox

if TYPE_CHECKING:
    from gridsight.screens.page_documents import Document

ADAPTERS = Path(__file__).parents[1] / "adapters"

Meaning = TypeVar("Meaning")

_READ = """([cellSelector, faceSelector, counterSelector]) => {
  const all = (selector) => selector ? [...document.querySelectorAll(selector)] : [];
  const edges = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
  };
  try {
    [cellSelector, faceSelector, counterSelector].forEach(all);
  } catch (error) {
    return JSON.stringify({ error: error.message });
  }
  const cells = all(cellSelector).filter((cell) => cell.offsetWidth);
  const [face] = all(faceSelector);
  if (!cells.length || !face) return null;
  return JSON.stringify({
    cells: cells.map((cell) => [cell.id, cell.className]),
    loadedAt: performance.timeOrigin,
    corners: [edges(cells[0]), edges(cells.at(-1))],
    face: [face.className, edges(face)],
    counter: all(counterSelector).map((digit) => digit.className),
  });
}"""


class Tile(NamedTuple):
    id: str
    classes: str
    sign: str


@dataclass(frozen=True)
class PageBoard:
    tiles: list[list[Tile]]
    document: "Document"
    loaded_at: float
    box: Box
    face: Box
    result: Result | None
    mines_left: int | None
    start: Cell | None

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple("".join(tile.sign for tile in row) for row in self.tiles)

    def follows(self, earlier: "PageBoard") -> bool:
        """Says whether this can be the same game: on the same page, with no number closed again."""
        now, before = "".join(self.rows), "".join(earlier.rows)
        if (self.loaded_at, len(now)) != (earlier.loaded_at, len(before)):
            return False
        return all(new == old for new, old in zip(now, before, strict=True) if old in DIGITS)

    def selector_of(self, cell: Cell) -> str:
        return _having("id", self.tiles[cell[1]][cell[0]].id)

    @cached_property
    def same_game(self) -> str:
        """Gives a selector for the document while one of these open tiles is still as it is."""
        tile = next((tile for row in self.tiles for tile in row if tile.sign in DIGITS), None)
        if tile is None:
            return ":root"
        return f":root:has({_having('id', tile.id)}{_having('class', tile.classes)})"


def _having(attribute: str, value: str) -> str:
    escaped = re.sub(r"[^\w-]", lambda sign: f"\\{ord(sign[0]):06x}", value)
    return f'[{attribute}="{escaped}"]'


class Adapter(BaseModel):
    """Holds the selectors and class names of one site. docs/pages.md describes the file."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    name: str
    cells: str
    cell_id: str
    face: str
    won: str
    lost: str
    tiles: dict[str, str]
    start: str = ""
    counter: str = ""
    counter_digit: str = r"(\d)"
    warnings: dict[str, str] = {}

    @field_validator("tiles")
    @classmethod
    def _check_signs(cls, tiles: dict[str, str]) -> dict[str, str]:
        if not set(tiles.values()) <= set(SIGNS):
            raise ValueError(f"must each be one of {SIGNS}")
        return tiles

    @field_validator("cell_id")
    @classmethod
    def _check_cell_id(cls, pattern: str) -> str:
        if not {"x", "y"} <= set(re.compile(pattern).groupindex):
            raise ValueError("needs the groups x and y")
        return pattern

    @field_validator("counter_digit")
    @classmethod
    def _check_counter_digit(cls, pattern: str) -> str:
        if not re.compile(pattern).groups:
            raise ValueError("needs a group for the digit")
        return pattern

    @classmethod
    def load(cls, path: Path) -> "Adapter":
        try:
            settings = tomllib.loads(decode_text(path.read_bytes()))
            return cls.model_validate(settings | {"name": path.stem})
        except ValidationError as error:
            cause = " ".join(first_problem(error))
        except (OSError, ValueError, re.error, BadInput) as error:
            cause = str(error)
        raise BadInput(f"the adapter {path} cannot be used ({cause}); correct or remove it")

    def find(self, page: PageScreen) -> PageBoard | None:
        if not (answer := page.search(_READ, [self.cells, self.face, self.counter])):
            return None
        found, document = json.loads(answer[0]), answer[1]
        if "error" in found:
            raise BadInput(f"the adapter {self.name} has a bad selector ({found['error']}); fix it")
        (first, last), (face_classes, face_edges) = found["corners"], found["face"]
        digits = [re.search(self.counter_digit, classes) for classes in found["counter"]]
        counter = "".join(digit[1] if digit else "?" for digit in digits)
        tiles = self._tiles(found["cells"])
        return PageBoard(
            tiles=tiles,
            document=document,
            loaded_at=found["loadedAt"],
            box=page.scale.physical_box(document.in_view(LogicalBox(*first[:2], *last[2:]))),
            face=page.scale.physical_box(document.in_view(LogicalBox(*face_edges))),
            result=_by_ending(face_classes, {self.won: Result.WON, self.lost: Result.LOST}),
            mines_left=int(counter) if re.fullmatch(r"-?\d{1,6}", counter) else None,
            start=self._start_among(tiles),
        )

    def read(self, page: PageScreen) -> PageBoard:
        if board := self.find(page):
            return board
        raise NoBoard("the page no longer shows a board; open a game in it")

    def _start_among(self, tiles: list[list[Tile]]) -> Cell | None:
        for y, row in enumerate(tiles if self.start else []):
            for x, tile in enumerate(row):
                if self.start in tile.classes.split():
                    return x, y
        return None

    def _tiles(self, cells: list[list[str]]) -> list[list[Tile]]:
        signs = {classes: _by_ending(classes, self.tiles) for classes in {c for _, c in cells}}
        rows: dict[int, dict[int, Tile]] = {}
        pattern = re.compile(self.cell_id)
        for id_, classes in cells:
            place, sign = pattern.fullmatch(id_), signs[classes]
            if not place or not sign:
                raise NoBoard(
                    f"the adapter {self.name} does not know the tile with id {id_!r} and class "
                    f"{classes!r}; try --read pixels"
                )
            rows.setdefault(int(place["y"]), {})[int(place["x"])] = Tile(id_, classes, sign)
        return [[row[x] for x in sorted(row)] for _, row in sorted(rows.items())]


def load_adapters() -> list[Adapter]:
    """Loads every adapter, the person's own first, so that theirs can stand in for ours."""
    folders = (data_folder() / "adapters", ADAPTERS)
    return [Adapter.load(path) for folder in folders for path in sorted(folder.glob("*.toml"))]


def _by_ending(classes: str, meanings: dict[str, Meaning]) -> Meaning | None:
    names = classes.split()
    matches = (value for end, value in meanings.items() if any(n.endswith(end) for n in names))
    return next(matches, None)
