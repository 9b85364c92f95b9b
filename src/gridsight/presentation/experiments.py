"""An experiment's figures, as JSON and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Any

from gridsight.bench.statistics import mean_interval, wilson
from gridsight.core.advice import FAILED_CALLS, SOLVER, Verdict
from gridsight.core.text import printable
from gridsight.history.records import Experiment, Opinion


def experiment_json(experiment: Experiment) -> dict[str, Any]:
    opinions = experiment.opinions
    levels = dict.fromkeys(opinion.level for opinion in opinions)
    return {
        "experiment": experiment.number,
        "started": experiment.started,
        "game": experiment.game,
        "model": experiment.adviser.label,
        "planned": experiment.planned,
        **_figures(opinions),
        "levels": {level: _figures([o for o in opinions if o.level == level]) for level in levels},
    }


def _figures(asked: Sequence[Opinion]) -> dict[str, Any]:
    """Scores only the positions in which the model's reply arrived."""
    advice = [opinion.advice for opinion in asked]
    opinions = [opinion for opinion in asked if opinion.advice.verdict not in FAILED_CALLS]
    picks = [each.pick_gives_up for each in opinions if each.pick_gives_up is not None]
    verdicts = Counter(each.verdict for each in advice)
    return {
        "positions": len(asked),
        "failed_calls": len(asked) - len(opinions),
        "valid": _share(len(picks), len(opinions)),
        "agreed": _share(verdicts[Verdict.AGREED], len(opinions)),
        "pick_gives_up": _mean(picks),
        "play_gives_up": _mean(each.play_gives_up for each in opinions),
        "against_solver": _mean((o.play_gives_up - o.baselines[SOLVER] for o in opinions), True),
        "baselines": {way: _mean(o.baselines[way] for o in opinions) for way in asked[0].baselines},
        "verdicts": dict(verdicts.most_common()),
        "median_seconds": median(each.seconds for each in advice),
        "prompt_tokens": _mean(each.prompt_tokens for each in advice)["value"],
        "reply_tokens": _mean(each.reply_tokens for each in advice)["value"],
    }


def _share(some: int, total: int) -> dict[str, Any]:
    return {"value": some / total if total else None, "interval": wilson(some, total), "n": total}


def _mean(values: Iterable[float | None], signed: bool = False) -> dict[str, Any]:
    known = [value for value in values if value is not None]
    interval = mean_interval(known)
    if interval and not signed:
        interval = (max(interval[0], 0.0), interval[1])
    return {"value": fmean(known) if known else None, "interval": interval, "n": len(known)}


def experiment_text(figures: dict[str, Any]) -> str:
    def percent(figure: dict[str, Any]) -> str:
        if figure["value"] is None:
            return "none"
        spread = " ({:.1%} to {:.1%})".format(*figure["interval"]) if figure["interval"] else ""
        return f"{figure['value']:.1%}{spread}, n = {figure['n']}"

    given_up = {
        "its own valid picks": figures["pick_gives_up"],
        "as played, after checks": figures["play_gives_up"],
        "that, less the solver's": figures["against_solver"],
        **figures["baselines"],
    }
    tokens = [figures[key] for key in ("prompt_tokens", "reply_tokens")]
    cost = "" if None in tokens else "; {:.0f} tokens in and {:.0f} out".format(*tokens)
    verdicts = ", ".join(f"{verdict} {count}" for verdict, count in figures["verdicts"].items())
    failed = figures["failed_calls"]
    unscored = f" Not scored, since the call failed: {failed}." if failed else ""
    return "\n".join(
        [
            f"Experiment {figures['experiment']}: {printable(figures['model'])}, at 95%.",
            "Chance of winning given up against the best move:",
            *(f"  {way:<25} {percent(figure)}" for way, figure in given_up.items()),
            f"Valid replies: {percent(figures['valid'])}.",
            f"Agreed with the solver: {percent(figures['agreed'])}.",
            f"Replies: {verdicts}.{unscored}",
            f"A reply took a median {figures['median_seconds']:.2f} s{cost}.",
        ]
    )
