"""Reviews seeded expert games: python -m benchmarks.reviews [GAMES] [SEED]

As many have mistakes planted in them as are the solver's own.
"""

import sys
from collections import Counter

from gridsight.core.options import Command
from gridsight.service.options import OptionsByGame
from gridsight.service.reviewing import review_item
from harness.planted import KINDS, PlantedGame


def faults_found(game: PlantedGame) -> list[tuple[int, list[int], str]]:
    review = review_item(game.record, OptionsByGame(Command.REVIEW, {}), in_full=False)
    return [(each["move"], list(each["cell"]), each["kind"]) for each in review.to_json()["faults"]]


def main(games: int = 100, seed: int = 1000) -> None:
    planted, found, others, own = (Counter[str]() for _ in range(4))
    for number in range(seed, seed + games):
        game = PlantedGame(number)
        faults = faults_found(game)
        planted.update(kind for *_, kind in game.faults)
        found.update(fault[2] for fault in faults if fault in game.faults)
        others.update(fault[2] for fault in faults if fault not in game.faults)
        own.update(kind for *_, kind in faults_found(PlantedGame(number, kinds=())))
    for kind in KINDS:
        print(
            f"{kind}: {found[kind]} found of {planted[kind]} planted, and {others[kind]} others; "
            f"{own[kind]} in the solver's own {games} games"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
