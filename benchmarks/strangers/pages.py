"""A page and its `page.json`, which docs/bench.md describes."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError


class Probe(BaseModel, frozen=True):
    """Code that is added to a file as it is served, to let the judge see a private variable."""

    file: str
    after: str
    insert: str


class Page(BaseModel, frozen=True):
    game: Literal["minesweeper", "match3"]
    entry: str
    judge: str
    menu: tuple[str, ...] = ()
    probes: tuple[Probe, ...] = ()
    restart_button: bool = False


def load_page(folder: Path) -> Page:
    manifest = folder / "page.json"
    try:
        page = Page.model_validate_json(manifest.read_bytes())
    except ValidationError as error:
        raise ValueError(f"{manifest} is wrong: {error}") from None
    for name in (page.entry.partition("?")[0], *(probe.file for probe in page.probes)):
        if not (folder / name).is_file():
            raise ValueError(f"{manifest} names {name}, which is not there")
    for probe in page.probes:
        if probe.after.encode() not in (folder / probe.file).read_bytes():
            raise ValueError(f"{manifest}: {probe.file} does not hold {probe.after!r}")
    return page
