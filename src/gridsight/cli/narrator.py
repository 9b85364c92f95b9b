"""Tells the terminal what the loop does."""

from collections import Counter
from typing import Any

import typer

from gridsight.cli.output import print_json
from gridsight.core.advice import ANSWERED, Verdict
from gridsight.core.events import Event, GameEnded, GameStarted, MoveMade
from gridsight.core.game import AnyGame
from gridsight.core.geometry import cell_name
from gridsight.core.table import Result
from gridsight.core.text import printable
from gridsight.history.records import PlayedGame
from gridsight.presentation.games import ending_json

_COLOURS = {
    Result.WON: "green",
    Result.LOST: "red",
    Result.STOPPED: "yellow",
    Result.UNKNOWN: "yellow",
}


class Narrator:
    def __init__(self, game: AnyGame, as_json: bool, quiet: bool) -> None:
        self._game, self._as_json, self._quiet = game, as_json, quiet
        self._results: Counter[Result] = Counter()

    def on_event(self, event: Event) -> None:
        if isinstance(event, GameStarted):
            self._say(f"Game {event.number}: {event.position}", bold=True)
        elif isinstance(event, GameEnded):
            self._game_ended(event)
        elif isinstance(event, MoveMade) and not self._quiet:
            cells = " ".join(map(cell_name, event.move.cells))
            reason = self._game.explain(event.move)
            line = f"  {event.move.action:<6} {cells:<8}  {event.strategy:<11}  {reason}"
            if event.advice and event.advice.verdict != Verdict.FOLLOWED:
                line += f" (Model: {event.advice.verdict}.)"
            self._say(line, fg="yellow" if event.move.guess else None)

    def retell(self, game: PlayedGame) -> None:
        self.on_event(GameStarted(game.number, game.board))
        for made in game.moves:
            self.on_event(made)
        self._say(
            f"{game.result.capitalize()}." + (f" Picture: {game.picture}" if game.picture else "")
        )
        if game.commentary:
            self._say(f"The model says: {game.commentary}")
        if self._as_json:
            guesses = sum(made.move.guess for made in game.moves)
            print_json({"result": game.result, "moves": len(game.moves), "guesses": guesses})

    def sum_up(self) -> None:
        wins, unknown = self._results[Result.WON], self._results[Result.UNKNOWN]
        if not self._game.scored and (games := wins + unknown + self._results[Result.LOST]) > 1:
            unclear = f"; the result of {unknown} is unknown" if unknown else ""
            self._say(f"Won {wins} of {games} games{unclear}.", bold=True)

    def _say(self, line: str, **style: Any) -> None:
        typer.secho(printable(line), err=self._as_json, **style)

    def _game_ended(self, game: GameEnded) -> None:
        self._results[game.result] += 1
        picture = game.saved_as
        guesses = f"{game.guesses} guess{'' if game.guesses == 1 else 'es'}"
        moves = f"{game.moves} move{'' if game.moves == 1 else 's'}"
        ended = "Ended, result unknown," if game.result is Result.UNKNOWN else game.result
        line = f"{ended.capitalize()} in {game.seconds:.1f} s: {moves}"
        if game.score is not None:
            line += f", {game.score:,} points."
        else:
            line += "." if self._game.scored else f", {guesses}."
        if game.result is Result.LOST and (last := game.last_move):
            line += f" The last move was {cell_name(last.move.cells[0])} ({last.strategy})."
        self._say(line + (f" Picture: {picture}" if picture else ""), fg=_COLOURS.get(game.result))
        if commentary := game.commentary:
            said = (
                commentary.reply
                if commentary.verdict == ANSWERED
                else f"nothing of use ({commentary.verdict})"
            )
            self._say(f"The model says: {said}")
        if self._as_json:
            print_json(ending_json(self._game, game))
