"""Runs and comparisons, as JSON and in words."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import TYPE_CHECKING, Any

from gridsight.bench.statistics import mean_interval, wilson
from gridsight.core.advice import FAILED_CALLS
from gridsight.core.options import series_fields
from gridsight.core.series import Series
from gridsight.core.text import printable
from gridsight.history.records import BENCH, Run
from gridsight.service.comparing import Comparison
from gridsight.service.games import all_games

if TYPE_CHECKING:
    from gridsight.service.benchmarking import Progress


def run_json(run: Run) -> dict[str, Any]:
    scored = run.series.scored
    return {
        "run": run.number,
        "kind": run.kind,
        "name": run.name,
        **_series_json(run.series),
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


def _series_json(series: Series) -> dict[str, Any]:
    """Gives every game's options, null where they are not set, so that all runs have like keys."""
    first, *others = (
        {field.name: None for field in series_fields(game.options)} for game in all_games().values()
    )
    # The keys' order is that of an export's columns, so each later game only adds to it.
    data: dict[str, Any] = {
        "game": series.game,
        **first,
        "effort": series.effort,
        "player": series.player,
    }
    data["seed"] = series.seed
    for names in others:
        data |= names
    adviser = series.adviser and asdict(series.adviser)
    return {**data, **series.options, "scored": series.scored, "adviser": adviser}


def option_phrases(series: Series) -> list[str]:
    """Words the game's own options. Those of a game that is not installed are only listed."""
    game = all_games().get(series.game)
    fields, values = series_fields(game.options) if game else [], dict(series.options)
    known = [field.in_words(values.pop(field.name)) for field in fields if field.name in values]
    return [*known, *map(str, values.values())]


def progress_text(progress: "Progress") -> str:
    if progress.run.series.scored:
        return score_text(progress.scores)
    return rate_text(progress.wins, progress.games)


def heading_text(run: Run) -> str:
    return f"Run {run.number}: {settings_text(run)}"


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
    seed = None if series.seed is None else f"seed {series.seed}"
    parts = (
        series.game,
        *option_phrases(series),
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
    if failed := sum(run.verdicts.get(verdict, 0) for verdict in FAILED_CALLS):
        lines.append(f"Of those calls {failed:,} failed, so those guesses are the solver's own.")
    if run.kind == BENCH and len(run.engines) > 1:
        engines = printable(", ".join(run.engines))
        lines.append(f"It was resumed by another release, so it mixes solvers: {engines}.")
    if run.kind == BENCH and not run.finished:
        lines.append(f"It was to play {run.planned:,}. {resume_text(run)}")
    return "\n".join(lines)


def benchmark_text(runs: Sequence[Run], comparison: Comparison | None) -> str:
    """Gives each run's totals, and then how the two compare."""
    verdict = [comparison_text(comparison)] if comparison else []
    return "\n\n".join([*map(run_text, runs), *verdict])


def resume_text(run: Run) -> str:
    return f"Finish it with: gridsight bench {run.series.game} --resume {run.number}"


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    first, second, pairing = comparison.first, comparison.second, comparison.pairing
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


def comparison_text(comparison: Comparison) -> str:
    """Gives the difference between two runs on the same boards, and the verdict."""
    first, second, pairing = comparison.first, comparison.second, comparison.pairing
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
