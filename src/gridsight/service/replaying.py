"""A stored game, move by move: as it was played on screen, or again from its seed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from gridsight.adviser.model import Ask
from gridsight.adviser.provider import Schema
from gridsight.core.advice import ANSWERED, NO_REPLY, Consultation, Verdict
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.events import Event, GameEnded, Listener
from gridsight.core.loop import Loop
from gridsight.core.screen import Image
from gridsight.core.table import Result
from gridsight.history.records import BENCH, PlayedGame, Run
from gridsight.history.store import Store
from gridsight.history.transcript import Transcript
from gridsight.service.games import load_game
from gridsight.service.simulators import simulator_for

_log = logging.getLogger(__name__)


def stored_game(store: Store, run: Run, number: int) -> PlayedGame:
    if played := store.played_game(run.number, number):
        return played
    codec = load_game(run.series.game).codec()
    transcript, games = Transcript(codec.position_to_json), list[PlayedGame]()

    def on_event(event: Event) -> None:
        transcript.on_event(event)
        if isinstance(event, GameEnded):
            games.append(transcript.of(event))

    play_again(store, run, number, on_event)
    return games[0]


def play_again(store: Store, run: Run, number: int, listener: Listener) -> None:
    """Replays a bench game, counted from 1. No model is asked: its stored replies are used."""
    if not (run.kind == BENCH and 1 <= number <= run.games):
        count = len(store.played_numbers(run.number)) or run.games
        raise BadInput(f"run {run.number} has no game {number}; it has {count}")
    ask = _from_memory(store.advice(run.number, number - 1))
    simulator = simulator_for(run.series, Control(), ask)
    if set(run.engines) - {simulator.engine()}:
        _log.warning("Another release played this run, so the moves may differ.")
    [stored] = store.results(run.number, number - 1, 1)

    def check(event: Event) -> None:
        if isinstance(event, GameEnded):
            replayed = event.score if run.series.scored else int(event.result is Result.WON)
            if replayed != stored:
                was = f"scored {stored:,}" if run.series.scored else ("won" if stored else "lost")
                _log.warning("This is not the game that was stored: that one was %s.", was)

    Loop(*simulator.replay(number - 1), [listener, check]).run(first=number)


def _from_memory(stored: Sequence[Consultation]) -> Ask:
    by_prompt = {advice.prompt: advice for advice in stored}

    def ask(prompt: str, schema: Schema, picture: Callable[[], Image]) -> Consultation:
        missing = Consultation(prompt, "it was not asked this", Verdict.UNREACHABLE.value, 0.0)
        advice = by_prompt.get(prompt, missing)
        return advice if advice.verdict in NO_REPLY else replace(advice, verdict=ANSWERED)

    return ask
