"""Runs and comparisons, as JSON and in words."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

from gridsight.bench.statistics import Pairing, mean_interval, wilson
from gridsight.core.text import printable
from gridsight.history.records import BENCH, Run


def run_json(run: Run) -> dict[str, Any]:
    scored = run.series.scored
    return {
        "run": run.number,
        "kind": run.kind,
        "name": run.name,
        **asdict(run.series),
        "model": run.series.adviser and run.series.adviser.model,
        "games": run.games,
        "planned": run.planned,
        "finished": run.finished,
        "wins": None if scored else run.wins,
        "win_rate": run.wins / run.games if run.games and not scored else None,
        "mean_score": fmean(run.scores) if run.scores else None,
        "interval": mean_interval(run.scores) if scored else wilson(run.wins, run.games),
        "moves": run.moves,
        "guesses": run.guesses,
        "strategies": run.strategies,
        "model_calls": sum(run.verdicts.values()),
        "verdicts": run.verdicts,
        "seconds": round(run.seconds, 3),
        "cpu_seconds": round(run.cpu_seconds, 4) if run.kind == BENCH else None,
        "started": run.started,
        "version": run.version,
        "engines": run.engines,
    }


def rate_text(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.2%} ({low:.2%} to {high:.2%})" if games else "no games yet"


def score_text(scores: Sequence[int]) -> str:
    interval = mean_interval(scores)
    spread = f" ({interval[0]:,.1f} to {interval[1]:,.1f})" if interval else ""
    return f"mean score {fmean(scores):,.1f}{spread}" if scores else "no score yet"


def result_text(run: Run) -> str:
    return score_text(run.scores) if run.series.scored else rate_text(run.wins, run.games)


def settings_text(run: Run) -> str:
    series = run.series
    rule = series.first_click and f"first click {series.first_click}"
    seed = None if series.seed is None else f"seed {series.seed}"
    parts = (
        series.game,
        series.level,
        series.rules,
        rule,
        series.player,
        f"advised by {series.adviser.label}" if series.adviser else None,
        f"{series.effort} effort",
        seed,
    )
    return printable(", ".join(filter(None, parts)) + (f' ("{run.name}")' if run.name else ""))


def run_text(run: Run) -> str:
    tally = "Played" if run.series.scored else f"Won {run.wins:,} of"
    lines = [
        f"Run {run.number} ({run.kind}): {settings_text(run)}",
        f"{tally} {run.games:,}: {result_text(run)}, at 95%.",
    ]
    if run.games:
        speed = (
            f", {run.games / run.cpu_seconds:,.1f} games a CPU-second" if run.cpu_seconds else ""
        )
        moves = ", ".join(
            f"{name} {count / run.games:.2f}" for name, count in run.strategies.items()
        )
        guesses = "" if run.series.scored else f" and {run.guesses / run.games:.2f} guesses"
        lines += [
            f"Took {run.seconds:,.1f} s{speed}.",
            f"A game had {run.moves / run.games:.1f} moves{guesses}. "
            f"By strategy: {printable(moves)}.",
        ]
    if run.verdicts:
        verdicts = ", ".join(f"{verdict} {count:,}" for verdict, count in run.verdicts.items())
        lines.append(f"Model calls: {printable(verdicts)}.")
    if run.kind == BENCH and len(run.engines) > 1:
        engines = printable(", ".join(run.engines))
        lines.append(f"It was resumed by another release, so it mixes solvers: {engines}.")
    if run.kind == BENCH and not run.finished:
        lines.append(f"It was to play {run.planned:,}. {resume_text(run)}")
    return "\n".join(lines)


def resume_text(run: Run) -> str:
    return f"Finish it with: gridsight bench {run.series.game} --resume {run.number}"


def pairing_json(first: Run, second: Run, pairing: Pairing) -> dict[str, Any]:
    numbers = (first.number, second.number)
    return {
        "runs": numbers,
        "games": pairing.games,
        "won_only_by": (pairing.only_first, pairing.only_second),
        "difference": pairing.difference,
        "interval": pairing.interval if first.series.scored else _within_one(pairing.interval),
        "better": None if pairing.better is None else numbers[pairing.better],
        "decided_after": pairing.decided_after,
    }


def _within_one(interval: tuple[float, float]) -> tuple[float, float]:
    return max(interval[0], -1.0), min(interval[1], 1.0)


def pairing_text(first: Run, second: Run, pairing: Pairing) -> str:
    """Gives the difference between two runs on the same boards, and the verdict."""
    verdict = "Not yet decided: these games do not show that either is better."
    if pairing.better is not None:
        winner = (first, second)[pairing.better].number
        verdict = f"Run {winner} is better; that was decided after {pairing.decided_after:,} games."
    if first.series.scored:
        low, high = pairing.interval
        return (
            f"On the same {pairing.games:,} boards, run {first.number} scored more on "
            f"{pairing.only_first:,} and run {second.number} on {pairing.only_second:,}: "
            f"{pairing.difference:+,.1f} a game ({low:+,.1f} to {high:+,.1f}).\n{verdict}"
        )
    low, high = (100 * edge for edge in _within_one(pairing.interval))
    return (
        f"On the same {pairing.games:,} boards, run {first.number} alone won "
        f"{pairing.only_first:,} and run {second.number} alone {pairing.only_second:,}: "
        f"{100 * pairing.difference:+.2f} points ({low:+.2f} to {high:+.2f}).\n{verdict}"
    )
