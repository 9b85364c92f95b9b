"""Rebuilds the bitcode of kernels that have changed: python -m gridsight.core.compiled.rebuild"""

import argparse
import sys
from pathlib import Path

import llvmlite

import gridsight
from gridsight.core.compiled.library import BUILD, Library, entries_in, holds_entries, packed
from gridsight.core.errors import GridsightError, Unavailable

# LLVM reads older bitcode but not newer, so this is the oldest that pyproject.toml allows.
_OLDEST_LLVMLITE = "0.45"


def libraries() -> list[Library]:
    root, found = Path(gridsight.__file__).parent, []
    for folder in sorted({path.parent for path in root.rglob("*.py") if holds_entries(path)}):
        package = ".".join(folder.relative_to(root.parent).parts)
        variants = (v for entry in entries_in(package, folder) for v in entry.signature.variants)
        found += [Library(package, folder, variant) for variant in dict.fromkeys(variants)]
    return found


def main(check: bool) -> None:
    stale = [library for library in libraries() if not library.shipped()]
    if stale and check:
        paths = "".join(f"{library.path}\n" for library in stale)
        raise Unavailable(f"This bitcode is stale:\n{paths}Run python -m {BUILD}, and commit it.")
    if stale and not llvmlite.__version__.startswith(f"{_OLDEST_LLVMLITE}."):
        raise Unavailable(
            f"Bitcode to commit must be built with llvmlite {_OLDEST_LLVMLITE}, which "
            "requirements-dev.txt gives to Python 3.11 to 3.13."
        )
    for library in stale:
        library.path.write_bytes(packed(library.fingerprint, library.rebuilt()))
        print(f"Wrote {library.path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(f"python -m {BUILD}", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if any is stale")
    try:
        main(parser.parse_args().check)
    except (GridsightError, OSError) as error:
        sys.exit(str(error))
