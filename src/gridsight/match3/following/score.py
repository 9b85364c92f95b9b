"""Reads a game's score, where two readings of it agree."""

import re
from typing import Any

from gridsight.match3.sight.score import Number, grown_score, numbers_beside
from gridsight.screens.following.captions import Caption, Role
from gridsight.screens.following.follower import Scene

_NUMBER = re.compile(r"(?<![\d:.,])(\d{1,3}(?:[, .\u00a0\u202f]\d{3})+|\d{1,12})(?![\d:%]|[.,]\d)")
_SCORE = re.compile("score|point|pts|punkt|punt|сч[её]т|очк|分|スコア|점수", re.I)
_RECORD = re.compile("best|high|top|record|target|goal|max|最|目标|최고|목표", re.I)
_LOOSER_MARGIN = 0.28


class Scoreboard:
    def __init__(self, scene: Scene[Any]) -> None:
        """Takes the window as the game begins, since the score is a number that grows."""
        self._first_written = _written(scene)
        self._first_picture, self._first_board = scene.picture, scene.lattice.box

    def read(self, scene: Scene[Any]) -> int | None:
        named = _written(scene, only_the_score=True)
        if len(values := {number.value for number in named}) == 1:
            return values.pop()
        if written := grown_score(self._first_written, named or _written(scene)):
            return written
        readings = (
            numbers_beside(scene.picture, scene.lattice.box),
            numbers_beside(scene.picture, scene.lattice.box, _LOOSER_MARGIN),
        )
        at_first = numbers_beside(self._first_picture, self._first_board)
        first, second = (grown_score(at_first, numbers) for numbers in readings)
        return first if first == second else None


def _written(scene: Scene[Any], only_the_score: bool = False) -> list[Number]:
    """Gives the numbers that a page's markup shows beside the board, but for records and goals."""
    beside = (
        caption
        for caption in scene.words.marked_up
        if caption.role is not Role.FOREIGN and not scene.lattice.box.holds(caption.box.centre)
    )
    return [number for caption in beside for number in _numbers_in(caption, only_the_score)]


def _numbers_in(caption: Caption, only_the_score: bool) -> list[Number]:
    numbers, start = [], 0
    for found in _NUMBER.finditer(caption.text):
        label, start = f"{caption.text[start : found.start()]} {caption.name}", found.end()
        is_a_limit = caption.text[: found.start()].rstrip().endswith("/") or _RECORD.search(label)
        if not is_a_limit and (_SCORE.search(label) or not only_the_score):
            numbers.append(Number(int(re.sub(r"\D", "", found[0])), caption.box))
    return numbers
