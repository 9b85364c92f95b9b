import { reporting } from "./requests.js";
import { consider, explain, stepList, valueSheet } from "./coach.js";
import { element } from "./dom.js";
import { viewOf } from "./games.js";
import { cellName, percent } from "./words.js";

/** The position before a mistake, with no hints, for the player to try again. */
export class Puzzle {
  /** `analysis` holds the position and its answer. */
  constructor(card, board, analysis, onLeave) {
    Object.assign(this, { board, analysis, tries: 0, hasSafeCell: analysis.answer.safe.length > 0 });
    this.reply = element("div", { role: "status" });
    const where = () => board.point(analysis.answer.steps.flatMap(({ numbers }) => numbers));
    card.replaceChildren(
      element("h2", {}, this.hasSafeCell ? "Find a safe cell" : "No cell is safe. Find the best guess"),
      this.reply,
      element("div", { className: "bar tools" },
        this.hasSafeCell && element("button", { onclick: where }, "Where should I look?"),
        element("button", { onclick: () => this.giveUp() }, "Show the answer"),
        element("button", { onclick: onLeave }, "Back to the game")));
    this.say("", element("p", { className: "faint" }, "Click the cell that you would open."));
    board.show({ position: analysis.position }, []);
  }

  say(verdict, ...parts) {
    this.reply.replaceChildren(verdict && element("p", { className: "big" }, verdict), ...parts);
  }

  giveUp() {
    const { answer, position } = this.analysis;
    this.tries += 1;
    this.board.show(this.analysis, viewOf(position.game).bestCells(answer));
    this.say(`Open ${cellName(answer.best)}.`, stepList(answer.steps, this.board) || element("p", {}, answer.reason));
  }

  attempt = reporting(async (cell) => {
    const [turn, { position }] = [++this.tries, this.analysis];
    const why = await explain(position, cell);
    if (turn !== this.tries) return;
    const name = cellName(cell);
    if (why.verdict === "safe") return this.say(`Right: ${name} is safe.`, stepList(why.steps, this.board));
    if (why.verdict === "mine") return this.say(`No: ${name} is a mine.`, stepList(why.steps, this.board));
    if (why.verdict === "open" || why.p === null) return this.say("", element("p", {}, why.reason));
    if (this.hasSafeCell) return this.say(`No: ${name} is a guess.`, element("p", {}, `It is a mine ${percent(why.p, 0)} of the time, and another cell is safe.`));
    this.say("", element("p", { className: "faint" }, "Playing it out…"));
    const values = await consider(position, cell);
    const verdict = { worse: "No: there is a better guess.", undecided: "Good: it cannot be told from the best guess." }[values.at(-1).verdict];
    if (turn === this.tries) this.say(verdict ?? "Right: no guess is better.", valueSheet(values));
  });
}
