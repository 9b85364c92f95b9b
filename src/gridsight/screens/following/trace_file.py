"""A trace as a file: a ZIP archive of `trace.json` and a PNG for each patch of the window."""

import io
import zipfile
import zlib
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.core.table import Result
from gridsight.screens.following.captions import Caption
from gridsight.vision.images import decode

MAX_BYTES = 8 * 2**20
"""No trace is written larger, so that it can be attached to a bug report."""
INDEX = "trace.json"

_MOST_UNPACKED_BYTES = 64 * 2**20
_MOST_EVENTS = 20_000

Seconds = Annotated[float, Field(ge=0, le=10**7)]
Pixels = Annotated[int, Field(ge=0, le=20_000)]


class Patch(BaseModel):
    """Pixels of the window that changed. The first patch is the whole window."""

    kind: Literal["patch"] = "patch"
    at: Seconds
    left: Pixels
    top: Pixels
    picture: str


class Shown(BaseModel):
    """What a page's markup said."""

    kind: Literal["shown"] = "shown"
    at: Seconds
    captions: list[Caption] | None = None
    alerts: list[str] = []


class Asked(BaseModel):
    """A call on the table. What follows it, until the next, is what the table saw in it."""

    kind: Literal["observe", "restart"]
    at: Seconds
    rows: list[str] = []
    result: Result | None = None


class Moved(BaseModel):
    kind: Literal["move"] = "move"
    at: Seconds
    action: str
    cells: Annotated[list[Cell], Field(min_length=1, max_length=9)]
    guess: bool = False


Event = Patch | Shown | Asked | Moved


class Index(BaseModel):
    format: Literal[1] = 1
    version: str
    game: str
    options: dict[str, Any]
    habits: dict[str, str]
    title: str
    failure: str
    events: Annotated[
        list[Annotated[Event, Field(discriminator="kind")]], Field(max_length=_MOST_EVENTS)
    ]


def packed(index: Index, pictures: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(INDEX, index.model_dump_json(), zipfile.ZIP_DEFLATED)
        for name, png in pictures.items():
            archive.writestr(name, png)
    return file.getvalue()


class TraceFile:
    def __init__(self, data: bytes) -> None:
        """Raises `BadInput` unless `data` is a whole trace."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED_BYTES:
                    raise BadInput("it unpacks to more than any trace does; give a trace")
                self.index = Index.model_validate_json(archive.read(INDEX))
                patches = [event for event in self.index.events if isinstance(event, Patch)]
                self._pictures = {patch.picture: archive.read(patch.picture) for patch in patches}
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or INDEX
            raise BadInput(
                f"the trace's {where} is not as this version writes it; update Gridsight"
            ) from None
        except (zipfile.BadZipFile, KeyError, zlib.error, EOFError, RuntimeError, ValueError):
            raise BadInput(
                "it is not a whole trace; give a .zip from the failures folder, as it was written"
            ) from None
        if not self.index.events or not isinstance(self.index.events[0], Patch):
            raise BadInput(
                "the trace does not begin with a picture of the window; give a whole one"
            )

    def picture(self, patch: Patch) -> Image:
        return decode(self._pictures[patch.picture])
