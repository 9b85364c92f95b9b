/* global options */
/* exported Game */
"use strict";

// Gives whole numbers under a limit, from the Lehmer generator.
function dice(seed) {
  let state = (seed % 2147483646) + 1;
  const roll = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  for (let turn = 0; turn < 5; turn++) roll(1);
  return roll;
}

// The rules. Each move gives the name of what it did, or null if it did nothing.
class Game {
  constructor(number) {
    const level = (number > 1 && options.next) || options.level;
    [this.width, this.height, this.mines] = level.split(/[x/]/).map(Number);
    if (!(this.mines <= this.width * this.height - 9)) throw new Error(`${level} is no level`);
    this.number = number;
    this.state = "playing";
    this.moves = 0;
    this.roll = dice(options.seed * 1000 + number);
    this.cells = Array.from({ length: this.width * this.height }, (_, index) => ({
      x: index % this.width,
      y: Math.floor(index / this.width),
      mine: false,
      open: false,
      flagged: false,
    }));
    this.dealt = false;
    this.start = options.start === "marked" ? this.cells[this.roll(this.cells.length)] : null;
    if (this.start) this.deal(this.start);
  }

  // A cell and its neighbours.
  block({ x, y }) {
    return this.cells.filter((cell) => Math.abs(cell.x - x) <= 1 && Math.abs(cell.y - y) <= 1);
  }

  count(cell, what = "mine") {
    return this.block(cell).filter((other) => other[what]).length;
  }

  deal(first) {
    const clear = this.block(first);
    const free = this.cells.filter((cell) => !clear.includes(cell));
    for (let laid = 0; laid < this.mines; laid++) {
      free.splice(this.roll(free.length), 1)[0].mine = true;
    }
    this.dealt = true;
  }

  open(cell) {
    if (cell.flagged) return null;
    if (cell.open) return options.chord === "yes" ? this.chord(cell) : null;
    if (!this.dealt) this.deal(cell);
    this.uncover(cell);
    return this.moved("open");
  }

  chord(cell) {
    if (this.count(cell, "flagged") === this.count(cell)) {
      this.block(cell).forEach((other) => this.uncover(other));
    }
    return this.moved("chord");
  }

  flag(cell) {
    if (cell.open) return null;
    cell.flagged = !cell.flagged;
    return this.moved(cell.flagged ? "flag" : "unflag");
  }

  uncover(cell) {
    if (cell.open || cell.flagged) return;
    cell.open = true;
    if (options.flood === "yes" && this.count(cell) === 0) {
      this.block(cell).forEach((other) => this.uncover(other));
    }
  }

  moved(name) {
    const done = (cell) => (cell.mine ? cell.flagged || options.needs === "cells" : cell.open);
    this.moves++;
    if (this.cells.some((cell) => cell.mine && cell.open)) this.state = "lost";
    else if (this.cells.every(done)) this.state = "won";
    return name;
  }
}
