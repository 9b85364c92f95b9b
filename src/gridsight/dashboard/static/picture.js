import { upload } from "./requests.js";
import { bytesOf } from "./dom.js";

const MARGIN_IN_CELLS = 1.5;
const SHORTEST_DRAG = 20;
const AMBER = "#f0a000";

/** A screenshot with the grid that was read in it. A person can point at a tile, or drag a new box. */
export class Picture {
  constructor(canvas, { onCell, onBox }) {
    Object.assign(this, { canvas, onCell, onBox, image: null, grid: null, cell: null, whole: false });
    canvas.onpointerdown = (event) => {
      this.dragFrom = this.pointAt(event);
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => this.dragFrom && this.marking && this.draw(this.boxTo(event));
    canvas.onpointerup = (event) => this.release(event);
    canvas.onpointercancel = () => (this.dragFrom = null);
  }

  /** Gives the file as the reader decodes it, or null if it is no picture. */
  static async decode(file) {
    const { jpeg, width, height } = await upload("picture", file).catch(() => ({}));
    if (!jpeg) return null;
    return { bitmap: await createImageBitmap(new Blob([bytesOf(jpeg)])), width, height };
  }

  get marking() {
    return this.whole || !this.grid;
  }

  /** Sets any of `image`, `grid` (its box, columns and rows), the chosen `cell`, and whether to show the `whole`. */
  show(changes) {
    Object.assign(this, changes);
    this.canvas.classList.toggle("marking", this.marking);
    if (this.image) this.draw();
  }

  get view() {
    if (this.marking) return [0, 0, this.image.width, this.image.height];
    const [left, top, right, bottom] = this.grid.box;
    const margin = (MARGIN_IN_CELLS * (right - left)) / this.grid.columns;
    return [left - margin, top - margin, right + margin, bottom + margin];
  }

  draw(dragged) {
    const { canvas, image, grid, cell } = this;
    const [left, top, right, bottom] = this.view;
    const zoom = 1400 / Math.max(right - left, bottom - top);
    Object.assign(canvas, { width: (right - left) * zoom, height: (bottom - top) * zoom });
    canvas.parentElement.style.setProperty("--shape", canvas.width / canvas.height);
    const pen = canvas.getContext("2d");
    pen.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
    pen.drawImage(image.bitmap, 0, 0, image.width, image.height);
    const outline = ([x, y, farX, farY], colour, width) => {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width / zoom });
      pen.strokeRect(x, y, farX - x, farY - y);
    };
    if (dragged) return outline(dragged, AMBER, 6);
    if (!grid) return;
    for (let x = 0; x < grid.columns; x += 1) outline(this.boxOf(x, 0, 1, grid.rows), `${AMBER}70`, 1.5);
    for (let y = 0; y < grid.rows; y += 1) outline(this.boxOf(0, y, grid.columns, 1), `${AMBER}70`, 1.5);
    outline(grid.box, AMBER, 4);
    if (cell) [["#111", 14], [AMBER, 7]].forEach((stroke) => outline(this.boxOf(...cell, 1, 1), ...stroke));
  }

  /** Gives the box of a block of cells, which may reach beyond the grid. */
  boxOf(x, y, columns, rows) {
    const [left, top, right, bottom] = this.grid.box;
    const [across, down] = [(right - left) / this.grid.columns, (bottom - top) / this.grid.rows];
    return [left + x * across, top + y * down, left + (x + columns) * across, top + (y + rows) * down];
  }

  pointAt({ clientX, clientY }) {
    const shown = this.canvas.getBoundingClientRect();
    const [left, top, right, bottom] = this.view;
    return [left + ((clientX - shown.left) / shown.width) * (right - left), top + ((clientY - shown.top) / shown.height) * (bottom - top)];
  }

  boxTo(event) {
    const [[x, y], [farX, farY]] = [this.dragFrom, this.pointAt(event)];
    return [Math.min(x, farX), Math.min(y, farY), Math.max(x, farX), Math.max(y, farY)];
  }

  release(event) {
    if (!this.dragFrom) return;
    const dragged = this.boxTo(event);
    this.dragFrom = null;
    if (this.marking) {
      const isBox = Math.min(dragged[2] - dragged[0], dragged[3] - dragged[1]) >= SHORTEST_DRAG;
      return isBox ? this.onBox(dragged) : this.draw();
    }
    const [[x, y], { box: [left, top, right, bottom], columns, rows }] = [this.pointAt(event), this.grid];
    this.onCell([Math.floor(((x - left) / (right - left)) * columns), Math.floor(((y - top) / (bottom - top)) * rows)]);
  }
}
