/* global CUBE, BLOCKER, HUES, ring, shade, fillShape */
/* exported sweetSprite */
"use strict";

// Sweets are drawn about the origin, in a cell that runs from -1 to 1.

const rounded = (width, height, power) => ring(48, 1).map(([x, y]) => {
  const reach = (Math.abs(x) ** power + Math.abs(y) ** power) ** (-1 / power);
  return [x * reach * width, y * reach * height];
});
const petals = (count, depth) => ring(60, 1).map(([x, y], at) => {
  const reach = 0.82 - depth + depth * Math.cos((2 * Math.PI * count * at) / 60);
  return [x * reach, y * reach];
});
const SWEET_SHAPES = [
  rounded(0.84, 0.64, 2.4), petals(3, 0.11), petals(5, 0.1), rounded(0.7, 0.7, 4.5), rounded(0.78, 0.78, 2),
  rounded(0.86, 0.86, 1.35), petals(8, 0.05),
];

function sweetSprite({ kind, mark, locked }, pixels) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = canvas.getContext("2d");
  pen.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
  if (kind === BLOCKER) drawCrate(pen);
  else if (kind === CUBE) drawTruffle(pen);
  else if (mark === "bomb") drawWrapped(pen, kind);
  else drawSweet(pen, kind, mark);
  if (locked) drawCage(pen);
  return canvas;
}

function drawSweet(pen, kind, stripes) {
  const glaze = pen.createRadialGradient(-0.25, -0.3, 0.05, 0, 0, 0.95);
  [20, 2, -12].forEach((light, at) => glaze.addColorStop(at / 2, shade(HUES[kind], light)));
  fillShape(pen, SWEET_SHAPES[kind], glaze);
  Object.assign(pen, { strokeStyle: shade(HUES[kind], -24), lineWidth: 0.06 });
  pen.stroke();
  if (!stripes) return;
  pen.save();
  pen.clip();
  if (stripes === "column") pen.rotate(Math.PI / 2);
  pen.fillStyle = "#fff";
  for (const y of [-0.44, 0, 0.44]) pen.fillRect(-1, y - 0.09, 2, 0.18);
  pen.restore();
}

function drawWrapped(pen, kind) {
  drawSweet(pen, kind);
  pen.fillStyle = "#fff";
  pen.fillRect(-0.62, -0.14, 1.24, 0.28);
  pen.fillRect(-0.14, -0.62, 0.28, 1.24);
}

function drawTruffle(pen) {
  fillShape(pen, ring(40, 0.84), "#3a2014");
  for (let at = 0; at < 22; at++) {
    const [reach, angle] = [0.74 * Math.sqrt((at + 0.5) / 22), 2.4 * at];
    const dot = ring(10, 0.1).map(([x, y]) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)]);
    fillShape(pen, dot, shade(HUES[at % HUES.length], 8));
  }
}

function drawCrate(pen) {
  fillShape(pen, rounded(0.96, 0.96, 14), "#6b4a2b");
  pen.fillStyle = "#4a311b";
  for (const y of [-0.4, 0, 0.4]) pen.fillRect(-0.8, y - 0.03, 1.6, 0.06);
  Object.assign(pen, { strokeStyle: "#9c7546", lineWidth: 0.22 });
  pen.strokeRect(-0.82, -0.82, 1.64, 1.64);
  pen.stroke(new Path2D("M-.8-.8L.8.8M.8-.8L-.8.8"));
}

function drawCage(pen) {
  Object.assign(pen, { strokeStyle: "#8b93a3", lineWidth: 0.14 });
  pen.strokeRect(-0.88, -0.88, 1.76, 1.76);
  pen.stroke(new Path2D("M-.35-.9V.9M.35-.9V.9M-.9-.35H.9M-.9.35H.9"));
}
