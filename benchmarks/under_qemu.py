"""Checks the signature with a Python for Arm Linux, under qemu-user.

python -m benchmarks.under_qemu FOLDER

It needs Debian's qemu-user, micromamba and uv. The Arm Python is kept in FOLDER.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# With the newest NumPy and llvmlite, this shows that the bitcode is fresh and readable there too.
VERSION = "3.14"


def install(python: Path) -> None:
    if not (python / "bin/python").exists():
        create = ["micromamba", "create", "-qy", "-p", python, "--platform", "linux-aarch64"]
        wanted = [f"python={VERSION}", "sysroot_linux-aarch64=2.28", "libstdcxx"]
        subprocess.run([*create, "-c", "conda-forge", *wanted], check=True)
    target = ["--python-platform", "aarch64-manylinux_2_28", "--target", python / "packages"]
    pip = [sys.executable, "-m", "uv", "pip", "install", "-q", "--only-binary", ":all:"]
    wanted = ["numpy", "llvmlite", "platformdirs", "rich"]
    subprocess.run([*pip, "--python-version", VERSION, *target, *wanted], check=True)


def main(folder: Path) -> int:
    install(python := folder / "python")
    settings = {
        "PYTHONPATH": os.pathsep.join(map(str, (ROOT / "src", python / "packages"))),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "GRIDSIGHT_CACHE": str(folder / "kernels"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    libraries = python / "aarch64-conda-linux-gnu/sysroot"
    qemu = ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", libraries, python / "bin/python"]
    command = [*qemu, "-m", "harness.signature"]
    return subprocess.call(command, cwd=ROOT, env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
