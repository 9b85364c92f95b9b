"""Follows a person's game with the follower that plays it. Nothing here can click."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError, NoBoard, Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Screen
from gridsight.core.table import Observation
from gridsight.screens.following.follower import STALE, Follower, Scene, Unreadable, frame_box
from gridsight.screens.following.words import Listener
from gridsight.screens.targets import Target
from gridsight.vision.candidates import Board, the_board
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice
from gridsight.vision.shifts import has_new_edges

Position = TypeVar("Position")

OnView = Callable[[Lattice | None], None]
"""Is told where the board is on the screen before each position, and None when it is lost."""

_FRAME_SECONDS, _SEARCH_SECONDS = 0.1, 0.7
_GONE_SECONDS = 0.8
"""An animation may hide the board for this long before it counts as gone."""


def watch(
    screen: Screen,
    target: Target,
    control: Control,
    follower: Follower[Position, Board],
    on_view: OnView | None = None,
    key: Callable[[Position], object] = lambda position: position,
) -> Iterator[Position | GridsightError]:
    """Yields each position whose `key` or place is new, and each new cause for seeing none."""
    last: object = None
    for seen, lattice in _sightings(screen, target, control, follower):
        place = lattice and lattice.box
        now = str(seen) if isinstance(seen, GridsightError) else (key(seen), place)
        if now != last:
            if on_view:
                on_view(lattice)
            yield seen
        last = now


def _sightings(
    screen: Screen, target: Target, control: Control, follower: Follower[Position, Board]
) -> Iterator[tuple[Position | GridsightError, Lattice | None]]:
    while True:
        try:
            area = target.area_to_watch(screen)
            picture = screen.frames.grab(area)
            board = the_board(follower.find(picture, ""), "no board is in view")
            lattice = board.lattice.moved(area.left, area.top)
            words = Listener(None).read(picture, board.lattice.box)
            title = _title_at(screen, lattice)
            now = control.clock.now()
            scene = Scene(picture, board.lattice, board, now, words, lambda _: None, title)
            for position in _positions(screen, control, follower, scene, area):
                yield position, lattice
        except (NoBoard, Unavailable) as trouble:
            screen.windows.list_windows()  # Raises again if it is the display that has gone.
            yield trouble, None
            control.sleep(_SEARCH_SECONDS)


def _positions(
    screen: Screen,
    control: Control,
    follower: Follower[Position, Board],
    scene: Scene[Board],
    area: Box,
) -> Iterator[Position]:
    """Yields positions until the board is lost from view, or has other edges."""
    lattice = scene.lattice.moved(area.left, area.top)
    around = lattice.box.grown(round(lattice.pitch / 2)).overlap(area)
    first = cropped(scene.picture, around.moved(-area.left, -area.top))
    lattice = lattice.moved(-around.left, -around.top)
    follower.begin(scene)
    answer, understood_at = follower.study(scene), scene.now
    for _ in control.polls(float("inf"), _FRAME_SECONDS):
        if isinstance(answer, Observation):
            yield answer.position
        if around.overlap(screen.frames.area()) != around:
            return
        picture, now = screen.frames.grab(around), control.clock.now()
        if has_new_edges(first, picture, lattice):
            return
        frame = cropped(picture, frame_box(lattice, around.moved(-around.left, -around.top)))
        try:
            seen = follower.see(frame, now)
            later = replace(scene, picture=picture, lattice=lattice, now=now)
            answer, understood_at = follower.study(later) if seen is STALE else seen, now
        except Unreadable:
            answer = None
            if now - understood_at > _GONE_SECONDS:
                return
        except NoBoard:
            return


def _title_at(screen: Screen, lattice: Lattice) -> str:
    owner = screen.windows.window_at(lattice.box.centre)
    return next((each.title for each in screen.windows.list_windows() if each.id == owner), "")
