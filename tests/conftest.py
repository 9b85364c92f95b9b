import json
import os
import signal
from pathlib import Path

import pytest

from gridsight.core.home import cache_folder
from gridsight.screens.browser import installed_browser
from harness.desktop import Desktop, missing, skip_for_want_of
from harness.models import dead_address
from harness.warm_command import run_fresh, run_warm

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_heard():
    """A shell starts a background job with Ctrl-C ignored, and its children inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def one_kernel_cache():
    """Names the cache, so that a subprocess with another HOME finds it too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDSIGHT_CACHE", str(cache_folder()))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_model_of_the_persons():
    """No test reaches their Ollama, or uses their keys or their settings."""
    with dead_address() as address, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OLLAMA_HOST", address)
        for name in (
            "OPENAI_API_KEY",
            "ANTHROPIC_API_KEY",
            "GRIDSIGHT_MODEL_KEY",
            "GRIDSIGHT_SETTINGS",
        ):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the labelled data, which is not part of the project")
    return SHARED_DATA


@pytest.fixture
def desktop(tmp_path):
    if lacking := missing("xterm", "xclip", "gnome-mines", "kmines", "sgt-mines", "xdemineur"):
        skip_for_want_of(", ".join(lacking))
    with Desktop(tmp_path) as started:
        yield started


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if not (installed_browser() or Path(playwright.chromium.executable_path).exists()):
            skip_for_want_of("Chrome, Edge or Chromium")


class Run:
    def __init__(self, done):
        self.status = done.returncode
        self.out, self.err = (part.decode(errors="replace") for part in (done.stdout, done.stderr))
        assert "Traceback" not in self.err, self.err

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, stdin=b"", **env):
        settings = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        settings |= {"PYTHONUTF8": "1"} | env
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        # Some settings are read as Python starts.
        start = run_fresh if env else run_warm
        return Run(start(list(map(str, arguments)), typed, tmp_path, settings))

    return run


@pytest.fixture
def tab(browser):
    """Gives a tab that must raise no script error, and must call no other host."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=installed_browser())
        page, faults = chromium.new_context(viewport={"width": 1300, "height": 850}).new_page(), []
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
        assert not faults
        assert page.title() == "Gridsight"
