"""Prints answers and errors, for people or as JSON."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridsight.core.errors import GridsightError, NoBoard, details_of
from gridsight.core.text import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


@dataclass(frozen=True)
class Report:
    """The ways to show one result. Only those that are asked for are worked out."""

    as_json: Callable[[], dict[str, Any]]
    for_people: Callable[[], "RenderableType"]
    picture: Callable[[], Any]


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data), flush=True)


def print_error(message: str) -> None:
    print(f"gridsight: {printable(message)}", file=sys.stderr, flush=True)


def print_rich(text: "RenderableType") -> None:
    from rich.console import Console

    Console(soft_wrap=True, markup=False, highlight=False, emoji=False).print(text)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, Callable[[], str]], None]]:
    """Yields a function that takes the count done, the total and a note. Terminals show it."""
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    note, console = progress.TextColumn("{task.description}"), Console(stderr=True)
    hidden = not console.is_terminal
    with progress.Progress(*columns, note, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=None)

        def show(done: int, total: int, note: Callable[[], str]) -> None:
            if not hidden:
                bar.update(task, completed=done, total=total, description=note())

        yield show


class Answers:
    """Answers inputs one by one. A bad one is reported, and the rest are still answered."""

    def __init__(self, as_json: bool, name_each: bool, picture: Path | None) -> None:
        self._as_json, self._name_each, self._picture = as_json, name_each, picture
        self._statuses: set[int] = set()

    @property
    def exit_status(self) -> int:
        return min(self._statuses, default=0)

    def give(self, name: str, echoed: dict[str, Any], work: Callable[[], Report]) -> None:
        try:
            report = work()
        except GridsightError as error:
            self._statuses.add(error.exit_status)
            if self._as_json:
                print_json({"error": str(error), **details_of(error), **echoed})
            else:
                print_error(f"{'standard input' if name == '-' else name}: {error}")
            self._draw(error.picture if isinstance(error, NoBoard) else None)
            return
        if self._as_json:
            print_json(echoed | report.as_json())
        else:
            if self._name_each:
                print(printable(name))
            print_rich(report.for_people())
        self._draw(report.picture)

    def _draw(self, picture: Callable[[], Any] | None) -> None:
        if self._picture and picture:
            from gridsight.service.pictures import write_picture

            write_picture(picture(), self._picture)
