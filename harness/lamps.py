"""A third game, which shows that adding one needs no edit to Gridsight.

A row of lamps must be put out. Pressing one switches it and the lamp to its right.
GRIDSIGHT_GAMES=harness.lamps:SPEC makes every command take it.
"""

import random
from dataclasses import dataclass, replace
from typing import Annotated

from gridsight.core.errors import BadInput, BadOption
from gridsight.core.game import GameSpec
from gridsight.core.geometry import cell_name
from gridsight.core.loop import play_games
from gridsight.core.options import BENCH, PLAY, SOLVE, GameOptions, Option
from gridsight.core.player import Decision, Move
from gridsight.core.reasons import Reason, in_words
from gridsight.core.series import Batch, summed
from gridsight.core.table import Observation, Result
from gridsight.core.text import decode_text

LIT, DARK = "o", "-"
WORDING = {"leftmost": lambda cell: f"{cell_name(cell)} is the first lamp that is lit."}


def check_length(lamps):
    if not 1 <= lamps <= 99:
        raise BadOption("lamps", "must be from 1 to 99")


@dataclass(frozen=True, kw_only=True)
class Options(GameOptions):
    lamps: Annotated[
        int | None,
        Option("Lamps", "How many.", (PLAY, BENCH), check=check_length, phrase="{} lamps"),
    ] = None
    count_lit: Annotated[bool, Option("Count", "Count the lit lamps too.", (SOLVE,))] = False


class Codec:
    def position_to_json(self, row):
        return {"game": "lamps", "width": len(row), "height": 1, "rows": [row]}

    def position_from_json(self, data):
        match data.get("rows"):
            case [str(row)] if row and set(row) <= {LIT, DARK}:
                return row
        raise BadInput(f"give one row of {LIT} and {DARK}")

    def position_from_file(self, file):
        return self.position_from_json({"rows": decode_text(file.data).split()})

    def with_options(self, row, options):
        return row

    def answer_to_json(self, answer, options):
        move, lit = answer
        reason = in_words(move.reasons, WORDING) if move else "All are out."
        data = {"best": move and move.cells[0], "strategy": "sweep", "reason": reason}
        return data | {"lit": lit} if options.count_lit else data

    def hints_to_json(self, row, answer):
        return {"answer": self.answer_to_json(answer, Options(count_lit=True))}


class Solver:
    def is_legal(self, row, move):
        (x, y), *_ = move.cells
        return move.action == "press" and y == 0 and 0 <= x < len(row)

    def analyse(self, row, options, in_full=True):
        if LIT not in row:
            return None, 0
        cell = (row.index(LIT), 0)
        return Move("press", (cell,), (Reason("leftmost", {"cell": cell}),)), row.count(LIT)

    def player_names(self):
        return ("solver",)

    def create_player(self, options):
        if options.player not in (None, "solver"):
            raise BadInput("the only player is solver")
        return self

    def decide(self, row):
        move, _ = self.analyse(row, Options())
        return move and Decision((move,), "sweep", 1.0)


class Terminal:
    def show_position(self, row):
        return row

    def show_answer(self, row, answer, options):
        return f"{row}\n{self.show_hint(row, answer)}"

    def show_hint(self, row, answer):
        return Codec().answer_to_json(answer, Options())["reason"]


class Table:
    def __init__(self, row):
        self._start = self._row = row

    def observe(self):
        return Observation(self._row, None if LIT in self._row else Result.WON)

    def perform(self, move):
        x = move.cells[0][0]
        switched = self._row[x : x + 2].translate(str.maketrans(LIT + DARK, DARK + LIT))
        self._row = self._row[:x] + switched + self._row[x + 2 :]
        return True

    def restart(self):
        self._row = self._start

    def picture(self):
        return None

    preview = picture


class Simulator:
    batch_size = 10

    def __init__(self, series):
        self.series = series

    @classmethod
    def simulator_for(cls, series):
        Solver().create_player(Options(player=series.player))
        return cls(replace(series, options={"lamps": 6, **series.options}, player="solver"))

    def engine(self):
        return "lamps"

    def replay(self, number):
        dice = random.Random(f"{self.series.seed}/{number}")
        others = dice.choices(LIT + DARK, k=self.series.options["lamps"] - 1)
        return Table(LIT + "".join(others)), Solver()

    def play(self, first, count):
        games = [play_games(*self.replay(number))[0] for number in range(first, first + count)]
        results = tuple(int(game.result is Result.WON) for game in games)
        return Batch(first, results, 0, summed(game.strategies for game in games), 0.0, "lamps")


SPEC = GameSpec(
    name="lamps",
    title="Lamps",
    typed_example="--o-o",
    options=Options,
    codec=Codec,
    solver=Solver,
    terminal=Terminal,
    wording=lambda: WORDING,
    simulation=lambda: Simulator,
)
