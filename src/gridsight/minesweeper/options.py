"""Minesweeper's options. Each is declared here and nowhere else."""

from dataclasses import dataclass
from typing import Annotated, Literal

from gridsight.core.options import BENCH, PLAY, READ, REVIEW, SOLVE, WATCH, GameOptions, Option
from gridsight.core.places import ON_A_SCREEN, Bundled, SavedBoard, Simulated
from gridsight.minesweeper.levels import LEVELS, parse_level
from gridsight.minesweeper.position import FirstClick


@dataclass(frozen=True, kw_only=True)
class Options(GameOptions):
    level: Annotated[
        str | None,
        Option(
            "Level",
            "beginner, intermediate, expert or WxH/MINES.",
            (PLAY, WATCH, BENCH),
            places=(*ON_A_SCREEN, Simulated),
            check=parse_level,
            usual=tuple(reversed(LEVELS)),
            example="20x12/35",
            deals=True,
            prominent=True,
        ),
    ] = None
    first_click: Annotated[
        FirstClick | None,
        Option(
            "First click",
            "Whether the first click is only safe, or opens an area.",
            (PLAY, BENCH, SOLVE),
            inferred=True,
            phrase="first click {}",
        ),
    ] = None
    mines: Annotated[
        int | None,
        Option(
            "Mines in all",
            "The mine total, overriding what is read.",
            (PLAY, WATCH, SOLVE, READ, REVIEW),
            places=(*ON_A_SCREEN, SavedBoard),
            metavar="N",
            in_settings=False,
        ),
    ] = None
    skin: Annotated[
        Literal["classic", "meadow"] | None,
        Option("Skin", "The bundled game's style.", (PLAY, WATCH), places=(Bundled,)),
    ] = None
    read: Annotated[
        Literal["dom", "pixels"] | None,
        Option(
            "Read a page by",
            "How to read a page.",
            (PLAY,),
            inferred=True,
            in_settings=False,
        ),
    ] = None
    no_guess: Annotated[
        bool,
        Option(
            "Deal boards that need no guess",
            "Deal the bundled game so that logic can win.",
            (PLAY,),
            places=(Bundled,),
            in_settings=False,
        ),
    ] = False
    flags: Annotated[bool, Option("Flag the mines", "Flag each mine as it is proved.", (PLAY,))] = (
        False
    )
    style: Annotated[
        Literal["plain", "efficient"] | None,
        Option("Style", "Efficient flags and chords to save clicks, at no added risk.", (PLAY,)),
    ] = None
    probabilities: Annotated[
        bool,
        Option("Chances", "Give each cell's chance of a mine.", (SOLVE,), in_settings=False),
    ] = False
