"""What a page tells the bot unasked: its dialogs, and a key that the person presses in it."""

import asyncio
import json
import threading
import time
from collections import deque

from playwright.async_api import Dialog, Page

from gridsight.screens.driver import Driver, within

_MOST_ALERTS = 100
_ANSWER_SECONDS = 1.0


class PageEvents:
    def __init__(self, driver: Driver, page: Page) -> None:
        self._driver, self._page = driver, page
        self._alerts: deque[str] = deque(maxlen=_MOST_ALERTS)
        self._answering = not driver.attended
        self._left_open: Dialog | None = None
        self._pressed = threading.Event()
        driver.run(self._listen_for_dialogs())

    async def _listen_for_dialogs(self) -> None:
        self._page.on("dialog", self._on_dialog)

    async def _on_dialog(self, dialog: Dialog) -> None:
        if dialog.type != "beforeunload":
            self._alerts.append(dialog.message)
        if self._answering:
            await _answer(dialog)
        else:
            self._left_open = dialog

    def answer_dialogs(self) -> None:
        """Answers them from now on. What the page said before is no news of a game."""
        self._answering = True
        self._alerts.clear()
        if self._left_open:
            self._driver.run(_answer(self._left_open))

    def take_alerts(self) -> list[str]:
        return [self._alerts.popleft() for _ in range(len(self._alerts))]

    def listen_for(self, key: str) -> None:
        """Hears the key in every frame, and in every document that the page goes on to."""
        self._driver.act(self._page, lambda: self._listen_for(key))

    async def _listen_for(self, key: str) -> None:
        # A name of its own, since a tab keeps those of earlier runs.
        name = f"gridsightKey{time.time_ns()}"
        script = f"""if (!window.{name}Heard) {{
          window.{name}Heard = true;
          const hear = (event) => event.key === {json.dumps(key)} && !event.repeat && {name}();
          addEventListener("keydown", hear, true);
        }}"""
        await self._page.expose_function(name, lambda: self._pressed.set())
        await self._page.add_init_script(script)
        frames = self._page.frames
        await asyncio.gather(*(within(_ANSWER_SECONDS, each.evaluate(script)) for each in frames))

    def take_key_press(self) -> bool:
        if pressed := self._pressed.is_set():
            self._pressed.clear()
        return pressed


async def _answer(dialog: Dialog) -> None:
    """Agrees to nothing. The person may have answered first."""
    answer = dialog.dismiss if dialog.type in ("confirm", "prompt") else dialog.accept
    await within(_ANSWER_SECONDS, answer())
