"""Compares what the bot said with what the game said."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from benchmarks.strangers.playing import Record
from benchmarks.strangers.serving import Event

FULL, PARTIAL, NONE = "full", "partial", "none"

FAULTS = (
    "contradictions",
    "false wins",
    "unknown",
    "wins before the flags",
    "missed ends",
    "wrong totals",
    "wrong scores",
    "stalls",
    "links pressed",
)
"""Any of these keeps a page from `full`. A false win counts as a contradiction too."""
REMARKS = ("losses without a guess", "unread scores")

_FEWEST_SWAPS = 3
_STALL_SECONDS = 12
_READING_SECONDS = 4
"""A score may have been read this long before it is printed, while gems were still falling."""


@dataclass
class Grade:
    grade: str = NONE
    games: list[str] = field(default_factory=list)
    """Each game in a few words."""
    counts: Counter[str] = field(default_factory=Counter)
    restarts: Counter[str] = field(default_factory=Counter)
    """By `button`, `key`, `reload`, or the game `itself`."""


def grade(record: Record) -> Grade:
    found = Grade(restarts=_restarts(record))
    verdicts = [event for event in record.events if event["kind"] == "verdict"]
    ends = [now for before, now in pairwise(verdicts) if _is_over(now) and not _is_over(before)]
    compare = _compare_match3 if record.game == "match3" else _compare_minesweeper
    since = 0.0
    for line in record.lines:
        # What the game says later is still this game's, so long as nothing more has been pressed.
        own = [each for each in ends if since <= _cause(each, record.game) < line["time"]]
        so_far = [each for each in verdicts if _cause(each, record.game) < line["time"]]
        found.counts["missed ends"] += len(own[:-1])
        compare(found, line, own[-1] if own else None, so_far)
        since = line["time"]
    found.counts["links pressed"] += sum(event["kind"] == "link" for event in record.events)

    if record.game == "match3":
        swaps = _scoring_presses(record, verdicts)
        began, enough = bool(swaps), len(swaps) >= _FEWEST_SWAPS and bool(record.lines)
        found.games = [*(found.games or ["no result"]), f"{len(swaps)} swaps scored"]
        if began and record.lines and not _is_over(verdicts[-1]):
            found.counts["stalls"] += record.lines[-1]["time"] - max(swaps) > _STALL_SECONDS
    else:
        began = any(line["moves"] for line in record.lines)
        enough = sum(line["result"] != "stopped" for line in record.lines) == record.settings.games
    found.counts = +found.counts
    sound = record.status == 0 and not found.counts.keys() & FAULTS
    found.grade = FULL if enough and sound else PARTIAL if began else NONE
    return found


def _is_over(verdict: Event) -> bool:
    return bool(verdict.get("over")) or verdict.get("state") in ("won", "lost")


def _cause(verdict: Event, game: str) -> float:
    """Gives the time of what led to a verdict: the last press, unless a clock may have."""
    if game == "match3" or not _is_over(verdict):
        return verdict["time"]
    return verdict["pressed"]


def _compare_minesweeper(
    found: Grade, line: dict[str, Any], end: Event | None, verdicts: list[Event]
) -> None:
    said, last = line["result"], end or verdicts[-1]
    truth = "cleared" if last["state"] == "cleared" else end["state"] if end else "playing"
    found.games.append(said if said == truth else f"{said} (game: {truth})")
    if said == "unknown":
        found.counts["unknown"] += 1
    elif said == "stopped":
        found.counts["missed ends"] += end is not None
    elif (said, truth) == ("won", "cleared"):
        found.counts["wins before the flags"] += 1
    elif said != truth:
        found.counts["contradictions"] += 1
        found.counts["false wins"] += said == "won"
    if truth == "lost" and line["moves"] > 1 and not line["last_move"]["guess"]:
        found.counts["losses without a guess"] += 1
    if wrong := [total for total in line["totals"] if total != last["mines"]]:
        found.counts["wrong totals"] += 1
        found.games[-1] += f" (total {wrong[0]}, game: {last['mines']})"


def _compare_match3(
    found: Grade, line: dict[str, Any], end: Event | None, verdicts: list[Event]
) -> None:
    said, score = line["result"], line["score"]
    found.games.append(f"{said} at {score}")
    if said == "unknown":
        found.counts["unknown"] += 1
    elif said != "stopped" and end is None:
        found.counts["contradictions"] += 1
        found.games[-1] += " (game: playing)"
    elif said == "stopped" and end and line["time"] - end["time"] > _STALL_SECONDS:
        found.counts["missed ends"] += 1
    replaced = [*(each["time"] for each in verdicts[1:]), line["time"]]
    shown = [
        verdict["score"]
        for verdict, until in zip(verdicts, replaced, strict=True)
        if until > line["time"] - _READING_SECONDS or verdict is end
    ]
    if score is None:
        found.counts["unread scores"] += 1
    elif score not in shown:
        found.counts["wrong scores"] += 1
        found.games[-1] += f" (game: {shown[-1]})"


def _scoring_presses(record: Record, verdicts: list[Event]) -> set[float]:
    """Gives the times of the presses after which the score rose."""
    rises = [now for before, now in pairwise(verdicts) if now["score"] > before["score"]]
    return {each["pressed"] for each in rises if each["pressed"] > record.began}


def _restarts(record: Record) -> Counter[str]:
    restarts: Counter[str] = Counter()
    end: Event | None = None
    leaving: Event | None = None
    for event in (each for each in record.events if each["time"] > record.began):
        if event["kind"] == "leave":
            leaving = event
        elif event["kind"] == "load":
            # A game's own button may work by reloading.
            restarts[_last_input(leaving, end) if leaving else "reload"] += 1
            end = leaving = None
        elif event["kind"] == "verdict" and _is_over(event):
            end = end or event
        elif event["kind"] == "verdict" and end:
            restarts[_last_input(event, end)] += 1
            end = None
    return restarts


def _last_input(event: Event, end: Event | None) -> str:
    if max(event["pressed"], event["keyed"]) <= (max(end["pressed"], end["keyed"]) if end else 0):
        return "itself"
    return "button" if event["pressed"] > event["keyed"] else "key"
