"""Reads the mine total of a game in play, where the pixels and a page's own words agree."""

import re
from typing import Any

from gridsight.minesweeper.position import FLAG, Position
from gridsight.minesweeper.sight.counter import Display, is_plausible, with_total
from gridsight.screens.following.captions import Caption, Role
from gridsight.screens.following.follower import Scene

_ABOUT_MINES = re.compile("mine(?!sweep)|bomb|flag|[💣🚩雷]|지뢰|мин", re.I)
_CLAUSE_ENDS = re.compile(r"[\n|•·,;]|\s{2,}")


def with_total_in(scene: Scene[Any], position: Position) -> Position:
    """Gives the position with its total. One that only the page's words give is just assumed."""
    read = Display(scene.picture, scene.lattice).with_total(position)
    flags = position.count(FLAG)
    written = {count + flags for count in _counts_of_mines(scene.words.marked_up)}
    written = {total for total in written if is_plausible(total, position)}
    if not written:
        return read
    if read.mines in written:
        return with_total(position, read.mines, assumed=read.mines_assumed and len(written) > 1)
    if len(written) == 1 and (read.mines is None or read.mines_assumed):
        return with_total(position, written.pop(), assumed=True)
    return position


def _counts_of_mines(captions: list[Caption]) -> set[int]:
    counts = set()
    for caption in (each for each in captions if each.role is Role.CONTROL):
        for clause in _CLAUSE_ENDS.split(caption.text):
            numbers = re.findall("[0-9]{1,5}", clause)
            label = clause if any(map(str.isalpha, clause)) else f"{clause} {caption.name}"
            if len(numbers) == 1 and _ABOUT_MINES.search(label):
                counts.add(int(numbers[0]))
    return counts
