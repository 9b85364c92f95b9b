"""A review, in each form that it is shown or saved in."""

import json
from dataclasses import dataclass

from rich.text import Text

from gridsight.core.errors import BadInput
from gridsight.core.game import Json
from gridsight.core.reasons import in_words
from gridsight.minesweeper.coach import summary
from gridsight.minesweeper.coach.judged import Judged, judged
from gridsight.minesweeper.coach.judging import Fault
from gridsight.minesweeper.coach.record import Record
from gridsight.minesweeper.coach.record_json import record_to_json
from gridsight.minesweeper.formats import position_to_json, step_to_json
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.saving import layout_file, position_file
from gridsight.minesweeper.solver.chains.step import main_pattern
from gridsight.minesweeper.solver.explanations.wording import WORDING

_SLOWEST_LISTED = 3


@dataclass(frozen=True)
class Review:
    game: Judged

    def to_json(self) -> Json:
        game, start = self.game, self.game.record.start
        bbbv, solved = game.bbbv or (None, None)
        return {
            "game": "minesweeper",
            "width": start.width,
            "height": start.height,
            "mines": start.mines,
            "result": game.result,
            "seconds": game.seconds,
            "clicks": game.clicks,
            "clicks_inferred": game.record.seen == "changes",
            "bbbv": bbbv,
            "bbbv_solved": solved,
            "bbbv_per_second": game.bbbv_per_second,
            "efficiency": game.efficiency,
            "guesses": len(game.guesses),
            "faults": [
                self._fault(m, turn.fault) for m, turn in enumerate(game.turns) if turn.fault
            ],
            "luck": {
                "verdict": game.verdict,
                "survival": 1 - game.risk(),
                "forced_risk": game.risk(forced=True),
                "chosen_risk": game.risk(forced=False),
                "reason": summary.luck(game),
            },
            "time": self._time(),
            "win": [
                {"move": move, "win": value.mean, "interval": value.interval()}
                for move, value in game.wins.items()
            ],
            "patterns": self.patterns(),
            "summary": f"{summary.headline(game)} {summary.luck(game)}",
        }

    def moves_json(self) -> Json:
        return {
            "start": position_to_json(self.game.record.start),
            "moves": [
                {
                    "action": turn.click.action,
                    "cell": turn.click.cell,
                    "t": turn.click.t,
                    "kind": turn.kind.value,
                    "p": turn.risk,
                    "changes": [[*cell, sign] for cell, sign in (turn.changes or {}).items()],
                }
                for turn in self.game.turns
            ],
        }

    def patterns(self) -> list[Json]:
        found, missed = self.game.patterns()
        names = sorted({*found, *missed}, key=lambda name: (-missed[name], -found[name], name))
        return [{"pattern": name, "found": found[name], "missed": missed[name]} for name in names]

    def for_people(self) -> Text:
        return summary.in_full(self.game)

    def position_before(self, move: int) -> Position:
        return self.game.position_before(move)

    def saved(self, suffix: str, move: int | None = None) -> bytes:
        """Without a `move`, a position is the one before the first fault, or else the last move."""
        record, turns = self.game.record, self.game.turns
        if suffix == ".json":
            return f"{json.dumps(record_to_json(record))}\n".encode()
        if suffix == ".mbf":
            if record.layout is None:
                raise BadInput("this game did not show all its mines; save it as .mine or .json")
            return layout_file(record.start.width, record.start.height, record.layout)
        if suffix != ".mine":
            raise BadInput("a game is saved as .mine, .mbf or .json; give a name that ends so")
        if move is None:
            move = next((m for m, turn in enumerate(turns) if turn.fault), max(len(turns) - 1, 0))
        return position_file(self.position_before(move), suffix)

    def _fault(self, move: int, fault: Fault) -> Json:
        turn = self.game.turns[move]
        return {
            "move": move,
            "cell": fault.cell,
            "kind": fault.kind,
            "reason": in_words(fault.reasons, WORDING),
            "p": turn.risk,
            "better": fault.better,
            "pattern": main_pattern(turn.steps),
            "steps": list(map(step_to_json, turn.steps)),
        }

    def _time(self) -> Json | None:
        if not (pauses := self.game.pauses()):
            return None
        slowest = sorted(pauses, key=lambda move: -pauses[move])[:_SLOWEST_LISTED]
        return {
            "spent": {kind.value: round(each, 3) for kind, each in self.game.time_spent().items()},
            "slowest": [
                {
                    "move": move,
                    "cell": self.game.turns[move].click.cell,
                    "seconds": round(pauses[move], 3),
                    "kind": self.game.turns[move].kind.value,
                }
                for move in slowest
            ],
        }


def review(record: Record, options: Options, in_full: bool) -> Review:
    return Review(judged(record, options.effort, in_full))
