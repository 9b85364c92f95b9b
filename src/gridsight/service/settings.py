"""Finds the settings file, which holds defaults for the commands and the dashboard."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.files import read_file
from gridsight.core.home import data_folder

MAX_BYTES = 64 * 2**10

Values = dict[str, Any]


@dataclass(frozen=True)
class Settings:
    general: Values = field(default_factory=dict)
    by_game: dict[str, Values] = field(default_factory=dict)

    def for_game(self, game: str) -> Values:
        return self.general | self.by_game.get(game, {})


def settings_path() -> Path:
    return Path(os.environ.get("GRIDSIGHT_SETTINGS") or data_folder() / "settings.toml")


def load_settings() -> Settings:
    path = settings_path()
    if not (os.environ.get("GRIDSIGHT_SETTINGS") or os.path.isfile(path)):  # noqa: PTH113
        return Settings()
    # Imported here, so that pydantic is loaded only if there is a file.
    from gridsight.service.settings_file import parse_settings

    try:
        return Settings(*parse_settings(read_file(str(path), MAX_BYTES).data))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
