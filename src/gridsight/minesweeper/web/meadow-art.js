/* exported MeadowArt */
"use strict";

/** Paints the meadow skin. Pairs of colours are the light and dark squares of the checkerboard. */
class MeadowArt {
  static GRASS = ["#a8d655", "#a0cf4d"];
  static SOIL = ["#e4c3a1", "#d7b89a"];
  static WATER = ["#8fcbf7", "#84c2f3"];
  static DIGITS = ["#1b74cf", "#3a8d3e", "#d13030", "#7a22a0", "#f28c0f", "#0d96a5", "#454545", "#8f8f8f"];
  static BLOOMS = ["#db3236", "#f4c20d", "#4885ed", "#b648f2", "#f4840d", "#48e6f1", "#ed44b5"];

  constructor(canvas, columns, rows, side) {
    const ratio = devicePixelRatio;
    Object.assign(canvas, { width: columns * side * ratio, height: rows * side * ratio });
    Object.assign(canvas.style, { width: `${columns * side}px`, height: `${rows * side}px` });
    Object.assign(this, { columns, side, pen: canvas.getContext("2d", { alpha: false }) });
    this.pen.scale(ratio, ratio);
    this.pen.font = `bold ${Math.round(side * 0.72)}px sans-serif`;
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle" });
  }

  corner(cell) {
    return [(cell % this.columns) * this.side, Math.floor(cell / this.columns) * this.side];
  }

  shade(cell, pair) {
    return pair[((cell % this.columns) + Math.floor(cell / this.columns)) % 2];
  }

  square(cell, colour, opacity = 1) {
    Object.assign(this.pen, { fillStyle: colour, globalAlpha: opacity });
    this.pen.fillRect(...this.corner(cell), this.side, this.side);
    this.pen.globalAlpha = 1;
  }

  digit(cell, number) {
    const [x, y] = this.corner(cell);
    this.pen.fillStyle = MeadowArt.DIGITS[number - 1];
    this.pen.fillText(number, x + this.side / 2, y + this.side * 0.55);
  }

  /** A darker rim on the soil, along the side that faces grass. */
  verge(cell, dx, dy) {
    const [x, y] = this.corner(cell);
    const rim = Math.round(this.side / 12);
    const far = this.side - rim;
    this.pen.fillStyle = "#87ae3c";
    this.pen.fillRect(x + (dx > 0) * far, y + (dy > 0) * far, dx ? rim : this.side, dy ? rim : this.side);
  }

  flag(cell) {
    const [x, y] = this.corner(cell);
    const outline = [[5, 3], [20, 8], [8, 13], [8, 19], [11, 21], [3, 21], [5, 19]];
    this.pen.fillStyle = "#ef380b";
    this.pen.beginPath();
    for (const [i, j] of outline) this.pen.lineTo(x + (i * this.side) / 24, y + (j * this.side) / 24);
    this.pen.fill();
  }

  mine(cell) {
    const [x, y] = this.corner(cell);
    this.square(cell, MeadowArt.BLOOMS[cell % MeadowArt.BLOOMS.length]);
    this.pen.fillStyle = "rgb(0 0 0 / 38%)";
    this.pen.beginPath();
    this.pen.arc(x + this.side / 2, y + this.side / 2, this.side / 4, 0, 2 * Math.PI);
    this.pen.fill();
  }

  /** A tile's turf at `age`, from 0 to 1: it hops, turns, shrinks and falls over its neighbours. */
  turf({ cell, drift, hop, spin }, age) {
    const [x, y] = this.corner(cell);
    const size = this.side * (1 - age);
    this.pen.save();
    this.pen.translate(x + this.side * (0.5 + drift * age), y + this.side * (0.5 - hop * age + 7 * age ** 2));
    this.pen.rotate(spin * age);
    this.pen.fillStyle = this.shade(cell, MeadowArt.GRASS);
    this.pen.fillRect(-size / 2, -size / 2, size, size);
    this.pen.restore();
  }
}
