"""Tests that a browser's window shows and takes clicks where Gridsight believes that it does."""

from urllib.parse import quote

import numpy as np

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Point
from gridsight.core.screen import Button
from gridsight.screens.browser import open_page

_SIZE = (520, 300)
_PAGE = """<title>Gridsight</title><p>Gridsight is trying this browser.</p>
<div onclick="window.hit = true"
  style="position: fixed; right: 20px; bottom: 20px; padding: 6px; background: #f00"></div>"""


def try_a_window() -> str:
    """Finds a small mark by its pixels and clicks it. Gives the display's scale, in words."""
    with open_page(f"data:text/html,{quote(_PAGE)}", False, _SIZE) as page:
        picture = page.grab(page.area()).astype(int)
        red = np.argwhere(picture[..., 2] - picture[..., :2].max(axis=2) > 150)
        if len(red):
            y, x = np.median(red, axis=0)
            page.click(Point(round(x), round(y)), Button.PRIMARY)
        if not page.evaluate("Boolean(window.hit)"):
            raise Unavailable(
                "a click in the browser's window missed its mark; play with --headless, or set "
                "GRIDSIGHT_BROWSER to another"
            )
        return f"{page.scale.pixels_per_unit:.0%}"
