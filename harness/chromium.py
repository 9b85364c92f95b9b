"""A Chromium that is already running, as a person's would be, and that reaches only loopback.

Nothing stays attached to it, so the bot alone answers its dialogs and no driver costs any time.
"""

import base64
import json
import os
import signal
import subprocess
import tempfile
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from websockets.sync.client import connect

from gridsight.screens.browser import installed_browser
from harness.desktop import wait_for

WINDOW = (1280, 987)
"""With the browser's own bars, this leaves the page about 1280×900."""

_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--remote-debugging-port=0",
    "--window-size={},{}".format(*WINDOW),
    "--window-position=0,0",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-features=Translate,OptimizationHints,MediaRouter",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--mute-audio",
    "--password-store=basic",
    # This leaves out the bar that warns of the flags above.
    "--test-type",
)
_ANSWER_SECONDS = 30


class ScriptError(Exception):
    pass


class Chromium:
    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}"
        """What `--cdp` takes."""
        self._tab = wait_for(self._first_tab, 60)

    def _first_tab(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.address}/json", timeout=_ANSWER_SECONDS) as reply:
            tabs = [each for each in json.load(reply) if each["type"] == "page"]
        return tabs and tabs[0]["webSocketDebuggerUrl"]

    def send(self, method, seconds=_ANSWER_SECONDS, **params):
        """Calls the DevTools protocol. While the page shows a dialog, this times out."""
        with connect(self._tab, max_size=None, proxy=None, open_timeout=seconds) as socket:
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            while (reply := json.loads(socket.recv(seconds))).get("id") != 1:
                pass
        if "error" in reply:
            raise ScriptError(reply["error"]["message"])
        return reply["result"]

    def evaluate(self, expression):
        result = self.send(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if failure := result.get("exceptionDetails"):
            raise ScriptError(failure.get("exception", {}).get("description", failure["text"]))
        return result["result"].get("value")

    def has_loaded(self):
        with suppress(ScriptError):
            return self.evaluate("location.protocol !== 'about:' && document.readyState") == (
                "complete"
            )
        return False

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot", 10)["data"]))


@contextmanager
def running_chromium(url, desktop=None):
    """Shows a page in a window on that `Desktop`, or with no window."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [installed_browser() or "chromium", *_FLAGS, f"--user-data-dir={profile}"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        command += [] if desktop else ["--headless"]
        process = subprocess.Popen(
            [*command, url],
            env=desktop.env if desktop else None,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            ports = Path(profile, "DevToolsActivePort")
            port = wait_for(lambda: ports.exists() and ports.read_text().split(), 90)[0]
            browser = Chromium(port)
            wait_for(browser.has_loaded, 90)
            yield browser
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
