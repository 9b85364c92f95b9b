import { reporting, upload } from "./requests.js";
import { element, save, table } from "./dom.js";
import { isCoached } from "./games.js";
import { capitalised, cellName, percent, span } from "./words.js";

const PAUSE_MILLISECONDS = 300;

export const explain = async (position, [x, y]) => (await upload("why", JSON.stringify(position), { x, y })).why;
export const consider = async (position, [x, y], effort = "normal") => (await upload("consider", JSON.stringify(position), { x, y, effort })).considered;

export async function savePosition(position) {
  save("position.mine", (await upload("position/file", JSON.stringify(position), { suffix: ".mine" })).base64);
}

/** A proof's steps. Each lights its numbers, and rings what it proves, while it is pointed at or has the focus. */
export function stepList(steps, board) {
  const line = ({ numbers, rests_on: restsOn, safe, mines, pattern, reason }) => {
    const light = () => board.light({ rests_on: [...numbers, ...restsOn], cells: [...safe, ...mines] });
    const unlight = () => board.light(null);
    // The tag says the pattern's name, with which the sentence may begin.
    const words = pattern && reason.toLowerCase().startsWith(`${pattern}: `) ? capitalised(reason.slice(pattern.length + 2)) : reason;
    return element("li", { tabIndex: 0, onpointerenter: light, onfocus: light, onpointerleave: unlight, onblur: unlight },
      pattern && element("span", { className: "tag" }, pattern), " ", words);
  };
  return steps.length ? element("ol", { className: "steps" }, steps.map(line)) : "";
}

export function valueSheet(considered) {
  const chance = ({ win, interval }) => [percent(win), element("small", {}, interval ? ` ${span(interval, (end) => percent(end, 0))}` : " exactly")];
  const rows = considered.map((each) => [cellName(each.cell) + (each.verdict === "best" ? " best" : ""), percent(each.p), chance(each)]);
  return element("div", { className: "values" }, table(["Cell", "Mine", "Wins"], rows), element("p", {}, considered.at(-1).reason));
}

/** A card beside a board, which shows the best move's proof and answers for any cell that is chosen. */
export class Coach {
  constructor(card, board, effort = () => "normal") {
    Object.assign(this, { card, board, effort, asked: 0, shown: "" });
    card.classList.add("coach");
    card.ariaLive = "polite";
    card.hidden = true;
  }

  /** With no `answer` it gives nothing away until it is asked. */
  show({ position, answer }) {
    this.card.hidden = !isCoached(position.game);
    if (this.card.hidden || this.shown === (this.shown = JSON.stringify([position, answer]))) return;
    Object.assign(this, { position, answer });
    this.showBest();
  }

  hide() {
    this.asked += 1;
    this.shown = "";
    this.card.hidden = true;
  }

  showBest() {
    this.asked += 1;
    const steps = this.answer?.steps ?? [];
    this.fill(steps.length ? `Why ${cellName(this.answer.best)}?` : "Ask about a cell", stepList(steps, this.board),
      element("p", { className: "faint" }, `${steps.length ? "Point at a step to light its cells. " : ""}Click any cell to ask why, or to value it as a guess.`));
  }

  fill(title, ...parts) {
    this.board.light(null);
    this.card.replaceChildren(element("h2", {}, title), ...parts);
  }

  async ask(cell) {
    if (this.card.hidden) return;
    const turn = ++this.asked;
    const why = await explain(this.position, cell).catch(({ message }) => ({ reason: message, steps: [] }));
    if (turn !== this.asked) return;
    const back = this.answer?.steps?.length ? element("button", { onclick: () => this.showBest() }, "Back to the best move") : "";
    const value = element("div");
    this.fill(`Why ${cellName(cell)}?`, why.steps.length ? stepList(why.steps, this.board) : element("p", {}, why.reason), value, back);
    if (why.verdict !== "undecided") return;
    const valueIt = reporting(() => this.value(cell, value, turn));
    // Valuing takes seconds, so it begins by itself only where the player has to guess.
    if (this.answer?.best && !this.answer.safe.length) setTimeout(() => turn === this.asked && valueIt(), PAUSE_MILLISECONDS);
    else value.append(element("button", { onclick: valueIt }, "Value it as a guess"));
  }

  async value(cell, place, turn) {
    place.replaceChildren(element("p", { className: "faint" }, "Playing it out…"));
    // One at a time, so that a walk across the board leaves no queue behind.
    await this.valuing;
    if (turn !== this.asked) return;
    this.valuing = consider(this.position, cell, this.effort()).then(valueSheet, ({ message }) => element("p", {}, message));
    place.replaceChildren(await this.valuing);
  }
}
