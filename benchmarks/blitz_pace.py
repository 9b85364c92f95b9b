"""What a player makes of the bundled Blitz game with perfect sight and no delay.

python -m benchmarks.blitz_pace [--games N] [--player NAME]

The page's own game is stepped by a simulated clock, and stopped for the player whenever a swap can
be made. The score by pixels, from `benchmarks.match3_games`, is a share of this.
"""

import argparse
import statistics

from benchmarks.match3_games import FIRST_SEED
from gridsight.match3.formats import position_from_json
from gridsight.match3.players import player_named
from harness.pages import open_bundled

_NEW_GAME = """(seed) => {
  globalThis.stepped = new Game(level, seededRandom(`${seed}/0`));
  view.draw = () => {};
}"""
# It shows what a person could see: the gems at rest on gems at rest.
_SWAP_AND_WAIT = """(swap) => {
  const game = stepped;
  if (swap) game.swap(...swap.map(([x, y]) => game.grid[x][y]));
  do game.advance(1 / 60);
  while (game.phase !== "over" && (game.phase === "hurrah" || !legalSwaps(game.grid).length));
  const isStill = (gem) => game.grid[gem.x].slice(gem.y).every((each) => each?.state === "rest");
  const still = game.gems.filter(isStill);
  const rows = Array.from({ length: game.height }, () => Array(game.width).fill("?"));
  for (const { x, y, kind } of still) rows[y][x] = kind === CUBE ? "H" : "ROYGBPW"[kind];
  const marked = still.filter(({ mark, kind }) => mark && kind !== CUBE);
  return {
    rows: rows.map((row) => row.join("")),
    specials: marked.map(({ x, y, mark }) => ({ x, y, kind: mark })),
    multiplier: game.multiplier,
    score: game.phase === "over" ? game.score : null,
    swaps: game.record.valid,
  };
}"""


def main(games: int, name: str) -> None:
    player, ends = player_named(name, "normal"), []
    with open_bundled("match3", FIRST_SEED) as page:
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            page.evaluate(_NEW_GAME, seed)
            swap = None
            while (seen := page.evaluate(_SWAP_AND_WAIT, swap))["score"] is None:
                decision = player.decide(position_from_json({**seen, "rules": "blitz"}))
                swap = decision and decision.moves[0].cells
            ends.append(seen)
    scores, swaps = ([end[key] for end in ends] for key in ("score", "swaps"))
    margin = 1.96 * statistics.stdev(scores) / games**0.5
    print(f"{name}: {statistics.fmean(scores):,.0f} ± {margin:,.0f}, n = {games}")
    print(f"swaps a game: {statistics.fmean(swaps):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--player", default="solver")
    options = parser.parse_args()
    main(options.games, options.player)
