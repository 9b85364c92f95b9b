"""The subcommands. Each is imported only when it is run or listed."""

import pkgutil
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

NAMES = (
    "play", "watch", "dashboard", "read", "solve", "bench", "experiment", "doctor", "teach",
    "history",
)  # fmt: skip


class Commands(TyperGroup):
    """The command NAME is the function, or the Typer, `gridsight.cli.NAME:NAME`."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(NAMES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For a mistyped name, Typer suggests the nearest of those that are loaded.
        for name in [cmd_name] if cmd_name in NAMES else NAMES:
            if name not in self.commands:
                self.add_command(_loaded(name), name)
        return self.commands.get(cmd_name)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Lists the commands plainly: loading rich would take as long as all the rest."""
        self.rich_markup_mode = None
        super().format_help(ctx, formatter)


def _loaded(name: str) -> Any:
    found, app = pkgutil.resolve_name(f"gridsight.cli.{name}:{name}"), typer.Typer()
    if isinstance(found, typer.Typer):
        app.add_typer(found, name=name)
    else:
        app.command(name)(found)
    command = get_group(app).commands[name]
    # Left to itself, the list of commands would cut a long one short.
    command.short_help = (command.help or "").partition("\n\n")[0]
    return command
