"""Asks before a site that forbids bots is used."""

from collections.abc import Callable
from urllib.parse import urlsplit

from gridsight.core.errors import Stopped
from gridsight.service.games import all_games

Confirm = Callable[[str], bool]
"""Puts a question to the person, and says whether the answer was yes."""


class SiteApproval:
    """Asks once for each site that any game warns of, whichever game is played there."""

    def __init__(self, confirm: Confirm) -> None:
        self._confirm, self._approved = confirm, set[str]()

    def __call__(self, url: str) -> None:
        """Raises `Stopped` if the page at `url` must not be used."""
        host = (urlsplit(url).hostname or "").rstrip(".")
        for game in all_games().values():
            warnings = game.on_screen().site_warnings() if game.on_screen else {}
            for site, warning in warnings.items():
                if f".{host}".endswith(f".{site}") and site not in self._approved:
                    if not self._confirm(f"{warning} Go on all the same?"):
                        raise Stopped(f"{site} forbids bots, and the answer was not yes")
                    self._approved.add(site)
