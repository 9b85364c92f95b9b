"""Compares what `gridsight read --json` says of a screenshot with the label that lies beside it."""

import json
from collections import Counter
from typing import NamedTuple

RIGHT, DOUBTED, REFUSED, MISREAD = "right", "wrong only where in doubt", "refused", "silently wrong"


class Verdict(NamedTuple):
    outcome: str
    cells: int = 0
    unnoticed: int = 0
    """The cells that are wrong and not doubted. On a board of the wrong size, all are."""


def labelled_in(folder):
    """Gives each picture that has a label, with that label."""
    pictures = sorted(path for path in folder.iterdir() if path.suffix in (".png", ".jpg"))
    labels = {path: path.with_suffix(".json") for path in pictures}
    return {path: json.loads(at.read_bytes()) for path, at in labels.items() if at.exists()}


def judge(label, answer):
    if "error" in answer:
        return Verdict(REFUSED)
    truth, seen = _signs(label), _signs(answer)
    if answer["game"] != label["game"] or truth.keys() != seen.keys() or _moved(label, answer):
        return Verdict(MISREAD, len(truth), len(truth))
    doubtful = {tuple(cell) for cell in answer.get("doubtful", [])}
    if label["game"] == "match3":
        truth = _renamed({cell: sign for cell, sign in truth.items() if sign != "?"}, seen)
        doubtful |= {cell for cell in seen if seen[cell] == "?"}
    else:
        if label["state"] == "lost":
            truth = {cell: sign for cell, sign in truth.items() if sign in "12345678"}
        # Nothing is proved from a flag, so taking one for a hidden tile does no harm.
        doubtful |= {cell for cell in truth if truth[cell] in ".F?" and seen[cell] in ".F?"}
    wrong = {cell for cell in truth if seen[cell] != truth[cell]}
    totals = {label.get("mines"), answer.get("mines")} - {None}
    stated_wrongly = len(totals) > 1 and not answer.get("mines_assumed")
    if wrong - doubtful or stated_wrongly or _wrong_state(label, answer):
        return Verdict(MISREAD, len(truth), len(wrong - doubtful))
    return Verdict(DOUBTED if wrong or len(totals) > 1 else RIGHT, len(truth))


def _signs(board):
    """A hole and a blocker are played alike, so they count as one sign."""
    rows = enumerate(row.replace("-", "#") for row in board["rows"])
    return {(x, y): sign for y, row in rows for x, sign in enumerate(row)}


def _moved(label, answer):
    tile = (label["box"][2] - label["box"][0]) / label["width"]
    return any(abs(a - b) > tile / 2 for a, b in zip(label["box"], answer["box"], strict=True))


def _wrong_state(label, answer):
    """A cleared board may be called won, even if its game still waits for flags."""
    covered = sum(sign in ".F?" for sign in "".join(label["rows"]))
    also = ["won"] if covered == label.get("mines") else []
    return label["game"] == "minesweeper" and answer["state"] not in (label["state"], *also)


def _renamed(truth, seen):
    """Gives the labelled gems under the letters that the reader chose for their kinds."""
    letters = {"H": "H", "#": "#"}
    for (theirs, ours), _ in Counter((truth[cell], seen[cell]) for cell in truth).most_common():
        if ours != "?" and ours not in letters.values():
            letters.setdefault(theirs, ours)
    return {cell: letters.get(sign) for cell, sign in truth.items()}
