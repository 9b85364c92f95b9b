"""`gridsight replay`: go through the trace of a failure again, with no screen."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridsight.cli.options import JsonFlag
from gridsight.cli.output import print_json, print_rich
from gridsight.core.game import AnyGame
from gridsight.core.geometry import cell_name
from gridsight.core.text import printable

if TYPE_CHECKING:
    from gridsight.screens.following.playback import Replayed


def replay(
    trace: Annotated[
        str, typer.Argument(metavar="TRACE", help="A .zip from the data folder's failures/.")
    ],
    as_json: JsonFlag = False,
) -> None:
    from gridsight.service.traces import open_trace, replay_trace

    game, file = open_trace(trace)
    was = f"Traced by Gridsight {file.index.version}, when {file.index.failure}"
    typer.echo(printable(was), err=as_json)
    last = None
    try:
        for step in replay_trace(game, file):
            last = step.seen or last
            if as_json:
                print_json(_as_json(game, step))
            else:
                typer.echo(printable(_in_words(step)))
    finally:
        if last and not as_json:
            print_rich(game.terminal().show_position(last.position))


def _as_json(game: AnyGame, step: "Replayed") -> dict[str, Any]:
    line: dict[str, Any] = {"at": step.call.at, "call": step.call.kind}
    if step.call.kind == "move":
        line |= {"action": step.call.action, "cells": step.call.cells}
    if step.seen:
        position = game.codec().position_to_json(step.seen.position)
        line |= {"position": position, "result": step.seen.result, "differs": step.differs}
    return line


def _in_words(step: "Replayed") -> str:
    words: str = step.call.kind
    if step.call.kind == "move":
        words = f"{step.call.action} {' '.join(map(cell_name, step.call.cells))}"
    elif step.seen:
        words = f"read: {step.seen.result or 'in play'}"
        words += ", which is not how it was read then" if step.differs else ""
    return f"{step.call.at:8.2f} s  {words}"
