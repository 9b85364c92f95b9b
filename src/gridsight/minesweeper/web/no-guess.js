/* exported withoutGuessing */
"use strict";

/** Cells looked at before giving up, which takes a second or two. */
const MOST_WORK = 20_000_000;

/** Plays a layout by the rules that people use: one number, or two that overlap. */
class Logician {
  constructor(mines, around) {
    Object.assign(this, { mines, around, work: around.length });
    this.decided = new Array(around.length).fill(false);
    this.waiting = new Set();
  }

  isNumber(cell) {
    return this.decided[cell] && !this.mines.has(cell);
  }

  /** The undecided neighbours of a number, and the mines that it still needs among them. */
  clue(number) {
    this.work += 8;
    const cells = this.around[number].filter((cell) => !this.decided[cell]);
    return { cells, need: cells.filter((cell) => this.mines.has(cell)).length };
  }

  decide(cells) {
    for (const cell of cells) this.decided[cell] = true;
    for (const cell of cells.flatMap((each) => [each, ...this.around[each]])) {
      if (this.isNumber(cell)) this.waiting.add(cell);
    }
  }

  /** The cells that a number proves, alone or beside another. */
  provedBy(number) {
    const ours = this.clue(number);
    if (ours.need === 0 || ours.need === ours.cells.length) return ours.cells;
    const near = new Set(ours.cells.flatMap((cell) => this.around[cell]));
    for (const other of [...near].filter((cell) => cell !== number && this.isNumber(cell))) {
      const theirs = this.clue(other);
      const onlyOurs = ours.cells.filter((cell) => !theirs.cells.includes(cell));
      const onlyTheirs = theirs.cells.filter((cell) => !ours.cells.includes(cell));
      const excess = ours.need - theirs.need;
      const proves = excess === onlyOurs.length || -excess === onlyTheirs.length;
      if (proves && onlyOurs.length + onlyTheirs.length) return [...onlyOurs, ...onlyTheirs];
    }
    return [];
  }

  playOn() {
    // A Set's iterator also visits what is added on the way.
    for (const number of this.waiting) {
      this.waiting.delete(number);
      const cells = this.provedBy(number);
      if (cells.length) this.decide([...cells, number]);
    }
  }
}

/**
 * Moves mines from wherever logic gets stuck, until it wins from `first` without a guess.
 * `kept` cells stay clear. Gives false, with some other layout, if the board is too dense for that.
 */
function withoutGuessing(mines, around, first, kept, random) {
  const pick = (cells) => cells[Math.floor(random() * cells.length)];
  const cells = [...around.keys()];
  for (let work = 0; work < MOST_WORK;) {
    const logician = new Logician(mines, around);
    logician.decide([first]);
    logician.playOn();
    work += logician.work + 8 * cells.length;
    const stuck = cells.filter((cell) => !logician.decided[cell]);
    if (stuck.every((cell) => mines.has(cell))) return true;
    const touched = (cell) => around[cell].some((other) => logician.decided[other]);
    const free = cells.filter((cell) => !mines.has(cell) && !kept.includes(cell));
    const unseen = free.filter((cell) => !touched(cell));
    const inTheWay = stuck.filter((cell) => mines.has(cell) && touched(cell));
    const moved = pick(inTheWay.length ? inTheWay : [...mines]);
    if (!free.length) return false;
    mines.delete(moved);
    mines.add(pick(unseen.length > stuck.length / 2 ? unseen : free));
  }
  return false;
}
