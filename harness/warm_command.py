"""Runs `gridsight` in a fork of a process that has loaded its libraries and compiled code.

That spares each of some hundreds of commands half a second. Only Linux forks safely.
"""

import atexit
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

_STREAMS = {"in": os.O_RDONLY, "out": os.O_WRONLY | os.O_CREAT, "err": os.O_WRONLY | os.O_CREAT}


def run_fresh(arguments, stdin, cwd, env):
    command = [sys.executable, "-m", "gridsight", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=env, check=False)


def run_warm(arguments, stdin, cwd, env):
    if sys.platform != "linux":
        return run_fresh(arguments, stdin, cwd, env)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_bytes(stdin)
        server = _server()
        try:
            print(json.dumps([arguments, folder, str(cwd), env]), file=server.stdin, flush=True)
            status = int(server.stdout.readline())
        except BaseException:
            os.killpg(server.pid, signal.SIGKILL)
            _server.cache_clear()
            raise
        said = (Path(folder, name).read_bytes() for name in ("out", "err"))
        return subprocess.CompletedProcess(arguments, status, *said)


@cache
def _server():
    env = os.environ | {"PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-P", __file__]
    server = subprocess.Popen(command, env=env, start_new_session=True, **pipes)
    atexit.register(server.communicate)
    return server


def _warm_up():
    import gc

    import gridsight.cli.main
    import gridsight.minesweeper.sight.reader
    import gridsight.service.benchmarking  # noqa: F401
    from gridsight.cli.commands import SUMMARIES
    from gridsight.match3.answer import load_search
    from gridsight.minesweeper.solver.analysis import load_solver

    for name in SUMMARIES:
        import_module(f"gridsight.cli.{name}")
    load_solver()
    load_search()
    gc.freeze()


def _become_the_command(arguments, folder, cwd, env):
    for number, (name, flags) in enumerate(_STREAMS.items()):
        os.dup2(os.open(Path(folder, name), flags), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    runpy.run_module("gridsight", run_name="__main__", alter_sys=True)
    sys.exit()


if __name__ == "__main__":
    _warm_up()
    for request in os.fdopen(os.dup(0)):
        if not (child := os.fork()):
            _become_the_command(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
