/* global Game, CUBE, linesIn, SWEETS, HOLE, BLOCKER, isFree, maySwap, piecesMadeBy, struckBySwap, hitBy */
/* exported SweetsGame */
"use strict";

const WALLS = { "-": HOLE, "#": BLOCKER };
const MOST_DEALS = 1000;

/** A level with a limit on moves. It takes a swap only when all is at rest. */
class SweetsGame extends Game {
  constructor(level, random) {
    super(level, random);
    Object.assign(this, { movesLeft: SWEETS.moves, swapped: [], struck: [], step: 0 });
  }

  get gems() {
    return super.gems.filter(({ kind }) => kind !== HOLE);
  }

  get isStill() {
    return this.gems.every(({ state }) => state === "rest");
  }

  /** Holes, blockers and locks stay where they are. */
  deal() {
    this.grid ??= Array.from({ length: this.width }, (_, x) => Array.from({ length: this.height }, (_, y) => {
      const sign = this.layout[y]?.[x];
      return { ...this.newGem(x, y), kind: WALLS[sign] ?? 0, locked: sign === "!" };
    }));
    const renew = ({ x, y, locked }) => (this.grid[x][y] = { ...this.newGem(x, y), locked });
    for (let deals = 0; deals < MOST_DEALS; deals++) {
      this.gems.filter(({ kind }) => kind !== BLOCKER).forEach(renew);
      for (let lines; (lines = linesIn(this.grid)).length;) lines.flat().forEach(renew);
      if (this.hasSwap()) return;
    }
  }

  hasSwap() {
    return this.gems.some((gem) => [this.grid[gem.x + 1]?.[gem.y], this.grid[gem.x][gem.y + 1]]
      .some((other) => other && maySwap(this.grid, gem, other)));
  }

  takes(one, other) {
    return this.isStill && isFree(one) && isFree(other);
  }

  allows(one, other) {
    return maySwap(this.grid, one, other);
  }

  tick(seconds) {
    const { record } = this;
    if (this.isStill) record.stall += seconds;
    record.longestStall = Math.max(record.longestStall, record.stall);
  }

  atRest() {
    if (!this.movesLeft) this.phase = "over";
    else if (this.step && !this.hasSwap()) this.deal();
    this.step = 0;
  }

  finishSwap(pair) {
    Object.assign(this, { swapped: pair, struck: struckBySwap(this.gems, pair), step: 0 });
    this.movesLeft--;
  }

  /** Gems fall past holes, blockers and locks. */
  drop(column, x) {
    const rows = [...column.keys()].filter((y) => !column[y] || isFree(column[y]));
    const kept = rows.map((y) => column[y]).filter(Boolean);
    const missing = rows.length - kept.length;
    rows.forEach((y, at) => {
      const gem = kept[at - missing] ?? this.newGem(x, rows[0] + at - missing);
      if (gem.y !== y) column[y] = Object.assign(gem, { y, lift: y - gem.y, state: "falling" });
    });
  }

  clearLines() {
    if (!this.isStill) return;
    const lines = linesIn(this.grid);
    if (!lines.length && !this.struck.length) return;
    const lined = new Set(lines.flat());
    const hit = hitBy(this.gems, lined, this.struck);
    const made = piecesMadeBy(lines, this.swapped);
    const cleared = hit.filter(isFree);
    this.score += SWEETS.line_points * lines.length * ++this.step;
    this.score += SWEETS.blast_points * cleared.filter((gem) => !lined.has(gem)).length;
    this.score += SWEETS.obstacle_points * (hit.length - cleared.length);
    for (const gem of hit) {
      const piece = made.get(gem);
      if (piece) {
        Object.assign(gem, { mark: piece.mark, kind: piece.mark === "cube" ? CUBE : gem.kind });
        this.score += piece.points;
      } else if (!gem.locked) Object.assign(gem, { state: "clearing", age: 0 });
      gem.locked = false;
    }
    Object.assign(this, { swapped: [], struck: [] });
  }
}
