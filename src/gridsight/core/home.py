"""Where stored data lives."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("GRIDSIGHT_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("gridsight", False)


def cache_folder() -> Path:
    """Holds only what can be made again."""
    chosen = os.environ.get("GRIDSIGHT_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("gridsight", False)
