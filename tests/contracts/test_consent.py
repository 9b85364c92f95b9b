"""A Wayland desktop is asked for consent once, and again only when it has to be."""

import shutil
import sys
from contextlib import closing

import pytest

from gridsight.core.control import Control
from harness.desktop import skip_for_want_of

if sys.platform != "linux":
    pytest.skip("the portals are Linux's", allow_module_level=True)

from gridsight.screens.wayland.bus import Bus
from gridsight.screens.wayland.sharing import Sharing, token_path
from harness.portal import RememberingPortal


@pytest.fixture
def portal(tmp_path, monkeypatch):
    if not shutil.which("dbus-daemon"):
        skip_for_want_of("dbus-daemon")
    with closing(RememberingPortal(tmp_path)) as started:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", started.address)
        monkeypatch.setenv("GRIDSIGHT_HOME", str(tmp_path / "home"))
        yield started


def share():
    with closing(Bus()) as bus:
        return Sharing(bus, Control())


def test_consent_is_remembered_though_each_token_is_good_once(portal):
    for _ in range(3):
        sharing = share()
    assert portal.dialogs == 1
    assert token_path().stat().st_mode & 0o077 == 0
    portal.tokens.clear()
    share()
    assert portal.dialogs == 2
    sharing.forget()
    share()
    assert portal.dialogs == 3


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"a\0b", b"not a token"])
def test_a_damaged_token_costs_one_more_dialog(portal, damage):
    share()
    token_path().write_bytes(damage)
    share()
    share()
    assert portal.dialogs == 2


def test_a_folder_that_cannot_be_written_does_not_stop_play(portal, tmp_path, caplog):
    (tmp_path / "home").write_text("a file")
    assert share().node == 40
    assert "could not be kept" in caplog.text
