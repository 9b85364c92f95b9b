"""Tells the terminal what the loop does, and keeps a picture of each win."""

from pathlib import Path
from typing import Any

import typer

from gridsight.cli.output import print_json
from gridsight.cli.pictures import keep_picture
from gridsight.core.events import Event, GameEnded, GameStarted, MoveMade
from gridsight.core.geometry import cell_name
from gridsight.core.table import Result
from gridsight.core.text import printable
from gridsight.history.recorder import Recorder
from gridsight.history.records import PlayedGame

_COLOURS = {Result.WON: "green", Result.LOST: "red", Result.STOPPED: "yellow"}


class Commentary:
    def __init__(
        self, game: str, as_json: bool, quiet: bool, recorder: Recorder | None = None
    ) -> None:
        self._game, self._as_json, self._quiet, self._recorder = game, as_json, quiet, recorder
        self._results: list[Result] = []

    def hear(self, event: Event) -> None:
        picture = None
        if isinstance(event, GameEnded) and event.picture is not None:
            picture = keep_picture(event.picture, "wins", self._game)
        if self._recorder:
            self._recorder.hear(event, picture)
        if isinstance(event, GameStarted):
            self._say(f"Game {event.number}: {event.position}", bold=True)
        elif isinstance(event, GameEnded):
            self._game_ended(event, picture)
        elif not self._quiet:
            cells = " ".join(map(cell_name, event.move.cells))
            line = f"  {event.move.action:<6} {cells:<8}  {event.strategy:<11}  {event.move.reason}"
            self._say(line, fg="yellow" if event.move.guess else None)

    def retell(self, game: PlayedGame) -> None:
        self.hear(GameStarted(game.number, game.board))
        for made in game.moves:
            self.hear(made)
        self._say(
            f"{game.result.capitalize()}." + (f" Picture: {game.picture}" if game.picture else "")
        )
        if self._as_json:
            guesses = sum(made.move.guess for made in game.moves)
            print_json({"result": game.result, "moves": len(game.moves), "guesses": guesses})

    def sum_up(self) -> None:
        finished = [result for result in self._results if result is not Result.STOPPED]
        if len(finished) > 1 and Result.FINISHED not in finished:
            self._say(f"Won {finished.count(Result.WON)} of {len(finished)} games.", bold=True)

    def _say(self, line: str, **style: Any) -> None:
        typer.secho(printable(line), err=self._as_json, **style)

    def _game_ended(self, game: GameEnded, picture: Path | None) -> None:
        self._results.append(game.result)
        guesses = f"{game.guesses} guess{'' if game.guesses == 1 else 'es'}"
        moves = f"{game.moves} move{'' if game.moves == 1 else 's'}"
        line = f"{game.result.capitalize()} in {game.seconds:.1f} s: {moves}"
        if game.score is not None:
            line += f", {game.score:,} points."
        else:
            line += "." if game.result is Result.FINISHED else f", {guesses}."
        if game.result is Result.LOST and (last := game.last_move):
            line += f" The mine came after {cell_name(last.move.cells[0])} ({last.strategy})."
        self._say(line + (f" Picture: {picture}" if picture else ""), fg=_COLOURS.get(game.result))
        if self._as_json:
            print_json(_game_json(game, picture))


def _game_json(game: GameEnded, picture: Path | None) -> dict[str, Any]:
    return {
        "result": game.result.value,
        "seconds": round(game.seconds, 3),
        "moves": game.moves,
        "guesses": game.guesses,
        "strategies": game.strategies,
        "score": game.score,
        "last_move": game.last_move and _move_json(game.last_move),
        "spent": {stage: round(seconds, 3) for stage, seconds in game.spent.items()},
        "picture": picture and str(picture),
    }


def _move_json(made: MoveMade) -> dict[str, Any]:
    return {
        "action": made.move.action,
        "cells": made.move.cells,
        "strategy": made.strategy,
        "confidence": made.confidence,
        "guess": made.move.guess,
    }
