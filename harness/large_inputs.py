"""An input past each stated limit, and a way to run under a cap on memory."""

import json
import zlib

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
