"""A reviewed game in words."""

from rich.text import Text

from gridsight.core.geometry import cell_name
from gridsight.core.reasons import in_words
from gridsight.core.text import capitalised
from gridsight.minesweeper.coach.judged import Judged
from gridsight.minesweeper.coach.judging import BLUNDER, NEEDLESS_GUESS, WORSE_GUESS, Kind
from gridsight.minesweeper.solver.explanations.phrases import counted, listed, percent
from gridsight.minesweeper.solver.explanations.wording import WORDING
from gridsight.minesweeper.terminal import whole_percent

_FAULTS = {
    BLUNDER: ("blunder", "blunders"),
    NEEDLESS_GUESS: ("needless guess", "needless guesses"),
    WORSE_GUESS: ("worse guess", "worse guesses"),
}
_ACTIVITIES = {
    Kind.FIRST: "the first click",
    Kind.SINGLE: "single numbers",
    Kind.PATTERN: "patterns",
    Kind.GUESS: "guesses",
    Kind.FLAG: "flags",
    Kind.WASTED: "clicks that did nothing",
}


def headline(game: Judged) -> str:
    time = "" if game.seconds is None else f" in {game.seconds:.2f} s"
    about = "at least " if game.record.seen == "changes" else ""
    clicks = "" if game.clicks is None else f", with {about}{counted(game.clicks, 'click')}"
    figures = []
    if game.bbbv:
        whole, solved = game.bbbv
        figures.append(f"3BV {whole}" if solved == whole else f"3BV {solved} of {whole}")
    if game.bbbv_per_second is not None:
        figures.append(f"3BV/s {game.bbbv_per_second:.2f}")
    if game.efficiency is not None:
        figures.append(f"efficiency {'at most ' if about else ''}{game.efficiency:.0%}")
    kinds = [turn.fault.kind for turn in game.turns if turn.fault]
    faults = [
        counted(kinds.count(kind), *names) for kind, names in _FAULTS.items() if kind in kinds
    ]
    sentences = [f"{game.result}{time}{clicks}", ", ".join(figures), listed(faults or ["no fault"])]
    return " ".join(f"{capitalised(each)}." for each in sentences if each)


def luck(game: Judged) -> str:
    fatal, guesses = game.fatal, len(game.guesses)
    if fatal and fatal.kind is Kind.FIRST:
        return "Bad luck: the first click hit a mine."
    if fatal and not fatal.fault:
        return f"Bad luck: a guess was needed, and its chance of a mine was {percent(fatal.risk)}."
    if fatal and fatal.fault:
        return f"Not bad luck: the last click was a {_FAULTS[fatal.fault.kind][0]}."
    if game.result == "lost":
        return "The board did not show which mine was hit."
    if not guesses:
        return "No guess was made."
    odds = f"{counted(guesses, 'guess', 'guesses')} had a chance of {percent(1 - game.risk())}"
    if not (chosen := game.risk(forced=False)):
        return f"Getting through {odds}."
    return f"Lucky: getting through {odds}, and a risk of {percent(chosen)} was taken for nothing."


def _rounded(chance: float) -> str:
    return percent(chance) if chance in (0, 1) else whole_percent(chance)


def in_full(game: Judged) -> Text:
    text = Text(f"Minesweeper, {game.record.start}\n")
    text.append(headline(game), "bold").append(f"\n{luck(game)}")
    for move, turn in enumerate(game.turns):
        if fault := turn.fault:
            when = "" if turn.click.t is None else f" at {turn.click.t:.1f} s"
            text.append(f"\n  Move {move}{when}, {_FAULTS[fault.kind][0]}: ", "yellow")
            text.append(in_words(fault.reasons, WORDING))
    pauses = game.pauses()
    if any(pauses.values()):
        spent = sorted(game.time_spent().items(), key=lambda each: -each[1])
        shares = [f"{seconds:.1f} s on {_ACTIVITIES[kind]}" for kind, seconds in spent]
        move = max(pauses, key=pauses.__getitem__)
        longest = (
            f"{pauses[move]:.1f} s, before move {move} at {cell_name(game.turns[move].click.cell)}"
        )
        text.append(f"\nTime: {listed(shares)}. The longest pause was {longest}.")
    if len(game.wins) > 2:
        points = (f"{move}: {_rounded(value.mean)}" for move, value in game.wins.items())
        text.append(f"\nChance to win, roughly, by move: {', '.join(points)}.")
    return text
