"""Work done in pieces on all cores. Each piece is a file, so a run that is cut off can resume."""

from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

Shard = dict[str, np.ndarray]


def make_shards(make: Callable[[Any], Shard], sources: Mapping[Path, Any], jobs: int) -> list[Path]:
    missing = {path: source for path, source in sources.items() if not path.exists()}
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for path, shard in zip(missing, pool.map(make, missing.values()), strict=True):
            save(shard, path)
    return list(sources)


def save(arrays: Shard, path: Path) -> None:
    np.savez(path.with_suffix(".part.npz"), **arrays)
    path.with_suffix(".part.npz").replace(path)
    print(f"wrote {path.name}", flush=True)
