/* exported HUES, FONT, ring, shade, fillShape, gemSprite, drawFlame, drawStar, drawCube, drawMedal, drawSky, outlinedText */
"use strict";

// Gems are drawn about the origin, in a cell that runs from -1 to 1.

const TURN = 2 * Math.PI;
const FONT = '"Trebuchet MS", "DejaVu Sans", system-ui, sans-serif';

const ring = (corners, radius, turn = 0, dent = 1) => Array.from({ length: corners }, (_, at) => {
  const angle = (at / corners + turn) * TURN;
  const reach = radius * (at % 2 ? dent : 1);
  return [reach * Math.sin(angle), -reach * Math.cos(angle)];
});

/** Hue, saturation and lightness. */
const HUES = [[352, 85, 50], [27, 95, 52], [53, 95, 54], [135, 70, 42], [212, 90, 54], [285, 75, 56], [220, 12, 82]];
const OUTLINES = [
  [[0, -0.5], [0.4, -0.8], [0.84, -0.45], [0.76, 0.12], [0, 0.86], [-0.76, 0.12], [-0.84, -0.45], [-0.4, -0.8]],
  ring(5, 0.88).map(([x, y]) => [x, y + 0.06]),
  ring(12, 0.92, 0, 0.66),
  ring(4, 1, 1 / 8),
  [[0, -0.92], [0.5, -0.3], [0.72, 0.3], [0.42, 0.82], [-0.42, 0.82], [-0.72, 0.3], [-0.5, -0.3]],
  ring(4, 0.92),
  ring(10, 0.82),
];

const shade = ([hue, saturation, light], more) => `hsl(${hue} ${saturation}% ${light + more}%)`;

function fillShape(pen, points, style) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.closePath();
  pen.fillStyle = style;
  pen.fill();
}

function glow(pen, radius, ...stops) {
  const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  stops.forEach((colour, at) => gradient.addColorStop(at / (stops.length - 1), colour));
  pen.fillStyle = gradient;
  pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

function gemSprite(kind, pixels) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = canvas.getContext("2d");
  const [outline, colour] = [OUTLINES[kind], HUES[kind]];
  const table = outline.map(([x, y]) => [x * 0.52, y * 0.52 - 0.04]);
  pen.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
  fillShape(pen, outline, shade(colour, 0));
  Object.assign(pen, { strokeStyle: shade(colour, -34), lineWidth: 0.12, lineJoin: "round" });
  pen.stroke();
  outline.forEach((corner, at) => {
    const next = (at + 1) % outline.length;
    const facing = -6 * (corner[0] + outline[next][0]) - 10 * (corner[1] + outline[next][1]);
    fillShape(pen, [corner, outline[next], table[next], table[at]], shade(colour, facing + (at % 2) * 4 - 3));
  });
  const sheen = pen.createLinearGradient(-0.4, -0.5, 0.3, 0.4);
  sheen.addColorStop(0, shade(colour, 20));
  sheen.addColorStop(1, shade(colour, -2));
  fillShape(pen, table, sheen);
  return canvas;
}

/** Behind the gem. */
function drawFlame(pen, kind, time) {
  for (const [size, colour] of [[1.3, "#ff6a10b0"], [1.16, "#ffd24a"]]) {
    const outline = OUTLINES[kind].flatMap((corner, at, all) => [0, 1 / 3, 2 / 3].map((part) => {
      const [x, y] = corner.map((value, axis) => value + part * (all[(at + 1) % all.length][axis] - value));
      const flicker = size + 0.07 * Math.sin(9 * time + 7 * at + 11 * part);
      return [x * flicker, y * flicker + Math.min(y, 0) * 0.2 * (1 + Math.sin(12 * time + 9 * x))];
    }));
    fillShape(pen, outline, colour);
  }
}

/** Over the gem. */
function drawStar(pen, time) {
  const pulse = Math.sin(5 * time);
  glow(pen, 1.2, "#fff0", "#dff3ff20", "#cfe9ff50", "#fff0");
  fillShape(pen, ring(8, 1.22 + 0.12 * pulse, 0, 0.14), `rgb(255 255 255 / ${0.85 + 0.1 * pulse})`);
}

function drawCube(pen, time) {
  glow(pen, 1.2, "#fff", `hsl(${time * 90} 70% 80% / 0.7)`, "#fff0");
  const [spin, tilt] = [1.6 * time, 0.6 + 0.25 * Math.sin(time)];
  const turned = ([x, y, z]) => {
    const depth = z * Math.cos(spin) - x * Math.sin(spin);
    const across = x * Math.cos(spin) + z * Math.sin(spin);
    return [across, y * Math.cos(tilt) + depth * Math.sin(tilt), depth * Math.cos(tilt) - y * Math.sin(tilt)];
  };
  for (let face = 0; face < 6; face++) {
    const point = (a, b) => turned([0, 1, 2].map((axis) => [face < 3 ? 0.52 : -0.52, a, b][(axis + face) % 3]));
    if (point(0, 0)[2] <= 0) continue;
    for (const [half, light] of [[0.52, 18], [0.42, 62], [0.18, 85]]) {
      const corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
      fillShape(pen, corners.map((at) => point(...at).slice(0, 2)), `hsl(${60 * face + 40 * time} 70% ${light}%)`);
    }
  }
}

function drawMedal(pen, kind, value) {
  for (const [radius, light] of [[0.92, -30], [0.86, 16], [0.74, -6]]) {
    fillShape(pen, ring(32, radius), shade(HUES[kind], light));
  }
  pen.scale(1 / 40, 1 / 40);
  outlinedText(pen, `x${value}`, 0, 2, 38, "#fff");
}

function outlinedText(pen, text, x, y, size, colour) {
  Object.assign(pen, { font: `bold ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { lineWidth: size / 6, lineJoin: "round", strokeStyle: "#120d24", fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** Hills under a sky whose colour goes round the day. */
function drawSky(pen, width, height, hue) {
  const sky = pen.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, `hsl(${hue} 55% 16%)`);
  sky.addColorStop(0.7, `hsl(${hue + 60} 60% 48%)`);
  pen.fillStyle = sky;
  pen.fillRect(0, 0, width, height);
  for (let ridge = 0; ridge < 3; ridge++) {
    const crest = Array.from({ length: 37 }, (_, at) => [
      (at * width) / 36,
      height * (0.6 + 0.13 * ridge + 0.05 * Math.sin(at / 3 + 2 * ridge + hue / 40) + 0.02 * Math.sin(at + ridge)),
    ]);
    fillShape(pen, [...crest, [width, height], [0, height]], `hsl(${hue + 20} 40% ${26 - 8 * ridge}%)`);
  }
}
