"""Listens to a game: its alerts and dialogs, and the words that appear in its window."""

import re
from functools import cached_property

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Image
from gridsight.screens.following.captions import Caption, Markup, Role, Speller, can_be_pressed
from gridsight.screens.following.meanings import (
    Purpose,
    Said,
    letters_of,
    lines_of,
    meaning_of,
    purpose_of,
)
from gridsight.vision.shifts import are_alike


class Words:
    """The words in one picture of the window. They are spelled only if they are asked for."""

    def __init__(
        self, picture: Image, board: Box, marked_up: list[Caption], speller: Speller
    ) -> None:
        self._picture, self._board, self._speller = picture, board, speller
        self.marked_up = marked_up
        """The captions that a page gave. A desktop gives none."""

    def are_of(self, picture: Image, board: Box, marked_up: list[Caption]) -> bool:
        same_places = (board, marked_up) == (self._board, self.marked_up)
        return same_places and are_alike(picture, self._picture)

    @cached_property
    def captions(self) -> list[Caption]:
        return self.marked_up + self._speller.captions(self._picture, self._board, self.marked_up)

    @cached_property
    def lines(self) -> set[str]:
        return lines_of(self.captions)

    def buttons(self, *purposes: Purpose) -> list[Point]:
        """Gives the controls with those purposes, in that order, the nearest to the board first."""
        return self._buttons_among(self.captions, purposes) or self._buttons_among(
            self._plates, purposes
        )

    @cached_property
    def _plates(self) -> list[Caption]:
        return self._speller.plates(self._picture, self._board, self.marked_up)

    def _buttons_among(self, captions: list[Caption], purposes: tuple[Purpose, ...]) -> list[Point]:
        ranked = sorted(
            (purposes.index(purpose), not caption.text, self._distance(caption.box), caption.box)
            for caption in captions
            if (purpose := purpose_of(caption)) in purposes
            and purpose
            and not self._is_a_cell(caption)
            and can_be_pressed(caption, self.captions, self._picture)
        )
        return [box.centre for *_, box in ranked]

    def buttons_for_size(self, columns: int, rows: int) -> list[Point]:
        """Gives the controls that choose a level of that size, such as "Medium (16×16)"."""
        size = re.compile(rf"(?<!\d){columns} ?[x×] ?{rows}(?!\d)", re.I)
        return [
            caption.box.centre
            for caption in self.captions
            if size.search(caption.text) and can_be_pressed(caption, self.captions, self._picture)
        ]

    def lead_away_at(self, point: Point) -> bool:
        """Says whether a link or an advert is there. A frame that holds the board is neither."""
        return any(
            caption.box.holds(point) and (caption.text or not caption.box.holds(self._board.centre))
            for caption in self.marked_up
            if caption.role is Role.FOREIGN
        )

    def lie_at(self, point: Point) -> bool:
        """Says whether a word, a link or an advert is there."""
        worded = (caption for caption in self.captions if len(letters_of(caption.text)) > 1)
        return self.lead_away_at(point) or any(caption.box.holds(point) for caption in worded)

    def _is_a_cell(self, caption: Caption) -> bool:
        """Says whether it is a symbol on the board, such as a flag or a gem that is a face."""
        return self._board.holds(caption.box.centre) and not letters_of(caption.text)

    def _distance(self, box: Box) -> int:
        gap = box.overlap(self._board)
        return max(-gap.width, 0) + max(-gap.height, 0)


class Listener:
    """Keeps what a game has said since its board was last seen in play."""

    def __init__(self, markup: Markup | None, among_others: bool = False) -> None:
        self._markup, self._speller = markup, Speller(among_others)
        self._at_the_start: Words | None = None
        self._last: Words | None = None
        self._alerts: list[str] = []
        self._titles: set[str] = set()

    def read(self, picture: Image, board: Box) -> Words:
        marked_up = self._markup.captions() if self._markup else []
        if not (self._last and self._last.are_of(picture, board, marked_up)):
            self._last = Words(picture, board, marked_up, self._speller)
        return self._last

    def begin(self, words: Words) -> None:
        """Notes a new game's words. They are its rules or the last result, and announce nothing."""
        self._at_the_start = words
        self.hears_an_alert()
        self.forget()

    def hears_an_alert(self) -> bool:
        """Says whether the page has opened an alert since this was last asked."""
        alerts = self._markup.take_alerts() if self._markup else []
        self._alerts += alerts
        return bool(alerts)

    def note_dialogs(self, titles: list[str]) -> None:
        self._titles.update(titles)

    def forget(self) -> None:
        self._alerts, self._titles = [], set()

    def meaning_of(self, words: Words) -> Said | None:
        telling = {line for line in words.lines if meaning_of([line])}
        if telling and self._at_the_start:
            telling -= self._at_the_start.lines
        alerts = (letters_of(line) for alert in self._alerts for line in alert.splitlines())
        return meaning_of([*telling, *alerts], self._titles)
