/* exported Game */
/* global withoutGuessing */
"use strict";

/** The rules of one game. Its mines are private, so the page shows only what a player may see. */
class Game {
  #mines = null;
  #random;

  constructor({ width, height, mines, firstClick, noGuess, board }, seed) {
    Object.assign(this, { width, height, total: mines, firstClick, noGuess });
    /** Set if a board that needs no guess was asked for, but none was found. */
    this.mayNeedAGuess = false;
    this.#random = Game.#generator(seed);
    /** For each cell: "closed", "flag", a number, "mine", "exploded" or "wrong". */
    this.tiles = new Array(width * height).fill("closed");
    this.state = "ready";
    this.safeLeft = width * height - mines;
    if (board) this.#setUp([...board]);
  }

  #setUp(letters) {
    this.#mines = new Set([...letters.keys()].filter((cell) => "mM".includes(letters[cell])));
    letters.forEach((letter, cell) => {
      if ("HM".includes(letter)) this.tiles[cell] = "flag";
      if (letter !== "o") return;
      this.tiles[cell] = this.neighbours(cell).filter((other) => this.#mines.has(other)).length;
      this.safeLeft--;
    });
  }

  get over() {
    return this.state === "won" || this.state === "lost";
  }

  get minesLeft() {
    return this.total - this.tiles.filter((tile) => tile === "flag" || tile === "wrong").length;
  }

  neighbours(cell) {
    const x = cell % this.width;
    const y = Math.floor(cell / this.width);
    const found = [];
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, this.height - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, this.width - 1); column++) {
        if (row !== y || column !== x) found.push(row * this.width + column);
      }
    }
    return found;
  }

  open(cell) {
    if (this.over || this.tiles[cell] !== "closed") return;
    if (!this.#mines) this.#deal(cell);
    this.state = "playing";
    if (this.#mines.has(cell)) {
      this.#lose(cell);
      return;
    }
    const waiting = [cell];
    while (waiting.length) {
      const next = waiting.pop();
      if (this.tiles[next] !== "closed") continue;
      const around = this.neighbours(next);
      this.tiles[next] = around.filter((other) => this.#mines.has(other)).length;
      this.safeLeft--;
      if (this.tiles[next] === 0) waiting.push(...around);
    }
    if (this.safeLeft === 0) this.#win();
  }

  toggleFlag(cell) {
    const next = { closed: "flag", flag: "closed" }[this.tiles[cell]];
    if (!this.over && next) this.tiles[cell] = next;
  }

  chord(cell) {
    const around = this.neighbours(cell);
    if (around.filter((other) => this.tiles[other] === "flag").length === this.tiles[cell]) {
      around.forEach((other) => this.open(other));
    }
  }

  #deal(first) {
    const order = [...this.tiles.keys()];
    for (let last = order.length - 1; last > 0; last--) {
      const chosen = Math.floor(this.#random() * (last + 1));
      [order[last], order[chosen]] = [order[chosen], order[last]];
    }
    const area = [first, ...this.neighbours(first)];
    const opens = this.firstClick === "opening" || this.noGuess;
    const kept = opens && area.length <= this.safeLeft ? area : [first];
    this.#mines = new Set(order.filter((cell) => !kept.includes(cell)).slice(0, this.total));
    if (this.noGuess) {
      const around = this.tiles.map((_, cell) => this.neighbours(cell));
      this.mayNeedAGuess = !withoutGuessing(this.#mines, around, first, kept, this.#random);
    }
  }

  #win() {
    this.state = "won";
    for (const mine of this.#mines) this.tiles[mine] = "flag";
  }

  #lose(exploded) {
    this.state = "lost";
    this.tiles = this.tiles.map((tile, cell) => {
      if (tile === "flag") return this.#mines.has(cell) ? "flag" : "wrong";
      return this.#mines.has(cell) ? "mine" : tile;
    });
    this.tiles[exploded] = "exploded";
  }

  /** A counter passed through an integer hash, so a seed means the same in every browser. */
  static #generator(seed) {
    const mix = (value) => {
      value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
      value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
      return (value ^ (value >>> 16)) >>> 0;
    };
    const key = [...seed].reduce((hash, letter) => mix(hash + letter.codePointAt(0)), 1);
    let counter = 0;
    return () => mix(mix(++counter) ^ key) / 2 ** 32;
  }
}
