"""The bundled page, driven as a person would, and served as someone else's site."""

import functools
import http.server
import shutil
import threading
from contextlib import contextmanager

from gridsight.core.geometry import Point
from gridsight.core.places import Bundled
from gridsight.core.screen import Button
from gridsight.minesweeper import bundled
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.tables.adapter import ADAPTERS, Adapter
from gridsight.screens.browser import open_page
from gridsight.service.games import load_game


class BundledPage:
    def __init__(self, screen):
        self.screen = screen
        self._adapter = Adapter.load(ADAPTERS / "minesweeper.online.toml")

    @classmethod
    @contextmanager
    def at(cls, url, size=(900, 700)):
        with open_page(url, True, size) as screen:
            yield cls(screen)

    def board(self):
        return self._adapter.read(self.screen)

    def board_or_none(self):
        return self._adapter.find(self.screen)

    def rows(self):
        return self.board().rows

    def label(self, id_):
        return self.screen.evaluate("(id) => document.getElementById(id).ariaLabel", id_)

    def click(self, cell, button=Button.PRIMARY):
        board = self.board()
        side = board.box.height // len(board.rows)
        x, y = (
            corner + side * at + side // 2 for corner, at in zip(board.box[:2], cell, strict=True)
        )
        self.screen.click(Point(x, y), button)

    def picture(self):
        return self.screen.grab(self.screen.area())


def bundled_page(level, seed, first_click="safe"):
    options = Options(level="{}x{}/{}".format(*level), first_click=first_click)
    return BundledPage.at(bundled.bundled_page(Bundled(seed), options).url)


def open_bundled(name, seed, **options):
    """Opens any game's bundled page, with no window."""
    game = load_game(name)
    url, size = game.on_screen().bundled_page(Bundled(seed), game.options(**options))
    return open_page(url, True, size)


class _SiteHandler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/stuck":
            self.server.closing.wait()
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def served_site(folder):
    """Serves a copy of the bundled Minesweeper, on this machine. `/stuck` never answers."""
    shutil.copytree(bundled.PAGE.parent, folder)
    handler = functools.partial(_SiteHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.folder, server.url = folder, f"http://127.0.0.1:{server.server_port}"
        server.asked, server.closing = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
