"""Reads the replays of Arbiter, Metasweeper, Viennasweeper and Minesweeper Clone."""

import importlib.util
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.files import File
from gridsight.minesweeper.coach.record import MOST_CELLS_TIMES_CLICKS, TOO_LONG, Record
from gridsight.minesweeper.coach.record_json import record_from_json

REPLAY_SUFFIXES = (".avf", ".evf", ".rmv", ".mvf")

_WORKER = Path(__file__).with_name("replay_worker.py")
_TOO_LONG_STATUS = 4
_MOST_BYTES, _MOST_SECONDS = 8 * 2**20, 60


def record_in_replay(file: File) -> Record:
    kind = file.name.lower().rpartition(".")[2]
    if len(file.data) > _MOST_BYTES:
        raise BadInput(f"a replay is limited to {_MOST_BYTES >> 20} MB; give a shorter one")
    if not importlib.util.find_spec("ms_toollib"):
        raise Unavailable("replays are read by ms-toollib, which is missing; install it with pip")
    damaged = BadInput(f"this is not a .{kind} replay that can be read; save it again")
    command = [sys.executable, "-P", str(_WORKER), kind, str(MOST_CELLS_TIMES_CLICKS)]
    try:
        # As it aborts, the library leaves a crash.log in the current folder.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            done = subprocess.run(
                command,
                input=file.data,
                capture_output=True,
                timeout=_MOST_SECONDS,
                cwd=scratch,
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise damaged from None
    if done.returncode:
        raise BadInput(TOO_LONG) if done.returncode == _TOO_LONG_STATUS else damaged
    # The library prints warnings of its own, so the record is the last line.
    return record_from_json(json.loads(done.stdout.splitlines()[-1]))
