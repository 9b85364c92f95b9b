"""The `coach` part of Minesweeper's spec."""

from gridsight.minesweeper.coach.following import Scribe
from gridsight.minesweeper.coach.questions import consider, explain
from gridsight.minesweeper.coach.record_json import record_from_json, record_to_json
from gridsight.minesweeper.coach.replays import REPLAY_SUFFIXES, record_in_replay
from gridsight.minesweeper.coach.review import review
from gridsight.minesweeper.coach.uncovering import record_of_loss, record_of_play
from gridsight.minesweeper.saving import position_file

__all__ = [
    "consider",
    "explain",
    "is_replay",
    "new_scribe",
    "position_file",
    "record_from_json",
    "record_in_replay",
    "record_of_loss",
    "record_of_play",
    "record_to_json",
    "review",
]


def is_replay(name: str) -> bool:
    return name.lower().endswith(REPLAY_SUFFIXES)


def new_scribe() -> Scribe:
    return Scribe()
