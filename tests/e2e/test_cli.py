import json
import os
import re
import subprocess
import sys

import cv2
import numpy as np
import pytest

import gridsight
import gridsight.match3
import gridsight.minesweeper
from harness.docs import ROOT

POSITION = {"game": "minesweeper", "width": 4, "height": 1, "mines": 1, "rows": ["1.1F"]}


@pytest.mark.parametrize("package", [gridsight, gridsight.minesweeper, gridsight.match3])
def test_a_packages_public_names_are_those_in_the_docs(package):
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    table = page.partition(f"| Name in `{package.__name__}`")[2].partition("\n\n")[0]
    assert sorted(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == sorted(package.__all__)
    assert all(hasattr(package, name) for name in package.__all__)


def test_a_ctrl_c_during_start_up_prints_no_traceback(cli, tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    assert cli("history", PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path])).status == 130


def test_importing_and_help_load_no_large_library():
    code = (
        "import sys, gridsight.minesweeper\n"
        "from gridsight.cli.main import app\n"
        "app(['play', '--help'], standalone_mode=False)\n"
        "print({'numpy', 'llvmlite', 'playwright', 'cv2'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stdout.splitlines()[-1] == b"set()"


def test_the_engine_answers_each_line_before_it_reads_the_next():
    command = [sys.executable, "-m", "gridsight", "solve", "-", "--json", "--probabilities"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def ask(line):
            print(line, file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        full = "The 1 at [0, 0] has only 1 neighbour that can hold a mine, so [1, 0] is a mine."
        met = "The 1 at [2, 0] has its mine at [1, 0], so [3, 0] is safe."
        step = {"safe": [], "mines": [], "rests_on": [], "uses_total": False, "pattern": None}
        assert "not JSON" in ask("nonsense")["error"]
        assert ask(json.dumps(POSITION | {"id": 7, "extra": 1})) == {
            "id": 7,
            "safe": [[3, 0]],
            "mines": [[1, 0]],
            "best": [3, 0],
            "strategy": "single-cell",
            "reason": f"{full} {met}",
            "steps": [
                step | {"numbers": [[0, 0]], "mines": [[1, 0]], "reason": full},
                step | {"numbers": [[2, 0]], "safe": [[3, 0]], "rests_on": [[1, 0]], "reason": met},
            ],
            "pattern": None,
            "confidence": 1.0,
            "exact": True,
            "win": None,
            "p": [[None, 1.0, None, 0.0]],
        }
        refusal = ask('{"id": "b", "rows": ["..", "."]}')
        assert (refusal["id"], "ragged" in refusal["error"]) == ("b", True)
        for junk in (
            '{"rows": [',
            "[1]",
            "[" * 100_000,
            '{"rows": 3}',
            '{"rows": ["."], "mines": []}',
        ):
            assert "error" in ask(junk)
        assert "limit" in ask(" " * 5_000_000 + "{}")["error"]
        assert ask(json.dumps(POSITION))["best"] == [3, 0]
        engine.stdin.close()
        assert engine.wait() == 2


def test_people_get_a_coloured_board_with_the_move_and_its_reason(cli):
    run = cli("solve", "-", stdin="1.1F.\nmines: 2\n", FORCE_COLOR="1", TERM="xterm")
    assert run.status == 0
    assert "\x1b[" in run.out
    assert "Open [3, 0]" in run.out
    assert "Wrong flags: [3, 0]" in run.out


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// from a forum\n{}\n"])
def test_json_as_it_is_pasted(cli, tmp_path, wrapping):
    (tmp_path / "a.json").write_text(
        wrapping.format(json.dumps(POSITION | {"game": " Minesweeper "}))
    )
    assert cli("solve", "a.json", "--json").json[0]["best"] == [3, 0]


@pytest.mark.parametrize("text", [json.dumps(POSITION, indent=2), "1.1F\n"])
def test_a_whole_document_can_be_piped_to_the_engine(cli, text):
    assert cli("solve", "-", "--json", stdin=text).json[0]["best"] == [3, 0]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["read", "absent.png"], 2, "no such file"),
        (["read", "."], 2, "folder"),
        (["read", "ragged.txt"], 2, "not an image"),
        (["read", "cut.png"], 2, "damaged"),
        (["read", "huge.png"], 2, "limit"),
        (["read", "plain.png"], 3, "no Minesweeper board"),
        (["solve", "plain.png"], 3, "no Minesweeper board"),
        (["solve", "ragged.txt"], 2, "row 1 has 2 cells"),
        (["solve", "impossible.txt"], 2, "the 4 at [0, 0]"),
        (["solve", "empty.txt"], 2, "empty"),
        (["solve", "bad\x1b[2Jname"], 2, "bad\\x1b[2Jname"),
        (["play", "chess"], 2, "no game is called 'chess'"),
        (["play", "minesweeper", "--level", "hard"], 2, "WxH/M"),
        (["play", "minesweeper", "--level", "3x3/9"], 2, "safe cell"),
        (["play", "minesweeper", "--region", "1,2,3"], 2, "LEFT,TOP,RIGHT,BOTTOM"),
        (["play", "minesweeper", "--screen", "--window", "x"], 2, "give only one"),
        (["play", "minesweeper", "--screen", "--seed", "1"], 2, "bundled game"),
    ],
)
def test_bad_input_gets_one_line_and_the_contract_status(cli, tmp_path, arguments, status, cause):
    png = cv2.imencode(".png", np.full((200, 300, 3), 200, np.uint8))[1].tobytes()
    (tmp_path / "plain.png").write_bytes(png)
    (tmp_path / "cut.png").write_bytes(png[:60])
    (tmp_path / "huge.png").write_bytes(png[:16] + (50_000).to_bytes(4) * 2 + png[24:])
    (tmp_path / "ragged.txt").write_text("1..\n..\n")
    (tmp_path / "impossible.txt").write_text("4.\n..\n")
    (tmp_path / "empty.txt").write_text("\n")
    run = cli(*arguments)
    assert (run.status, run.out) == (status, "")
    assert cause in run.err
    assert len(run.err.splitlines()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["--screen"], {}, "no display"),
        (["--screen"], {"WAYLAND_DISPLAY": "wayland-0"}, "Wayland"),
        ([], {}, "--headless"),
        (["--headless"], {"GRIDSIGHT_BROWSER": "no-such-browser"}, "GRIDSIGHT_BROWSER"),
    ],
)
def test_what_the_machine_lacks_is_named(cli, arguments, env, cause):
    run = cli("play", "minesweeper", *arguments, **env)
    assert (run.status, len(run.err.splitlines())) == (3, 1)
    assert cause in run.err


def test_one_bad_file_does_not_stop_the_rest(cli, tmp_path):
    (tmp_path / "good.json").write_text(json.dumps(POSITION))
    run = cli("solve", "absent", "good.json", "--json")
    assert run.status == 2
    assert [(line["file"], "error" in line) for line in run.json] == [
        ("absent", True),
        ("good.json", False),
    ]


def test_the_terminal_says_assumed_until_the_total_is_stated(cli):
    line = json.dumps({"rows": ["1...", "...."], "mines": 1, "mines_assumed": True})
    assert "4×2 with 1 mine (assumed)" in cli("solve", "-", stdin=line).out
    assert cli("solve", "-", "--json", stdin=line).json[0]["safe"] == []
    assert len(cli("solve", "-", "--json", "--mines", 1, stdin=line).json[0]["safe"]) == 4
