"""Moves and finished games, as JSON."""

from collections import Counter
from dataclasses import asdict

from gridsight.core.advice import ANSWERED
from gridsight.core.events import GameEnded, MoveMade
from gridsight.core.game import AnyGame, Json
from gridsight.core.reasons import cells_in


def move_json(game: AnyGame, made: MoveMade) -> Json:
    move = made.move
    return {
        "action": move.action,
        "cells": move.cells,
        "strategy": made.strategy,
        "confidence": made.confidence,
        "guess": move.guess,
        "reason": game.explain(move),
        "rests_on": [*move.basis, *cells_in(move.reasons)],
        "advice": made.advice and asdict(made.advice),
    }


def ending_json(game: AnyGame, ending: GameEnded) -> Json:
    comment = ending.commentary
    return {
        "result": ending.result.value,
        "seconds": round(ending.seconds, 3),
        "moves": ending.moves,
        "guesses": ending.guesses,
        "strategies": ending.strategies,
        "score": ending.score,
        "last_move": ending.last_move and move_json(game, ending.last_move),
        "spent": {stage: round(seconds, 3) for stage, seconds in ending.spent.items()},
        "picture": ending.saved_as and str(ending.saved_as),
        "model_calls": len(ending.advice),
        "verdicts": Counter(advice.verdict for advice in ending.advice),
        "commentary": comment.reply if comment and comment.verdict == ANSWERED else None,
    }
