import { element } from "./dom.js";
import { viewOf } from "./games.js";
import { cellName } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The bot's own view of a position. With `onSelect`, its cells take the mouse and the arrow keys; a click or Enter calls `onChoose` too. */
export class Board {
  constructor(place, onSelect, onChoose = () => {}) {
    this.table = element("table", { className: "board", ariaLabel: "The board, with hints" });
    this.legend = element("ul", { className: "legend" });
    Object.assign(this, { place, onSelect, onChoose, cells: [], shape: "" });
    place.append(element("div", { className: "own" }, this.table), this.legend);
    place.classList.add("board-place");
    place.hidden = true;
  }

  /** `marked` is the cells of the move to stress. */
  show({ position, answer }, marked) {
    const view = viewOf(position.game);
    const describe = view.describer(position, answer);
    const best = new Set(marked.map(cellName));
    this.build(position, view);
    position.rows.forEach((signs, y) => [...signs].forEach((sign, x) => {
      const [cell, name] = [this.cells[y][x], cellName([x, y])];
      const { kind, text, meaning, chance = "" } = describe(sign, x, y);
      const title = `${name}: ${meaning}`;
      if (cell.title !== title || cell.dataset.kind !== kind || cell.dataset.sign !== sign) {
        Object.assign(cell, { title, textContent: text });
        Object.assign(cell.dataset, { kind, sign });
        cell.style.setProperty("--chance", chance);
      }
      cell.classList.toggle("best", best.has(name));
    }));
    const kinds = new Set(this.cells.flat().map(({ dataset, textContent }) => dataset.kind + textContent.slice(-1)));
    for (const line of this.legend.children) line.hidden = "rare" in line.dataset && !kinds.has(line.dataset.rare);
    this.legend.classList.toggle("bare", !answer);
    this.place.hidden = false;
    if (this.revealed !== (this.revealed = [...best].join())) this.reveal(marked[0]);
  }

  /** Scrolls a board that is wider than its place, but never the page, to bring a cell into view. */
  reveal([x, y] = []) {
    const [{ table }, cell] = [this, this.cells[y]?.[x]];
    if (!cell) return;
    const [outer, inner] = [table.getBoundingClientRect(), cell.getBoundingClientRect()];
    if (inner.left < outer.left + inner.width || inner.right > outer.right) table.scrollLeft += inner.left - (outer.left + outer.right) / 2;
    if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) table.scrollTop += inner.top - (outer.top + outer.bottom) / 2;
  }

  focus([x, y]) {
    this.cells[y]?.[x]?.focus();
  }

  hide() {
    this.place.hidden = true;
  }

  /** Rings the cells where a person should look. */
  point(cells) {
    for (const cell of this.table.querySelectorAll(".here")) cell.classList.remove("here");
    for (const [x, y] of cells) this.cells[y]?.[x]?.classList.add("here");
    this.reveal(cells[0]);
  }

  light(move) {
    for (const cell of this.table.querySelectorAll(".lit, .target")) cell.classList.remove("lit", "target");
    this.table.classList.toggle("lighting", Boolean(move));
    for (const [x, y] of move?.rests_on ?? []) this.cells[y]?.[x]?.classList.add("lit");
    for (const [x, y] of move?.cells ?? []) this.cells[y]?.[x]?.classList.add("target");
    this.reveal(move?.cells[0]);
  }

  build({ game, width, height }, view) {
    if (this.shape === (this.shape = `${game} ${width} ${height}`)) return;
    const ruler = (text) => element("th", {}, text);
    this.cells = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => this.newCell(x, y)));
    this.table.replaceChildren(
      element("tr", {}, ruler(""), this.cells[0].map((_, x) => ruler(x))),
      ...this.cells.map((row, y) => element("tr", {}, ruler(y), row)));
    this.table.style.setProperty("--columns", width + 1);
    this.table.style.setProperty("--rows", height + 1);
    this.legend.replaceChildren(...view.LEGEND.map(([kind, text, meaning, isRare]) => {
      const sample = element("span", {}, text);
      sample.dataset.kind = kind;
      const line = element("li", {}, sample, ` ${meaning}`);
      if (isRare) line.dataset.rare = kind + text;
      return line;
    }));
  }

  newCell(x, y) {
    const cell = element("td");
    if (!this.onSelect) return cell;
    cell.tabIndex = x || y ? -1 : 0;
    cell.onfocus = () => {
      for (const other of this.table.querySelectorAll("[tabindex='0']")) Object.assign(other, { tabIndex: -1, ariaSelected: null });
      Object.assign(cell, { tabIndex: 0, ariaSelected: true });
      this.onSelect([x, y]);
    };
    // A cell that has the focus already gets no event for it.
    cell.addEventListener("pointerdown", () => cell === document.activeElement && this.onSelect([x, y]));
    cell.addEventListener("click", () => this.onChoose([x, y]));
    cell.onkeydown = (event) => {
      if (event.key === "Enter") this.onChoose([x, y]);
      const step = ARROWS[event.key];
      if (step) event.preventDefault();
      if (step) this.focus([x + step[0], y + step[1]]);
    };
    return cell;
  }
}
