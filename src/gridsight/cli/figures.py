"""Runs and comparisons, as JSON and in words."""

from dataclasses import asdict
from typing import Any

from gridsight.bench.statistics import Pairing, wilson
from gridsight.core.text import printable
from gridsight.history.records import BENCH, Run


def run_json(run: Run) -> dict[str, Any]:
    return {
        "run": run.number,
        "kind": run.kind,
        **asdict(run.series),
        "games": run.games,
        "planned": run.planned,
        "finished": run.finished,
        "wins": run.wins,
        "win_rate": run.wins / run.games if run.games else None,
        "interval": wilson(run.wins, run.games),
        "moves": run.moves,
        "guesses": run.guesses,
        "strategies": run.strategies,
        "model_calls": 0,
        "seconds": round(run.seconds, 3),
        "cpu_seconds": round(run.cpu_seconds, 4) if run.kind == BENCH else None,
        "started": run.started,
        "version": run.version,
        "engines": run.engines,
    }


def rate_text(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.2%} ({low:.2%} to {high:.2%})" if games else "no games yet"


def settings_text(run: Run) -> str:
    series = run.series
    rule = series.first_click and f"first click {series.first_click}"
    seed = None if series.seed is None else f"seed {series.seed}"
    parts = (series.game, series.level, rule, series.player, f"{series.effort} effort", seed)
    return printable(", ".join(filter(None, parts)))


def run_text(run: Run) -> str:
    lines = [
        f"Run {run.number} ({run.kind}): {settings_text(run)}",
        f"Won {run.wins:,} of {run.games:,}: {rate_text(run.wins, run.games)}, at 95%.",
    ]
    if run.games:
        speed = (
            f", {run.games / run.cpu_seconds:,.1f} games a CPU-second" if run.cpu_seconds else ""
        )
        moves = ", ".join(
            f"{name} {count / run.games:.2f}" for name, count in run.strategies.items()
        )
        lines += [
            f"Took {run.seconds:,.1f} s{speed}.",
            f"A game had {run.moves / run.games:.1f} moves and {run.guesses / run.games:.2f} "
            f"guesses. By strategy: {printable(moves)}.",
        ]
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
        "interval": pairing.interval,
        "better": None if pairing.better is None else numbers[pairing.better],
        "decided_after": pairing.decided_after,
    }


def pairing_text(first: Run, second: Run, pairing: Pairing) -> str:
    low, high = (100 * edge for edge in pairing.interval)
    verdict = "Undecided: call it a tie."
    if pairing.better is not None:
        winner = (first, second)[pairing.better].number
        verdict = f"Run {winner} is better; that was decided after {pairing.decided_after:,} games."
    return (
        f"On the same {pairing.games:,} boards, run {first.number} alone won "
        f"{pairing.only_first:,} and run {second.number} alone {pairing.only_second:,}: "
        f"{100 * pairing.difference:+.2f} points ({low:+.2f} to {high:+.2f}).\n{verdict}"
    )
