"""Input past a stated limit is refused under a cap of 2 GB, and no input crashes a parser."""

import json
import random
import subprocess
import sys
import zlib
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import cv2
import httpx2
import numpy as np
import pytest

from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.game import SolveOptions
from gridsight.dashboard.server import serve
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.levels import parse_level
from gridsight.minesweeper.tables.adapter import Adapter
from gridsight.screens.targets import parse_region
from gridsight.service.games import load_game
from gridsight.vision.images import decode
from tests.test_docs import example

CAPPED = (
    "import resource as r; r.setrlimit(r.RLIMIT_AS, (2 << 30,) * 2)\n"
    "from gridsight.cli.main import main; main()"
)


def png_bomb():
    def chunk(kind, body):
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    header = chunk(b"IHDR", (30_000).to_bytes(4) * 2 + bytes([1, 0, 0, 0, 0]))
    pixels = chunk(b"IDAT", zlib.compress(bytes(3751 * 30_000), 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def position(game, width, height):
    return json.dumps({"game": game, "rows": ["." * width] * height}).encode()


PAST_A_LIMIT = {
    "board": (lambda: position("minesweeper", 1900, 1900), "256"),
    "typed board": (lambda: (b". " * 1400 + b"\n") * 1400, "256"),
    "match-3 board": (lambda: position("match3", 17, 17).replace(b".", b"R"), "16"),
    "pixels": (png_bomb, "80 million pixels"),
    "line": (lambda: b'{"id": "' + b"x" * 2**25 + b'"}\n', "4 MB"),
    "lines": (lambda: b"{\n" + b"1\n" * 100_000_000, "4 MB"),
    "nesting": (lambda: b'{"id": ' + b"[" * 900 + b"]" * 900 + b', "rows": ["1."]}', "nested"),
    "deep nesting": (lambda: b'{"id": ' + b"[" * 10**6 + b"}", "nested"),
    "number": (lambda: b'{"mines": ' + b"9" * 10**6 + b"}", "too long"),
    "file": (lambda: bytes(257 * 2**20), "256 MB"),
}


def capped(*arguments, **options):
    command = [sys.executable, "-c", CAPPED, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(tmp_path, name):
    make, cause = PAST_A_LIMIT[name]
    (path := tmp_path / "input").write_bytes(make())
    done = capped("solve", path, "--json")
    path.unlink()
    assert (done.returncode, done.stderr) == (2, "")
    assert cause in json.loads(done.stdout)["error"]


def outcomes_of(parse, inputs):
    outcomes = Counter()
    for each in inputs:
        try:
            parse(each)
            outcomes["taken"] += 1
        except BadInput:
            outcomes["refused"] += 1
    return min(outcomes["taken"], outcomes["refused"])


def mutations(data, count, pieces):
    rng = random.Random(0)
    for _ in range(count):
        changed = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(changed) + 1)
            changed[at : at + rng.randint(0, 2)] = b"".join(
                rng.choices(pieces, k=rng.randint(0, 2))
            )
        yield bytes(changed)


ODD = [None, True, -1, 0, 2, 1.5, 10**30, 1e308, "", "²", "\ud800", "flame", [], {}, [[]], [0, 0]]
ODD += [[[0, 0]], [[9, -1]], [["a", None]], [{}], [{"x": 0, "y": 0, "kind": "multiplier"}], [""]]


def oddly_filled(sound, keys, count):
    rng = random.Random(0)

    def spoiled(value):
        if isinstance(value, dict) and rng.random() < 0.9:
            key = rng.choice([*value, *keys])
            return value | {key: spoiled(value.get(key))}
        if isinstance(value, list) and value and rng.random() < 0.5:
            return [spoiled(value[0]), *value[1:]]
        return rng.choice(ODD)

    made = (spoiled(sound) for _ in range(count))
    return [each for each in made if isinstance(each, dict)]


@pytest.mark.parametrize(("game", "page"), [("minesweeper", "files.md"), ("match3", "match3.md")])
def test_no_json_crashes_a_game(game, page):
    keys = ["doubtful", "state", "width", "box", "rules", "first_click", "multiplier", "value"]
    inputs = oddly_filled(json.loads(example(page, "json")), keys, 1500)
    options = SolveOptions(effort="fast")
    assert (
        outcomes_of(lambda data: json.dumps(load_game(game).solve(data, options).data), inputs) > 50
    )


def test_no_board_file_crashes_its_parser():
    inputs = mutations(bytes([5, 4, 0, 2, 4, 3, 1, 1]), 3000, [bytes([n]) for n in (0, 1, 3, 255)])
    assert outcomes_of(lambda data: parse_any(File("a.mbf", data)), inputs) > 20


def test_no_adapter_crashes_its_parser(tmp_path):
    def parse(data):
        (tmp_path / "a.toml").write_bytes(data)
        Adapter.load(tmp_path / "a.toml")

    pieces = [b'"', b"[", b"]", b"=", b"\n", b"1", b"\xff", b"(", b"{", b"}", b".", b"#", b"\\"]
    assert outcomes_of(parse, mutations(example("pages.md", "toml").encode(), 1500, pieces)) > 50


def test_no_region_or_level_crashes_its_parser():
    pieces = [sign.encode() for sign in "0 9-,x×/²٣."] + [b"9" * 5000]
    for parse, sound in ((parse_region, b"-5,10,300,200"), (parse_level, b"30x16/99")):
        texts = (data.decode(errors="replace") for data in mutations(sound, 2000, pieces))
        assert outcomes_of(parse, texts) > 50


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".webp", ".tiff"])
def test_no_damaged_image_crashes_the_reader(suffix):
    sound = cv2.imencode(suffix, np.arange(192, dtype=np.uint8).reshape(8, 8, 3))[1].tobytes()
    assert outcomes_of(decode, [sound, *mutations(sound, 300, [b"\0", b"\xff", b"\x10"])]) > 0


def test_the_dashboard_refuses_a_large_upload_and_no_form_crashes_it():
    with serve(0) as dashboard, httpx2.Client(trust_env=False, timeout=60) as client:

        def post(route, **body):
            return client.post(dashboard.url.replace("/?", f"/api/{route}?"), **body)

        parts = urlsplit(dashboard.url)
        with closing(HTTPConnection(parts.netloc)) as raw:
            raw.request("POST", f"/api/analyse?{parts.query}", None, {"Content-Length": 2**40})
            assert b"limit of 64 MB" in raw.getresponse().read()
        sound = json.loads(example("files.md", "json"))
        statuses = Counter(
            post("analyse", content=json.dumps(data)).status_code
            for data in oddly_filled(sound, ["doubtful", "game", "error"], 150)
        )
        assert statuses.keys() == {200, 400}
        keys = ["level", "seed", "games", "model", "model_url", "name", "delay", "rules"]
        # With its window unnamed no form starts a game, whatever else it holds.
        for form in oddly_filled({"game": "match3"}, keys, 150):
            assert post("play", content=json.dumps(form | {"place": "window"})).status_code == 400
