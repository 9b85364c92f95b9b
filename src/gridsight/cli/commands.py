"""The subcommands. Each is imported only when it is run, so that listing them costs nothing."""

import pkgutil
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_group

SUMMARIES = {
    "play": "Find the board and play it, showing why at every move.",
    "watch": "Follow your own game and show hints in the dashboard. It never clicks.",
    "dashboard": "Play, analyse, benchmark and look back, in your browser.",
    "read": "Read the position in each screenshot.",
    "solve": "Give the best move in each position, and why.",
    "review": "Judge a game move by move: a replay, a record, a lost board or a stored run.",
    "bench": "Play many simulated games, and store the result.",
    "experiment": "Score a model or a player on fixed positions: guesses, or deductions.",
    "positions": "Print guesses with exact chances and move values, as training data.",
    "doctor": "Check this machine, or show what is seen in a screenshot or a place, and why.",
    "replay": "Go through the trace of a failure again, with no screen.",
    "teach": "Teach a skin that is misread, by naming one tile of each kind.",
    "history": "List, show, replay, compare and export what is stored.",
}


class Commands(TyperGroup):
    """The command NAME is the function, or the Typer, `gridsight.cli.NAME:NAME`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, summary in SUMMARIES.items():
            # Without `short_help`, the list of commands would cut a long summary short.
            self.add_command(TyperCommand(name, help=summary, short_help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Puts the real command in the place of its summary, now that it is to be run."""
        if args[0] in SUMMARIES:
            self.add_command(_loaded(args[0]))
        return super().resolve_command(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Lists the commands plainly: loading rich would take as long as all the rest."""
        self.rich_markup_mode = None
        super().format_help(ctx, formatter)


def _loaded(name: str) -> Any:
    found, app = pkgutil.resolve_name(f"gridsight.cli.{name}:{name}"), typer.Typer()
    if isinstance(found, typer.Typer):
        app.add_typer(found, name=name, help=SUMMARIES[name])
    else:
        app.command(name, help=SUMMARIES[name])(found)
    return get_group(app).commands[name]
