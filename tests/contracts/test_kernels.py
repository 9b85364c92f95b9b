"""The kernels' bitcode: when it is stale, how it is rebuilt and cached, and its plain form."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gridsight
from gridsight.core.compiled import machine_code
from gridsight.core.compiled.cache import cached
from gridsight.core.compiled.rebuild.__main__ import libraries
from gridsight.core.series import Series
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.proving import prove_position
from gridsight.minesweeper.solver.kernels.state.workspace import workspace_at
from harness.signature import EXPECTED, moves_in, signature

GEMS = json.dumps({"game": "match3", "rows": ["GRBY", "RGRR", "BYPW"]})
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None\n"
COMMAND = "from gridsight.cli.main import main; main()"
TOY = """\
from gridsight.core.compiled.kernels import entry_kernel
from toy.callee import scaled


@entry_kernel
def answer(number: int) -> int:
    return scaled(number) + 1
"""
CALLEE = """\
from gridsight.core.compiled.kernels import kernel


@kernel
def scaled(number: int) -> int:
    return number * {factor}
"""
# Each target's object format, and then its processor, as an object file's first bytes give them.
HEADERS = {
    "arm64-apple-macosx11.0": (b"\xcf\xfa\xed\xfe", 4, b"\x0c\0\0\x01"),
    "x86_64-apple-macosx10.15": (b"\xcf\xfa\xed\xfe", 4, b"\x07\0\0\x01"),
    "aarch64-unknown-linux-gnu": (b"\x7fELF", 18, b"\xb7\0"),
}


def python(*arguments, first=None, stdin="", **settings):
    """Runs a new Python, which finds the packages in the folder `first` before any others."""
    paths = [first, Path(gridsight.__file__).parents[1]]
    settings["PYTHONPATH"] = os.pathsep.join(str(path) for path in paths if path)
    env = os.environ | {name: str(value) for name, value in settings.items()}
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, env=env)


def solve_without_numba(**settings):
    return python("-c", WITHOUT_NUMBA + COMMAND, "solve", "-", "--json", stdin=GEMS, **settings)


@pytest.fixture
def checkout(tmp_path):
    """Gives a copy of the package, in another folder."""
    copy = tmp_path / "elsewhere" / "gridsight"
    unwanted = shutil.ignore_patterns("__pycache__", "*.onnx")
    return shutil.copytree(Path(gridsight.__file__).parent, copy, ignore=unwanted)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def stale_files(checkout):
    done = python("-m", "gridsight.core.compiled.rebuild", "--check", first=checkout.parent)
    stale = [Path(line) for line in done.stderr.splitlines() if line.endswith(".bitcode")]
    assert done.returncode == bool(stale), done.stderr
    assert all(path.is_relative_to(checkout) for path in stale)
    return [path.name for path in stale]


@pytest.mark.parametrize("game", EXPECTED)
def test_the_signature(game):
    assert signature(game) == EXPECTED[game]


def test_paths_line_endings_comments_and_plain_functions_leave_the_bitcode_fresh(checkout):
    dice = checkout / "core/compiled/dice.py"
    edit(dice, "    dice.state += 1\n", "    # A remark.\n\n    dice.state += 1  # Another.\n")
    edit(dice, "at least 0 and under 1.", "Other words.")
    edit(dice, "class Dice", "def unused() -> None:\n    pass\n\n\nclass Dice")
    for path in checkout.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert stale_files(checkout) == []


MATCH3 = ["kernels-8.bitcode", "kernels-12.bitcode", "kernels-16.bitcode"]
MINESWEEPER = ["kernels.bitcode"] * 2
BATCH = ["kernels.bitcode"]


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("core/compiled/dice.py", "state += 1", "state += 2", [*MATCH3, *BATCH, *MINESWEEPER]),
        ("match3/search/entries.py", "_MOST_DEALS = 1000", "_MOST_DEALS = 999", MATCH3),
        ("match3/search/cells_lowering.py", "builder.neg(bits)", "builder.not_(bits)", MATCH3),
        (
            "minesweeper/solver/kernels/state/workspace.py",
            "    rival: int",
            "    rival: float",
            MINESWEEPER,
        ),
    ],
    ids=["callee", "constant", "intrinsic", "struct"],
)
def test_an_edit_makes_stale_just_the_bitcode_that_it_reaches(checkout, file, old, new, stale):
    edit(checkout / file, old, new)
    assert stale_files(checkout) == stale


def test_an_edited_kernel_is_rebuilt_once_and_says_so(tmp_path):
    (toy := tmp_path / "toy").mkdir()
    (toy / "entry.py").write_text(TOY)

    def run(factor):
        (toy / "callee.py").write_text(CALLEE.format(factor=factor))
        code = "from toy.entry import answer; print(answer(-7))"
        done = python("-c", code, first=tmp_path, GRIDSIGHT_CACHE=tmp_path / "cache")
        return done.stdout.strip(), "Building the kernels of toy" in done.stderr

    assert [run(2), run(2), run(3)] == [("-13", True), ("-13", False), ("-20", True)]


def test_damaged_bitcode_without_numba_is_a_clear_error(checkout):
    bitcode = checkout / "match3/search/kernels-8.bitcode"
    bitcode.write_bytes(bitcode.read_bytes()[:-100])
    # The usual cache may hold these kernels, as they were rebuilt after an edit.
    done = solve_without_numba(first=checkout.parent, GRIDSIGHT_CACHE=checkout.parent / "cache")
    assert done.returncode == 3
    assert "install Gridsight again" in json.loads(done.stdout)["error"]


def test_it_solves_without_numba_from_an_empty_cache_and_repairs_a_damaged_one(tmp_path):
    first = solve_without_numba(GRIDSIGHT_CACHE=tmp_path)
    assert (json.loads(first.stdout)["best"], first.stderr) == ([[0, 1], [1, 1]], "")
    [stored] = tmp_path.iterdir()
    whole = stored.read_bytes()
    stored.write_bytes(whole[:200] + bytes(len(whole) - 200))
    again = solve_without_numba(GRIDSIGHT_CACHE=tmp_path)
    assert (again.stdout, again.stderr, stored.read_bytes()) == (first.stdout, "", whole)


def test_the_cache_makes_each_thing_once_and_keeps_only_the_newest(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSIGHT_CACHE", str(tmp_path / "cache"))
    assert [cached("key", lambda made=made: made) for made in (b"one", b"two")] == [b"one"] * 2
    for number in range(60):
        cached(str(number), lambda: b"code")
    assert len(list((tmp_path / "cache").iterdir())) == 48


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path, monkeypatch):
    # Root may write to a read-only folder, but not beneath a file.
    (tmp_path / "file").touch()
    monkeypatch.setenv("GRIDSIGHT_CACHE", str(tmp_path / "file" / "cache"))
    assert [cached("key", lambda made=made: made) for made in (b"one", b"two")] == [b"one", b"two"]


@pytest.mark.parametrize(
    "series",
    [
        Series("minesweeper", {"level": "6x6/8"}, seed=4, effort="fast"),
        Series("match3", {"level": "5x5/5", "rules": "gweled"}, seed=1, player="greedy"),
    ],
    ids=lambda series: series.game,
)
def test_plain_python_makes_the_same_moves(series, monkeypatch):
    compiled = moves_in(series, 0)
    monkeypatch.setenv("GRIDSIGHT_KERNELS", "python")
    assert moves_in(series, 0) == compiled


def test_an_unknown_way_to_run_kernels_is_refused(cli):
    done = cli("solve", "-", stdin=GEMS, GRIDSIGHT_KERNELS="fast")
    assert done.status == 2
    assert "set it to python or compiled" in done.err


@pytest.mark.parametrize(
    "tiles", [np.zeros((3, 3), np.int64), np.zeros(9, np.uint8), np.zeros((3, 6), np.uint8)[:, ::2]]
)
def test_an_array_of_the_wrong_shape_never_reaches_compiled_code(tiles):
    with pytest.raises(TypeError, match="prove_position wants"):
        prove_position(workspace_at(SAFEST_CELL).solver, tiles, 1)


@pytest.mark.long
@pytest.mark.parametrize("triple", HEADERS)
def test_object_code_is_emitted_for_other_systems(triple):
    magic, at, processor = HEADERS[triple]
    for library in libraries():
        code = machine_code.object_code(library.shipped(), triple)
        assert code.startswith(magic)
        assert code[at:].startswith(processor)
        assert all(f"gridsight_{entry.__name__}".encode() in code for entry in library.entries)
