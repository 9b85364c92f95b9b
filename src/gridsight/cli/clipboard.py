"""A screenshot, a file or a position's text that was copied."""

import io
import shutil
import subprocess
import sys

from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.files import File, read_file

_POWERSHELL = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"
_TEXT_COMMANDS = {
    "darwin": [["env", "LC_ALL=en_US.UTF-8", "pbpaste"]],
    "win32": [["powershell", "-NoProfile", "-Command", _POWERSHELL]],
}.get(sys.platform, [["wl-paste", "--type", "text"], ["xclip", "-selection", "clipboard", "-out"]])
_PATIENCE = 10


def copied_input() -> File:
    """Gives the picture or the file on the clipboard, or else its text."""
    from PIL import ImageGrab

    try:
        copied = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise Unavailable(
            "the clipboard cannot be read; install xclip (X11) or wl-clipboard (Wayland)"
        ) from None
    except OSError:
        copied = None
    if not copied:
        return File("clipboard", _copied_text())
    if isinstance(copied, list):
        return read_file(copied[0])
    png = io.BytesIO()
    copied.convert("RGB").save(png, "PNG", compress_level=1)
    return File("clipboard", png.getvalue())


def _copied_text() -> bytes:
    for command in _TEXT_COMMANDS:
        if shutil.which(command[0]):
            try:
                done = subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=False)
            except subprocess.TimeoutExpired:
                raise Unavailable("the clipboard does not answer; copy the board again") from None
            if not done.returncode and done.stdout.strip():
                return done.stdout
    raise BadInput("the clipboard holds no picture and no text; copy a board first")
