"""`GameSpec`: all that the commands and the dashboard know of a game.

A spec is a table of small parts. Each is loaded when it is first needed, so that naming a game
costs nothing, and a module with the right functions can be a part.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from gridsight.core.options import GameOptions
from gridsight.core.reasons import Reason, Wording, in_words

if TYPE_CHECKING:
    from rich.console import RenderableType

    from gridsight.core.advice import Question, Task, Trial
    from gridsight.core.clues import Clues
    from gridsight.core.coach import Coach
    from gridsight.core.control import Control
    from gridsight.core.errors import GridsightError
    from gridsight.core.files import File
    from gridsight.core.geometry import Cell
    from gridsight.core.places import Bundled, SavedBoard, ScreenPlace
    from gridsight.core.player import Move, Player
    from gridsight.core.screen import Image, Screen
    from gridsight.core.screenshot import MarkedGrid, Screenshot
    from gridsight.core.series import Series, Simulator
    from gridsight.core.table import Table
    from gridsight.core.templates import Template

Position = TypeVar("Position")
Answer = TypeVar("Answer")
Options = TypeVar("Options", bound=GameOptions)
Position_co = TypeVar("Position_co", covariant=True)
Position_contra = TypeVar("Position_contra", contravariant=True)
Answer_co = TypeVar("Answer_co", covariant=True)
Answer_contra = TypeVar("Answer_contra", contravariant=True)
Options_contra = TypeVar("Options_contra", bound=GameOptions, contravariant=True)

Json = dict[str, Any]


class Codec(Protocol[Position, Answer_contra, Options_contra]):
    """Turns positions and answers into JSON, and input into positions."""

    def position_to_json(self, position: Position) -> Json:
        """Gives JSON that loses nothing, with at least `game`, `width`, `height` and `rows`."""

    def position_from_json(self, data: Mapping[str, Any]) -> Position: ...

    def position_from_file(self, file: File) -> Position:
        """Reads a file that is not a picture, such as a typed grid."""

    def with_options(self, position: Position, options: Options_contra) -> Position:
        """Gives the position with what the user has stated about it."""

    def answer_to_json(self, answer: Answer_contra, options: Options_contra) -> Json:
        """Gives at least `best`, `strategy` and `reason`."""

    def hints_to_json(self, position: Position, answer: Answer_contra) -> Json:
        """Gives what the dashboard draws on a position: at least `answer`, in full."""


class Solver(Protocol[Position_contra, Answer_co, Options_contra]):
    """Knows the rules, and finds moves."""

    def is_legal(self, position: Position_contra, move: Move) -> bool: ...

    def analyse(
        self, position: Position_contra, options: Options_contra, in_full: bool = True
    ) -> Answer_co:
        """Gives the best move, or raises `BadInput` if the position cannot occur.

        Unless it is wanted `in_full`, the answer may lack what only a drawing of it would show.
        """

    def player_names(self) -> Sequence[str]:
        """Gives the players that are built in, `solver` first."""

    def create_player(self, options: Options_contra) -> Player[Position_contra]:
        """Gives the player that the options name, or raises `BadInput`."""


class Terminal(Protocol[Position_contra, Answer_contra, Options_contra]):
    """Lays out positions and answers for people."""

    def show_position(self, position: Position_contra) -> RenderableType: ...

    def show_answer(
        self, position: Position_contra, answer: Answer_contra, options: Options_contra
    ) -> RenderableType: ...

    def show_hint(self, position: Position_contra, answer: Answer_contra) -> RenderableType:
        """Gives the move and its reason, without the board."""


class Painter(Protocol[Position_contra, Answer_contra]):
    """Draws pictures, for `--picture`, recordings and models that can see."""

    def draw_move(self, position: Position_contra, move: Move | None) -> Image: ...

    def draw_answer(self, position: Position_contra, answer: Answer_contra) -> Image: ...


@dataclass(frozen=True)
class BoardReading(Generic[Position, Answer]):
    """A position that was read from a screenshot."""

    position: Position
    details: Json
    """The keys that `read` prints over the position's own JSON, such as its `box`."""
    draw: Callable[[], Image]
    draw_answer: Callable[[Position, Answer], Image]
    """Draws on the screenshot's own tiles."""


@dataclass(frozen=True)
class Diagnosis:
    """What was made of a screenshot, and why."""

    ok: bool
    findings: Sequence[str]
    draw: Callable[[], Image]


class Reader(Protocol[Position, Answer, Options_contra]):
    """Finds the game in one picture."""

    def read(
        self, screenshot: Screenshot, options: Options_contra
    ) -> BoardReading[Position, Answer]:
        """Gives the one board in view, or raises `NoBoard`."""

    def diagnose(self, image: Image, path: str) -> Diagnosis: ...


class Teacher(Protocol):
    def teach_skin(
        self, image: Image, corrections: Sequence[str], name: str, marked: MarkedGrid | None = None
    ) -> Path:
        """Stores a profile of the skin in `image`, and gives its path."""


class BundledPage(NamedTuple):
    url: str
    size: tuple[int, int]


class OnScreen(Protocol[Position_co, Options_contra]):
    """Plays and follows the game on a screen."""

    def check(self, place: ScreenPlace, options: Options_contra) -> None:
        """Raises `BadInput` for options that cannot work there, before any screen is opened."""

    def bundled_page(self, place: Bundled, options: Options_contra) -> BundledPage: ...

    def shows_board(self, screen: Screen) -> bool:
        """Says whether this tab of a running browser is the one with the game."""

    def open_table(
        self, screen: Screen, place: ScreenPlace, options: Options_contra, control: Control
    ) -> Table[Position_co]: ...

    def follow(
        self,
        screen: Screen,
        place: ScreenPlace,
        options: Options_contra,
        control: Control,
        on_view: Callable[[Any], None] | None = None,
    ) -> Iterator[Position_co | GridsightError]:
        """Yields each new position of a person's game, or why none can be seen.

        Before each, `on_view` is given the board's lattice on the screen, or None.
        """

    def create_follower(self, options: Options_contra) -> Any:
        """Gives the `Follower` with which a trace of this game is replayed."""

    def site_warnings(self) -> Mapping[str, str]:
        """Gives, by host, what to tell a person before a site that forbids bots is used."""


class Simulation(Protocol):
    def simulator_for(self, series: Series) -> Simulator:
        """Checks the series, and fills in its defaults."""


class BoardFiles(Protocol[Position_co, Options_contra]):
    def table_from_file(self, place: SavedBoard, options: Options_contra) -> Table[Position_co]: ...


class Advice(Protocol[Position_contra]):
    """Lets a language model advise on the game's guesses, and scores anyone's picks."""

    def question_about(self, position: Position_contra, guess: Cell) -> Question | None:
        """Gives the question about the player's own `guess`, or None if none can be asked."""

    def guess_at(self, position: Position_contra, cell: Cell, reason: Reason) -> Move: ...

    def load_trials(self, task: Task) -> Iterable[Trial]:
        """Gives a bundled set of positions on which picks are scored."""

    def task_of(self, position: Position_contra) -> Task:
        """Says what a user's position tests, or raises `BadInput` if no pick can be scored."""

    def trial_of(self, position: Position_contra, task: Task) -> Trial: ...

    def prompt_fields(self, task: Task) -> Sequence[str]:
        """Gives the fields that a user's prompt may have."""

    def trial_question(self, trial: Trial, task: Task, template: Template | None) -> Question: ...


class GuessValues(Protocol[Position_contra, Options_contra]):
    """Turns the game's guesses into training data."""

    def is_forced_guess(self, position: Position_contra) -> bool: ...

    def guess_to_json(
        self, position: Position_contra, options: Options_contra, moves: int, rollouts: int
    ) -> Json | None:
        """Gives the keys to add to the position's own, or None if its chances are not exact."""


@dataclass(frozen=True, kw_only=True)
class GameSpec(Generic[Position, Answer, Options]):
    name: str
    """The name as it is typed in a command."""
    title: str
    """The name as it is written in a sentence."""
    options: type[Options]
    scored: bool = False
    """Whether it is played for points, not to win."""
    bench_games: int = 100
    """How many games a benchmark plays, unless it is told."""
    typed_example: str = ""
    """A position as a person would type it, which the dashboard shows in its empty box."""

    codec: Callable[[], Codec[Position, Answer, Options]]
    solver: Callable[[], Solver[Position, Answer, Options]]
    terminal: Callable[[], Terminal[Position, Answer, Options]]
    wording: Callable[[], Wording]

    simulation: Callable[[], Simulation] | None = None
    board_files: Callable[[], BoardFiles[Position, Options]] | None = None
    painter: Callable[[], Painter[Position, Answer]] | None = None
    reader: Callable[[], Reader[Position, Answer, Options]] | None = None
    teacher: Callable[[], Teacher] | None = None
    on_screen: Callable[[], OnScreen[Position, Options]] | None = None
    advice: Callable[[], Advice[Position]] | None = None
    guess_values: Callable[[], GuessValues[Position, Options]] | None = None
    coach: Callable[[], Coach[Position, Options, Any]] | None = None
    clues: Callable[[], Clues[Position, Answer]] | None = None
    board_script: Path | None = None
    """The ES module that draws its cells in the dashboard. Without one, they show their signs."""

    def explain(self, move: Move) -> str:
        """Puts a move's reasons into words."""
        return in_words(move.reasons, self.wording())


AnyGame = GameSpec[Any, Any, Any]
