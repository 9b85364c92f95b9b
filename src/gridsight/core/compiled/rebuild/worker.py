"""Builds one library: PACKAGE FOLDER OUTPUT [VARIANT].

It has a process of its own, since it replaces the kernels in their modules with numba's.
"""

import sys
from pathlib import Path

from numba.core.errors import NumbaError

from gridsight.core.compiled.library import Library, packed
from gridsight.core.compiled.rebuild.optimising import optimised
from gridsight.core.compiled.rebuild.translating import translated
from gridsight.core.compiled.signatures import symbol_of
from gridsight.core.errors import GridsightError


def build(library: Library) -> bytes:
    # Taken first, since translating replaces what it is taken from.
    fingerprint = library.fingerprint
    symbols = {symbol_of(entry.function) for entry in library.entries}
    return packed(fingerprint, optimised(translated(library.entries, library.variant), symbols))


if __name__ == "__main__":
    package, folder, output, *variant = sys.argv[1:]
    try:
        Path(output).write_bytes(build(Library(package, Path(folder), *map(int, variant))))
    except (NumbaError, GridsightError) as error:
        sys.exit(str(error))
