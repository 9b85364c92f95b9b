"""Has a real Chromium draw pieces of HTML, and keeps the pictures for later runs."""

import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.screens.browser import installed_browser

PACKAGES = Path(__file__).with_name("node_modules")
STOCK = Path(__file__).parents[1] / "build" / "training" / "stock"

Draw = Callable[[str, int, int], NDArray[np.uint8]]
"""Takes a page's body, width and height, and gives its blue, green, red and opacity."""
Stock = TypeVar("Stock")


def web_fonts() -> list[Path]:
    return sorted(PACKAGES.glob("@fontsource/*/files/*-latin-[47]00-normal.woff"))


@contextmanager
def chromium() -> Iterator[Draw]:
    from playwright.sync_api import sync_playwright

    if not PACKAGES.exists():
        raise SystemExit("the icons and fonts are missing: run `npm install --prefix training`")
    faces = "".join(
        f"@font-face{{font-family:'{path.stem}';src:url({path.as_uri()})}}" for path in web_fonts()
    )
    sheet = STOCK / f"sheet-{os.getpid()}.html"
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"]
        page = playwright.chromium.launch(
            executable_path=installed_browser(), args=flags
        ).new_page()

        def draw(body: str, width: int, height: int) -> NDArray[np.uint8]:
            head = f"<!doctype html><meta charset=utf-8><style>{faces}body{{margin:0}}</style>"
            sheet.write_text(head + body, encoding="utf-8")
            page.set_viewport_size({"width": width, "height": height})
            page.goto(sheet.as_uri())
            page.evaluate("document.fonts.ready.then(() => 0)")
            shot = np.frombuffer(page.screenshot(omit_background=True, timeout=0), np.uint8)
            picture = cv2.imdecode(shot, cv2.IMREAD_UNCHANGED)
            return picture if picture.shape[2] == 4 else cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)

        yield draw


def stocked(name: str, make: Callable[[Draw], Stock]) -> Stock:
    """Gives what `make` draws, starting Chromium only the first time."""
    path = STOCK / f"{name}.pickle"
    if not path.exists():
        STOCK.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        with chromium() as draw:
            partial.write_bytes(pickle.dumps(make(draw)))
        partial.replace(path)
    return pickle.loads(path.read_bytes())
