"""PyInstaller's recipe. It makes a folder, since one file would be unpacked at every start."""

import re
import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, SPECPATH)

from contents import UNWANTED, modules_and_data
from icon import draw_icon

# These must match the desktop that the app runs on, so they come from there.
THE_DESKTOPS_OWN = re.compile(r"lib(pipewire-0\.3|xcb(-[a-z]+)?|X[a-z1]+)\.so[.\d]*")

modules, data = modules_and_data()
found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    hiddenimports=modules,
    datas=data,
    excludes=UNWANTED,
    # The kernels' bitcode is checked against their source, and some helpers are run as scripts.
    module_collection_mode={"gridsight": "pyz+py"},
)
libraries = [entry for entry in found.binaries if not THE_DESKTOPS_OWN.fullmatch(entry[0])]
icon = None if sys.platform == "linux" else str(draw_icon(Path(workpath, "icon.png")))
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="gridsight",
    icon=icon,
    upx=False,
    console=sys.platform != "darwin",
)
folder = COLLECT(program, libraries, found.datas, name="Gridsight", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Gridsight.app",
        icon=icon,
        bundle_identifier="app.gridsight",
        version=metadata.version("gridsight"),
        # Its only window is the browser's, so it stays out of the Dock.
        info_plist={"LSUIElement": True, "NSHighResolutionCapable": True},
    )
