"""All the memory that the compiled solver works in, and what it has learned."""

import json
import threading
from collections import namedtuple
from dataclasses import fields
from pathlib import Path
from typing import Any, cast

import numpy as np

from gridsight.core.compiled.network import load_network
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.efforts import Effort
from gridsight.minesweeper.solver.kernels.counting.probability import LOG_FACTORIALS, Counter
from gridsight.minesweeper.solver.kernels.deduction import Proofs
from gridsight.minesweeper.solver.kernels.endgame.search import EndGame
from gridsight.minesweeper.solver.kernels.guess.book import Book
from gridsight.minesweeper.solver.kernels.guess.look_ahead import Outlook
from gridsight.minesweeper.solver.kernels.guess.shortlist import Ranking, Shortlist
from gridsight.minesweeper.solver.kernels.sampling.markov_chains import Sampler
from gridsight.minesweeper.solver.kernels.state.board import CELLS, Board
from gridsight.minesweeper.solver.kernels.state.past_guesses import PastGuesses

MODELS = Path(__file__).parents[1] / "guess" / "models.npz"
BOOK = MODELS.with_name("book.jsonl")
ROLES = ("quick", "value", "deep")


class Limits(Struct):
    """An `Effort`, as kernels read it."""

    shortlist: int
    follow_ups: int
    margin: float
    value_model: bool
    fifty_fifty: bool
    book: bool
    end_game_layouts: int
    end_game_work: int
    narrow_layouts: int
    narrow_cells: int
    count_budget: int


class Pick(Struct):
    """A guess, and what it was weighed against."""

    layer: int
    cell: int
    safest: int
    rival: int
    """The safest cell that was valued, or the twin in a 50/50."""
    value: float
    rival_value: float
    progress: float
    rival_progress: float
    layouts: int
    enclosed: bool
    narrow: bool
    """Whether the search left out unlikely lines of play."""
    win: float
    """The chance to win with best play; 0 unless the whole board was searched in full."""


class Solver(Struct):
    limits: Limits
    opens_a_zero: bool
    exact: bool
    culprit: int
    """In a conflict, a number that is part of it."""
    pick: Pick
    board: Board
    proofs: Proofs
    chances: Array = array(np.float64, CELLS)
    error: Array = array(np.float64, 1)
    """The error of the chances, which is 0 if they are exact."""
    counter: Counter
    probe: Counter
    """Counts positions that are only supposed."""
    sampler: Sampler
    end_game: EndGame
    shortlist: Shortlist
    weighed: Ranking
    outlook: Outlook
    book: Book
    past: PastGuesses


class Workspace:
    """A solver with its models and book, and views of its results."""

    def __init__(self, models: Path = MODELS) -> None:
        self.solver = solver = Solver.zeroed()
        self.effort: Effort | None = None
        prepare(solver)
        load_models(solver, models)
        load_book(solver, BOOK.read_text().splitlines())
        board, proofs = solver.board, solver.proofs
        self.tiles, self.known, self.need = board.tiles, board.known, board.need
        self.proofs, self.in_total_proof = proofs.of_cell, proofs.in_total_proof
        self.chances, self.error, self._verdict = solver.chances, solver.error, solver.pick

    def pick(self) -> Pick:
        """Gives a copy, in plain Python numbers."""
        values = self._verdict.memory.item()
        return cast(Pick, _PlainPick(*values))


_PlainPick: Any = namedtuple("_PlainPick", Pick.layout.names or ())  # type: ignore[misc]
_of_thread = threading.local()


def workspace_at(effort: Effort) -> Workspace:
    """Gives this thread's workspace. Its contents last until the next call."""
    if not hasattr(_of_thread, "space"):
        _of_thread.space = Workspace()
    space: Workspace = _of_thread.space
    if space.effort != effort:
        space.effort = effort
        set_effort(space.solver, effort)
    return space


def prepare(solver: Solver) -> None:
    solver.counter.log_factorials[:] = solver.probe.log_factorials[:] = LOG_FACTORIALS


def set_effort(solver: Solver, effort: Effort) -> None:
    solver.past.era += 1
    for field in fields(effort):
        setattr(solver.limits, field.name, getattr(effort, field.name))
    solver.counter.budget = solver.probe.budget = effort.count_budget


def load_models(solver: Solver, path: Path) -> None:
    solver.past.era += 1
    with np.load(path) as arrays:
        models = (solver.shortlist.model, solver.outlook.model, solver.outlook.deep_model)
        for role, model in zip(ROLES, models, strict=True):
            load_network(model, arrays, role)


def load_book(solver: Solver, lines: list[str]) -> None:
    solver.past.era += 1
    solver.book.count = len(lines)
    for index, entry in enumerate(map(json.loads, lines)):
        opens_a_zero, numbers = entry["first_click"] == "opening", entry["numbers"]
        solver.book.entries[index] = [*entry["level"], opens_a_zero, len(numbers), *entry["best"]]
        solver.book.numbers[index, : len(numbers)] = np.reshape(numbers, (-1, 3))
