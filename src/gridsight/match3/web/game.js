/* global RULES, CUBE, linesIn, madeBy, blasted, isLegal, legalSwaps */
/* exported Game, SWAP_SECONDS, CLEAR_SECONDS */
"use strict";

const SWAP_SECONDS = 0.16;
const CLEAR_SECONDS = 0.22;
const GRAVITY = 45;
const TOP_MULTIPLIER = 8;

/**
 * One game. A gem is at rest, swapping, clearing or falling; any two at rest may be swapped.
 * Each remembers the move that last disturbed it, so that a cascade is credited to that move.
 */
class Game {
  constructor(level, random) {
    Object.assign(this, level, { random });
    this.phase = "ready";
    this.clock = this.score = this.chain = this.meter = this.blazingUntil = 0;
    this.multiplier = 1;
    this.swaps = [];
    this.effects = [];
    /** A stall is time since the last good swap in which there was a swap to make. */
    this.record = { swaps: 0, valid: 0, stall: 0, longestStall: 0 };
    this.deal();
  }

  get gems() {
    return this.grid.flat().filter(Boolean);
  }

  get blazing() {
    return this.phase === "playing" && this.clock < this.blazingUntil;
  }

  newGem(x, y) {
    const kind = Math.floor(this.random() * this.kinds);
    return { x, y, kind, state: "rest", lift: 0, speed: 0, step: 0, phase: Math.random() };
  }

  deal() {
    do {
      this.grid = Array.from({ length: this.width }, (_, x) =>
        Array.from({ length: this.height }, (_, y) => this.newGem(x, y)));
      for (let lines; (lines = linesIn(this.grid)).length;) {
        for (const [, { x, y }] of lines) this.grid[x][y] = this.newGem(x, y);
      }
    } while (!legalSwaps(this.grid).length);
  }

  /** A swap of neighbours. One that makes no line goes there and back. */
  swap(one, other) {
    if (this.phase !== "ready" && this.phase !== "playing") return;
    this.record.swaps++;
    if (!this.takes(one, other)) return;
    const legal = this.allows(one, other);
    one.state = other.state = "swapping";
    this.swaps.push({ pair: [one, other], legal, age: 0 });
    if (legal) {
      this.phase = "playing";
      this.record.valid++;
      this.record.stall = 0;
    }
  }

  takes(one, other) {
    return one?.state === "rest" && other?.state === "rest";
  }

  allows(one, other) {
    return isLegal(this.grid, one, other);
  }

  advance(seconds) {
    if (this.phase === "playing") this.tick(seconds);
    this.swaps = this.swaps.filter((swap) => this.advanceSwap(swap, seconds));
    for (const gem of this.gems) this.advanceGem(gem, seconds);
    this.grid.forEach((column, x) => this.drop(column, x));
    this.clearLines();
    this.effects = this.effects.filter((effect) => (effect.age += seconds) < effect.seconds);
    if (this.gems.every(({ state }) => state === "rest")) this.atRest();
  }

  tick(seconds) {
    const { record } = this;
    this.clock += seconds;
    if (legalSwaps(this.grid).length) record.stall += seconds;
    record.longestStall = Math.max(record.longestStall, record.stall);
    if (this.clock - this.lastMove > RULES.speed_seconds) this.chain = this.meter = 0;
    if (this.clock >= RULES.seconds) this.phase = "hurrah";
  }

  atRest() {
    const specials = this.gems.filter(({ mark }) => mark);
    if (this.phase === "hurrah" && specials.length) this.clear([], specials, this.newMove([]), 1);
    else if (this.phase === "hurrah") this.phase = "over";
    else if (this.phase === "playing" && !legalSwaps(this.grid).length) this.deal();
  }

  advanceSwap(swap, seconds) {
    const [one, other] = swap.pair;
    swap.age += seconds;
    const blown = swap.pair.some(({ state }) => state !== "swapping");
    if (!blown && swap.age < SWAP_SECONDS * (swap.legal ? 1 : 2)) return true;
    for (const gem of swap.pair) if (gem.state === "swapping") gem.state = "rest";
    if (swap.legal && !blown) {
      [one.x, one.y, other.x, other.y] = [other.x, other.y, one.x, one.y];
      for (const gem of swap.pair) this.grid[gem.x][gem.y] = gem;
      this.finishSwap(swap.pair);
    }
    return false;
  }

  finishSwap(pair) {
    const move = this.newMove(pair);
    for (const gem of pair) Object.assign(gem, { move, step: 0 });
    this.paySpeedBonus();
    const cubes = pair.filter(({ kind }) => kind === CUBE);
    if (!cubes.length) return;
    const taken = pair.find(({ kind }) => kind !== CUBE);
    for (const cube of cubes) cube.mark = null;
    const struck = this.gems.filter((gem) => gem.state !== "clearing" && (!taken || gem.kind === taken.kind));
    this.effects.push({ kind: "arcs", from: cubes[0], to: struck, age: 0, seconds: 0.3 });
    this.clear([], [...cubes, ...struck], move, 1);
  }

  newMove(swapped) {
    const rank = this.multiplier + this.gems.filter(({ mark }) => mark === "multiplier").length;
    this.moves = (this.moves ?? 0) + 1;
    return { number: this.moves, swapped, cleared: 0, needs: RULES.multiplier_gems[rank - 1] ?? Infinity };
  }

  paySpeedBonus() {
    const top = RULES.speed_points.length - 1;
    if (this.chain > top && !this.blazing && ++this.meter === RULES.blazing_moves) {
      this.meter = 0;
      this.blazingUntil = this.clock + RULES.blazing_seconds;
    }
    this.score += this.multiplier * RULES.speed_points[Math.min(this.chain++, top)];
    this.lastMove = this.clock;
  }

  advanceGem(gem, seconds) {
    if (gem.state === "clearing" && (gem.age += seconds) >= CLEAR_SECONDS) {
      this.grid[gem.x][gem.y] = null;
      this.grid[gem.x].cause = { move: gem.move, step: gem.step };
    } else if (gem.state === "falling") {
      gem.speed += GRAVITY * seconds;
      gem.lift = Math.max(gem.lift - gem.speed * seconds, 0);
      if (!gem.lift) Object.assign(gem, { state: "rest", speed: 0 });
    }
  }

  /** Gives each gem above a hole its new cell, from which it is lifted until it has fallen. */
  drop(column, x) {
    for (let y = this.height - 1; y >= 0; y--) {
      if (column[y]) continue;
      const above = column.slice(0, y).findLast(Boolean);
      if (above && above.state !== "rest" && above.state !== "falling") continue;
      const gem = above ?? this.newGem(x, y);
      if (above) column[above.y] = null;
      const lift = above ? above.lift + y - above.y : Math.max(y + 1, column[y + 1]?.lift ?? 0);
      column[y] = Object.assign(gem, { y, lift, state: "falling" }, column.cause);
      if (!above && gem.move.owed) [gem.mark, gem.move.owed] = ["multiplier", false];
    }
  }

  /** A line waits for all of its gems to land. */
  clearLines() {
    const latest = (line) => line.reduce((a, b) => ((b.move?.number ?? 0) > (a.move?.number ?? 0) ? b : a));
    const ready = () => linesIn(this.grid).filter((line) => line.every(({ state }) => state === "rest"));
    for (let lines; (lines = ready()).length;) {
      const { move } = latest(lines[0]);
      const own = lines.filter((line) => latest(line).move === move);
      const steps = own.flat().filter((gem) => gem.move === move).map(({ step }) => step);
      this.clear(own, [], move, Math.max(...steps) + 1);
    }
  }

  clear(lines, struck, move, step) {
    const lined = new Set(lines.flat());
    const bombs = this.blazing ? lines.map((line) => line[1]) : [];
    const cleared = [...blasted(this.grid, [...lined, ...struck], bombs)];
    const made = madeBy(lines, step === 1 ? move.swapped : []);
    let points = RULES.line_points * lines.length * step + RULES.blast_points * (cleared.length - lined.size);
    for (const mark of made.values()) points += RULES[`${mark}_points`];
    points *= this.multiplier;
    if (cleared.some(({ mark }) => mark === "multiplier") && this.multiplier < TOP_MULTIPLIER) {
      points += RULES.multiplier_points * ++this.multiplier;
    }
    this.score += points;
    move.owed ||= move.cleared < move.needs && move.cleared + cleared.length >= move.needs;
    move.cleared += cleared.length;
    this.show(cleared, bombs, points);
    for (const gem of cleared) {
      const mark = made.get(gem);
      if (mark) Object.assign(gem, { mark, move, step, kind: mark === "cube" ? CUBE : gem.kind });
      else Object.assign(gem, { state: "clearing", age: 0, move, step });
    }
  }

  show(cleared, bombs, points) {
    const add = (kind, { x, y }, seconds, more) => this.effects.push({ kind, x, y, age: 0, seconds, ...more });
    for (const gem of [...bombs, ...cleared.filter(({ mark }) => mark === "flame")]) add("blast", gem, 0.4);
    for (const gem of cleared.filter(({ mark }) => mark === "star")) add("bolt", gem, 0.35);
    const middle = cleared[Math.min(1, cleared.length - 1)];
    add("text", middle, 0.8, { text: points.toLocaleString("en"), gemKind: middle.kind });
  }
}
