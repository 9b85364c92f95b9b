"""Writes down one game from the loop's events."""

from collections.abc import Callable
from typing import Any

from gridsight.core.events import Event, GameEnded, GameStarted, MoveMade, Observed
from gridsight.history.records import PlayedGame

_MOST_CELLS = 4_000_000
"""The most cells in all of a game's positions. Past that, only its last is added."""


class Transcript:
    def __init__(self, to_json: Callable[[Any], dict[str, Any]]) -> None:
        self._to_json = to_json
        self._begin("")

    def _begin(self, board: str) -> None:
        self._board, self._cells = board, 0
        self._moves: list[MoveMade] = []
        self._positions: dict[int, dict[str, Any]] = {}
        self._unplayed: object = None

    def on_event(self, event: Event) -> None:
        if isinstance(event, GameStarted):
            self._begin(str(event.position))
        elif isinstance(event, Observed):
            self._unplayed = event.position
        elif isinstance(event, MoveMade):
            if self._cells < _MOST_CELLS:
                self._keep_the_position()
            self._moves.append(event)

    def of(self, game: GameEnded) -> PlayedGame:
        self._keep_the_position()
        path, moves = str(game.saved_as) if game.saved_as else None, tuple(self._moves)
        return PlayedGame(
            game.number, game.result.value, self._board, path, moves, game.score, self._positions
        )

    def _keep_the_position(self) -> None:
        if self._unplayed is not None:
            position = self._positions[len(self._moves)] = self._to_json(self._unplayed)
            self._cells += position["width"] * position["height"]
            self._unplayed = None
