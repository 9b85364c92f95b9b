import { element } from "./dom.js";
import { moveName, percent } from "./words.js";

const LONGEST = 2000;

export function exchange({ prompt, reply, verdict, seconds }) {
  return element("details", {},
    element("summary", {}, `Model: ${verdict}, in ${seconds.toFixed(1)} s`),
    element("h3", {}, "Prompt"), element("pre", {}, prompt),
    element("h3", {}, "Reply"), element("pre", {}, reply));
}

/** A list of moves that lights the cells of the one pointed at. The arrow keys walk it. */
export class Log {
  constructor(list, board, onChoose = () => {}) {
    Object.assign(this, { list, board, onChoose, moves: [] });
    list.tabIndex = 0;
    list.onpointerleave = () => board.light(null);
    list.addEventListener("focusout", () => board.light(null));
    list.onkeydown = (event) => {
      const line = event.target.closest("li");
      const next = { ArrowUp: line?.previousSibling ?? list.lastChild, ArrowDown: line?.nextSibling ?? list.firstChild }[event.key];
      if (next) event.preventDefault();
      next?.focus();
    };
  }

  clear() {
    this.moves = [];
    this.list.replaceChildren();
    this.board.light(null);
  }

  add(moves) {
    const { list } = this;
    const following = !list.matches(":hover, :focus-within");
    list.append(...moves.map((move) => this.line(move, this.moves.push(move) - 1)));
    if (moves.length && following) list.scrollTop = list.scrollHeight;
  }

  trim() {
    while (this.list.childElementCount > LONGEST) this.list.firstChild.remove();
  }

  mark(index) {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.list.children[index];
    line?.setAttribute("aria-current", "step");
    if (line && !this.list.matches(":hover, :focus-within")) this.list.scrollTop = line.offsetTop - this.list.clientHeight / 2;
  }

  line(move, index) {
    const line = element("li", { className: move.guess ? "guess" : "", tabIndex: -1 },
      element("b", {}, moveName(move)),
      element("span", { className: "tag" }, move.strategy),
      element("span", { className: "faint", title: "Confidence" }, percent(move.confidence, move.confidence < 1 ? 1 : 0)),
      element("span", { className: "reason" }, move.reason),
      move.advice && exchange(move.advice));
    line.onpointerenter = () => this.board.light(move);
    line.onfocus = () => {
      this.onChoose(index);
      this.board.light(move);
    };
    return line;
  }
}
