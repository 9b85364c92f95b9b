"""The entry kernels of one folder, and the bitcode that is kept beside them."""

import hashlib
import importlib
import importlib.util
import logging
import os
import subprocess
import sys
import tempfile
import threading
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from subprocess import DEVNULL

from gridsight.core.compiled import machine_code
from gridsight.core.compiled.cache import cached
from gridsight.core.compiled.entries import Entry
from gridsight.core.compiled.fingerprint import fingerprint
from gridsight.core.errors import Unavailable

BUILD = "gridsight.core.compiled.rebuild"

# Left at their defaults, numba would tune for the builder's processor, and optimise each kernel
# again inside every caller.
_NUMBA_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}

_log = logging.getLogger(__name__)
_lock = threading.Lock()


def holds_entries(path: Path) -> bool:
    return b"\n@entry_kernel" in path.read_bytes()


@cache
def entries_in(package: str, folder: Path) -> list[Entry]:
    paths = filter(holds_entries, sorted(folder.glob("*.py")))
    modules = [importlib.import_module(f"{package}.{path.stem}") for path in paths]
    values = (value for module in modules for value in vars(module).values())
    found = dict.fromkeys(value for value in values if isinstance(value, Entry))
    return [entry for entry in found if entry.function.__module__.rpartition(".")[0] == package]


def packed(fingerprint: str, bitcode: bytes) -> bytes:
    """Gives a file's contents: a line with the fingerprint, and then the deflated bitcode."""
    return f"{fingerprint}\n".encode() + zlib.compress(bitcode, 9)


@dataclass(frozen=True)
class Library:
    package: str
    folder: Path
    variant: int | None = None
    """The value of the entries' `EachOf` argument, if they have one."""

    @property
    def path(self) -> Path:
        suffix = "" if self.variant is None else f"-{self.variant}"
        return self.folder / f"kernels{suffix}.bitcode"

    @property
    def entries(self) -> list[Entry]:
        every = entries_in(self.package, self.folder)
        return [entry for entry in every if self.variant in entry.signature.variants]

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(entry.function for entry in self.entries)

    def unpacked(self, data: bytes) -> bytes | None:
        """Gives None if it is damaged, or was built from other kernels."""
        built_from, _, deflated = data.partition(b"\n")
        try:
            return zlib.decompress(deflated) if built_from == self.fingerprint.encode() else None
        except zlib.error:
            return None

    def shipped(self) -> bytes | None:
        """Gives the bitcode beside the kernels, unless it is missing or stale."""
        try:
            return self.unpacked(self.path.read_bytes())
        except OSError:
            return None

    def rebuilt(self) -> bytes:
        """Gives bitcode for the kernels as they are now. It goes to the cache, not the checkout."""
        key = f"bitcode {self.fingerprint} {self.variant} {machine_code.VERSION}"
        return cached(key, self._build)

    def _build(self) -> bytes:
        if not importlib.util.find_spec("numba"):
            raise Unavailable(
                f"{self.path} is missing or does not match the kernels beside it; install "
                "Gridsight again, or if you edited them, install numba to have them rebuilt"
            )
        _log.warning(
            "Building the kernels of %s, which have changed. It takes a minute or so.", self.package
        )
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        settings = inherited | _NUMBA_SETTINGS | {"PYTHONPATH": os.pathsep.join(sys.path)}
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch, self.path.name)
            variant = [] if self.variant is None else [self.variant]
            worker = ["-m", f"{BUILD}.worker", self.package, self.folder, output, *variant]
            command = [sys.executable, *map(str, worker)]
            # The caller's own input and output may be an engine's stream of JSON.
            if subprocess.call(command, env=settings, stdin=DEVNULL, stdout=DEVNULL):
                raise Unavailable(f"the kernels of {self.package} do not compile; see above")
            if (bitcode := self.unpacked(output.read_bytes())) is None:
                raise Unavailable("the kernels were edited while this ran; start it again")
        return bitcode


def loaded_library(package: str, folder: Path, variant: int | None) -> machine_code.Loaded:
    """Gives a folder's machine code, which is compiled once and loaded once, from any thread."""
    with _lock:
        return _load(Library(package, folder, variant))


@cache
def _load(library: Library) -> machine_code.Loaded:
    bitcode = library.shipped() or library.rebuilt()
    key = f"object {hashlib.sha256(bitcode).hexdigest()} {machine_code.this_machine()}"
    return machine_code.Loaded(cached(key, lambda: machine_code.object_code(bitcode)))
