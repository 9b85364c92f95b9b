/* exported RULES, CUBE, linesIn, madeBy, blasted, isLegal, legalSwaps, seededRandom */
"use strict";

/** As ../rules/blitz.toml has them; a test holds the two together. */
const RULES = {
  line_points: 250, flame_points: 250, star_points: 250, cube_points: 2250, blast_points: 100,
  multiplier_points: 1000, multiplier_gems: [12, 16, 20, 24, 28, 32, 36], seconds: 60,
  speed_points: [0, 0, 200, 300, 400, 500, 600, 700, 800, 900, 1000], speed_seconds: 3,
  blazing_moves: 25, blazing_seconds: 5,
};
const CUBE = -1;

// A grid is a list of columns, each from the top. A gem has x, y, a kind and perhaps a mark.

function seededRandom(seed) {
  if (!seed) return Math.random;
  let state = [...seed].reduce((hash, sign) => Math.imul(hash ^ sign.codePointAt(0), 16777619), 7);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Every three or more alike in a row or a column. */
function linesIn(grid) {
  const lines = [];
  for (const track of [...grid, ...grid[0].map((_, y) => grid.map((column) => column[y]))]) {
    let line = [];
    for (const gem of [...track, null]) {
      const counts = gem && gem.kind > CUBE && gem.state !== "clearing";
      if (!counts || gem.kind !== line[0]?.kind) {
        if (line.length >= 3) lines.push(line);
        line = [];
      }
      if (counts) line.push(gem);
    }
  }
  return lines;
}

/** The gems of those lines that stay behind, and the mark that each gains. */
function madeBy(lines, swapped) {
  const made = new Map();
  for (const line of lines.filter(({ length }) => length === 4)) {
    made.set(swapped.includes(line[2]) ? line[2] : line[1], "flame");
  }
  lines.flat().forEach((gem, index, all) => all.indexOf(gem) < index && made.set(gem, "star"));
  for (const line of lines.filter(({ length }) => length > 4)) made.set(line[2], "cube");
  return made;
}

/** All that is cleared once the special gems among `struck` have gone off, and those that did. */
function blasted(grid, struck, bombs) {
  const gems = grid.flat().filter((gem) => gem && gem.state !== "clearing");
  const cleared = new Set(struck);
  const clear = (test) => gems.filter(test).forEach((gem) => cleared.add(gem));
  const around = (centre) => clear(({ x, y }) => Math.abs(x - centre.x) < 2 && Math.abs(y - centre.y) < 2);
  bombs.forEach(around);
  for (const gem of cleared) {
    if (gem.mark === "flame") around(gem);
    if (gem.mark === "star") clear(({ x, y }) => x === gem.x || y === gem.y);
    if (gem.mark === "cube") {
      const counts = [];
      for (const { kind } of gems) if (kind !== CUBE) counts[kind] = (counts[kind] ?? 0) + 1;
      const commonest = counts.indexOf(Math.max(...counts.filter(Boolean)));
      clear(({ kind }) => kind === commonest);
    }
  }
  return cleared;
}

function isLegal(grid, one, other) {
  if (one.kind === CUBE || other.kind === CUBE) return true;
  const kindAt = (x, y) => {
    const gem = grid[x]?.[y];
    if (gem === one || gem === other) return (gem === one ? other : one).kind;
    return gem?.state === "clearing" ? undefined : gem?.kind;
  };
  const reach = ({ x, y }, dx, dy) => {
    let length = 0;
    while (kindAt(x + dx * (length + 1), y + dy * (length + 1)) === kindAt(x, y)) length++;
    return length;
  };
  return one.kind !== other.kind && [one, other].some(
    (gem) => reach(gem, 1, 0) + reach(gem, -1, 0) >= 2 || reach(gem, 0, 1) + reach(gem, 0, -1) >= 2,
  );
}

/** Among the gems that are at rest, on gems that are at rest. */
function legalSwaps(whole) {
  const grid = whole.map((column) => {
    const lowestStirring = column.findLastIndex((gem) => gem?.state !== "rest");
    return column.map((gem, y) => (y > lowestStirring ? gem : null));
  });
  return grid.flat().filter(Boolean).flatMap(
    (gem) => [grid[gem.x + 1]?.[gem.y], grid[gem.x][gem.y + 1]]
      .filter((other) => other && isLegal(grid, gem, other))
      .map((other) => [gem, other]),
  );
}
