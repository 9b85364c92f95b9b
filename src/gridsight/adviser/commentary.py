"""Has a model write a few words on a game that has ended."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gridsight.adviser.model import Ask
from gridsight.adviser.replies import COMMENTARY, commentary_in
from gridsight.core.advice import ANSWERED, BadReply, Consultation
from gridsight.core.events import GameEnded
from gridsight.core.game import AnyGame
from gridsight.core.screen import Image

_MOST_CELLS = 800


def comment_on(
    ask: Ask, spec: AnyGame, game: GameEnded, rows: Sequence[str], picture: Callable[[], Image]
) -> Consultation:
    """Asks for the commentary. If the verdict is ANSWERED, the reply is the commentary itself."""
    board = "\n".join(rows) if sum(map(len, rows)) <= _MOST_CELLS else "(too large to show)"
    tally = f"{game.guesses} guesses" if game.score is None else f"{game.score} points"
    strategies = ", ".join(f"{strategy} {count}" for strategy, count in game.strategies.items())
    last = f"Its last move: {spec.explain(game.last_move.move)}\n" if game.last_move else ""
    prompt = (
        f"A bot has played a game of {spec.name}. Result: {game.result}, in {game.moves} moves and "
        f"{game.seconds:.1f} seconds, with {tally}. Moves by strategy: {strategies}.\n{last}"
        f"The final board:\n{board}\n"
        "In two sentences, tell a spectator how the game went. Use only these facts. "
        'Reply in JSON: {"commentary": "..."}'
    )
    consultation = ask(prompt, COMMENTARY, picture)
    if consultation.verdict != ANSWERED:
        return consultation
    try:
        return replace(consultation, reply=commentary_in(consultation.reply))
    except BadReply as fault:
        return replace(consultation, verdict=fault.verdict.value)
