"""Where on a screen to look for the game: everywhere, in a named window, or in a region."""

import re
from dataclasses import dataclass

from gridsight.core.errors import BadInput, NoBoard, Unavailable
from gridsight.core.geometry import Box
from gridsight.core.places import DesktopArea, ScreenPlace
from gridsight.core.screen import Screen, Window

_TITLES_LISTED = 8
_BROWSERS = re.compile(r"chrom|firefox|mozilla|edge|safari|opera|brave|vivaldi|navigator", re.I)


def is_a_browser(program: str) -> bool:
    return bool(_BROWSERS.search(program))


def names_a_window(place: ScreenPlace) -> bool:
    """Says whether the user has pointed at the game, and not only at the whole desktop."""
    return Target.of(place) != Target() or not isinstance(place, DesktopArea)


@dataclass(frozen=True)
class Target:
    title: str | None = None
    region: Box | None = None

    @classmethod
    def of(cls, place: ScreenPlace) -> "Target":
        return cls(place.title, place.region) if isinstance(place, DesktopArea) else cls()

    def area(self, screen: Screen) -> Box:
        whole = screen.frames.area()
        if self.region and self.region.overlap(whole).empty:
            raise BadInput(
                f"the region lies off the screen, which is {','.join(map(str, whole))}; "
                "give one inside that"
            )
        return (self.region or whole).overlap(whole)

    def check(self, screen: Screen) -> None:
        """Raises if the region or the window is not on that screen."""
        self.area(screen)
        self.named_windows(screen)

    def area_to_watch(self, screen: Screen) -> Box:
        """Gives the named window, if there is one, wherever it now is."""
        whole = self.area(screen)
        shown = [window.box.overlap(whole) for window in self.named_windows(screen)]
        if shown and all(box.empty for box in shown):
            raise NoBoard("the game's window is hidden; bring it into view")
        return next((box for box in shown if not box.empty), whole)

    def named_windows(self, screen: Screen) -> list[Window]:
        """Gives the windows whose title contains the text, the closest match first."""
        if self.title is None:
            return []
        # A terminal often shows the running command as its title, and that holds the text too.
        titled = [w for w in screen.windows.list_windows() if w.title and "--window" not in w.title]
        named = [w for w in titled if self.title.casefold() in w.title.casefold()]
        if not named:
            titles = ", ".join(repr(window.title) for window in titled[:_TITLES_LISTED])
            raise Unavailable(
                f"no window has {self.title!r} in its title; start the game, or name one that is "
                f"open ({titles or 'none is'})"
            )
        return sorted(named, key=lambda window: len(window.title))
