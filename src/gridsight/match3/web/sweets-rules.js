/* global CUBE, madeBy, isLegal */
/* exported SWEETS, HOLE, BLOCKER, isFree, maySwap, piecesMadeBy, struckBySwap, hitBy */
"use strict";

/** As ../rules/sweets.toml has them; a test holds the two together. */
const SWEETS = {
  line_points: 60, flame_points: 60, star_points: 80, cube_points: 140, blast_points: 60, obstacle_points: 100,
  pair_cross: [1, 3, 0], pair_square: [0, 0, 5], moves: 30,
};
const HOLE = -2;
const BLOCKER = -3;

const isFree = (gem) => gem.kind >= CUBE && !gem.locked;
const maySwap = (grid, one, other) =>
  isFree(one) && isFree(other) && (Boolean(one.mark && other.mark) || isLegal(grid, one, other));
const gaps = (one, other) => [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];

/** The gems of those lines that stay behind, each with its new mark and what that pays. */
function piecesMadeBy(lines, swapped) {
  return new Map([...madeBy(lines, swapped)].map(([gem, shape]) => {
    const [first, second] = lines.find((line) => line.includes(gem));
    const mark = { cube: "cube", star: "bomb", flame: first.x === second.x ? "row" : "column" }[shape];
    return [gem, { mark, points: SWEETS[`${shape}_points`] }];
  }));
}

/** What the special pieces of a pair strike by being swapped. It spends them. */
function struckBySwap(gems, pair) {
  const cube = pair.find(({ kind }) => kind === CUBE);
  if (cube) return struckByCube(gems, cube, pair.find((gem) => gem !== cube));
  if (!pair.every(({ mark }) => mark)) return [];
  const bombs = pair.filter(({ mark }) => mark === "bomb").length;
  const centre = pair[0].x + pair[0].y > pair[1].x + pair[1].y ? pair[0] : pair[1];
  for (const gem of pair) gem.mark = null;
  return gems.filter((gem) => 2 * Math.min(...gaps(gem, centre)) < SWEETS.pair_cross[bombs]
    || 2 * Math.max(...gaps(gem, centre)) < SWEETS.pair_square[bombs]);
}

function struckByCube(gems, cube, other) {
  cube.mark = null;
  if (other.kind === CUBE) {
    other.mark = null;
    return gems;
  }
  const alike = gems.filter(({ kind }) => kind === other.kind);
  if (other.mark) {
    alike.filter((gem) => !gem.mark && !gem.locked).forEach((gem, turn) => {
      gem.mark = other.mark === "bomb" ? "bomb" : ["row", "column"][turn % 2];
    });
  }
  return [cube, ...alike];
}

/** All that is hit, once the unlocked special pieces in the way have gone off. */
function hitBy(gems, lined, struck) {
  const hit = new Set([...lined, ...struck]);
  const add = (test) => gems.filter(test).forEach((gem) => hit.add(gem));
  for (const gem of hit) {
    if (gem.locked) continue;
    if (gem.mark === "row") add(({ y }) => y === gem.y);
    if (gem.mark === "column") add(({ x }) => x === gem.x);
    if (gem.mark === "bomb") add((other) => Math.max(...gaps(gem, other)) < 2);
    if (gem.mark === "cube") {
      const counts = Array.from({ length: 7 }, (_, kind) => gems.filter((each) => each.kind === kind).length);
      add(({ kind }) => kind === counts.indexOf(Math.max(...counts)));
    }
  }
  add((gem) => gem.kind === BLOCKER && [...lined].some((each) => Math.hypot(...gaps(gem, each)) === 1));
  return [...hit];
}
