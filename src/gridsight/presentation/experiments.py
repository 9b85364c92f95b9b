"""An experiment's figures, as JSON and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Any

from gridsight.bench.statistics import mean_interval, wilson
from gridsight.core.advice import FAILED_CALLS, PLAYED_OUT, SOLVER, Task, Verdict
from gridsight.core.text import printable
from gridsight.history.records import Experiment, Opinion

_OF_GUESSES = ("agreed", "pick_gives_up", "play_gives_up", "against_solver", "baselines")


def experiment_json(experiment: Experiment) -> dict[str, Any]:
    opinions, setup = experiment.opinions, experiment.setup
    figures = _deduction_figures if setup.task is Task.DEDUCTIONS else _figures
    levels = dict.fromkeys(opinion.level for opinion in opinions)
    model = experiment.adviser.label if experiment.adviser else None
    prompt = setup.prompt.label if setup.prompt else None
    return {
        "experiment": experiment.number,
        "started": experiment.started,
        "game": experiment.game,
        "task": setup.task,
        "set": setup.positions.label if setup.positions else setup.task,
        "model": model,
        "player": setup.player,
        "prompt": prompt,
        "picked_by": f"{model} with {prompt}" if prompt else model or f"player {setup.player}",
        "planned": experiment.planned,
        **figures(opinions),
        "levels": {level: figures([o for o in opinions if o.level == level]) for level in levels},
    }


def _deduction_figures(asked: Sequence[Opinion]) -> dict[str, Any]:
    """Gives shares of positions solved, under keys that no chance of winning has."""
    opinions = [opinion for opinion in asked if opinion.advice.verdict not in FAILED_CALLS]
    shared = {key: value for key, value in _figures(asked).items() if key not in _OF_GUESSES}
    return shared | {
        "solved": _share(sum(each.pick_gives_up == 0 for each in opinions), len(opinions)),
        "baselines_solved": {
            way: _mean(1 - each.baselines[way] for each in opinions) for way in asked[0].baselines
        },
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
    # A pick that was played out may beat the solver's, and so give up less than nothing.
    if interval and not signed and min(known) >= 0:
        interval = (max(interval[0], 0.0), min(interval[1], 1.0))
    return {"value": fmean(known) if known else None, "interval": interval, "n": len(known)}


def experiment_text(figures: dict[str, Any]) -> str:
    who, positions = printable(figures["picked_by"]), printable(figures["set"])
    scores = _deduction_lines if figures["task"] == Task.DEDUCTIONS else _guess_lines
    return "\n".join(
        [
            f"Experiment {figures['experiment']}: {who} on {positions}, at 95%.",
            *scores(figures),
            *(_reply_lines(figures) if figures["model"] else ()),
        ]
    )


def _guess_lines(figures: dict[str, Any]) -> list[str]:
    given_up = {"its own valid picks": figures["pick_gives_up"]}
    if figures["model"]:
        given_up["as played, after checks"] = figures["play_gives_up"]
    given_up["that, less the solver's"] = figures["against_solver"]
    mark = " (the solver's, where played out)" if PLAYED_OUT in figures["levels"] else ""
    return [
        f"Chance of winning given up against the best move{mark}:",
        *_table(given_up | figures["baselines"]),
        f"Agreed with the solver: {_percent(figures['agreed'])}.",
    ]


def _deduction_lines(figures: dict[str, Any]) -> list[str]:
    by_grade = {f"  {grade}": part["solved"] for grade, part in figures["levels"].items()}
    solved = {"its picks": figures["solved"], **by_grade, **figures["baselines_solved"]}
    return ["Positions in which the pick was provably safe:", *_table(solved)]


def _reply_lines(figures: dict[str, Any]) -> list[str]:
    tokens = [figures[key] for key in ("prompt_tokens", "reply_tokens")]
    cost = "" if None in tokens else "; {:.0f} tokens in and {:.0f} out".format(*tokens)
    verdicts = ", ".join(f"{verdict} {count}" for verdict, count in figures["verdicts"].items())
    failed = figures["failed_calls"]
    unscored = f" Not scored, since the call failed: {failed}." if failed else ""
    return [
        f"Valid replies: {_percent(figures['valid'])}.",
        f"Replies: {verdicts}.{unscored}",
        f"A reply took a median {figures['median_seconds']:.2f} s{cost}.",
    ]


def _table(figures: dict[str, Any]) -> list[str]:
    return [f"  {way:<25} {_percent(figure)}" for way, figure in figures.items()]


def _percent(figure: dict[str, Any]) -> str:
    if figure["value"] is None:
        return "none"
    spread = " ({:.1%} to {:.1%})".format(*figure["interval"]) if figure["interval"] else ""
    return f"{figure['value']:.1%}{spread}, n = {figure['n']}"
