"""Asks before a site that forbids bots is used."""

from collections.abc import Callable
from urllib.parse import urlsplit

from gridsight.core.errors import Stopped
from gridsight.service.games import GAMES, load_game


def site_minder(confirm: Callable[[str], bool]) -> Callable[[str], None]:
    """For `PlayOptions.mind_the_site`. It asks once for each site, whichever game is played."""
    allowed: set[str] = set()

    def mind(url: str) -> None:
        host = (urlsplit(url).hostname or "").rstrip(".")
        for game in map(load_game, GAMES):
            for site, warning in game.site_warnings().items():
                if f".{host}".endswith(f".{site}") and site not in allowed:
                    if not confirm(f"{warning} Go on all the same?"):
                        raise Stopped(f"{site} forbids bots, and the answer was not yes")
                    allowed.add(site)

    return mind
