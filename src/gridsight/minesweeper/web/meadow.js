/* global Game, MeadowArt, readSettings */
"use strict";

// Milliseconds.
const FLIGHT = 800;
const FLOOD_STARTS = 300;
const FLOOD_LASTS = 1200;
const CARD_APPEARS = 2000;

const settings = readSettings(location.search);
const side = settings.width <= 10 ? 45 : settings.width <= 18 ? 30 : 25;
const canvas = document.querySelector("canvas");
const card = document.getElementById("card");
const art = new MeadowArt(canvas, settings.width, settings.height, side);
// The tiles change rarely and the turf at every frame, so the tiles have a canvas of their own.
const ground = new MeadowArt(document.createElement("canvas"), settings.width, settings.height, side);

let game;
let gamesDealt = 0;
let flying = [];
let hovered = null;
let startedAt = null;
let endedAt = null;
let frameRequested = false;
/** What each cell of `ground` shows. */
let painted = [];

function newGame() {
  game = new Game(settings, `${settings.seed || Math.random()}/${gamesDealt++}`);
  flying = [];
  startedAt = endedAt = null;
  card.hidden = true;
  showClock();
  requestFrame();
}

function showClock() {
  const seconds = startedAt === null ? 0 : ((endedAt ?? performance.now()) - startedAt) / 1000;
  document.getElementById("clock").value = String(Math.min(Math.floor(seconds), 999)).padStart(3, "0");
}

function requestFrame() {
  if (!frameRequested) requestAnimationFrame(drawFrame);
  frameRequested = true;
}

const isOpen = (cell) => typeof game.tiles[cell] === "number";

/** How a cell looks `sinceEnd` after the game ended: water rises, or mines go off in turn. */
function appearanceOf(cell, sinceEnd) {
  const tile = game.tiles[cell];
  const [x, y] = [cell % game.width, Math.floor(cell / game.width)];
  const wave = (sinceEnd - FLOOD_STARTS) / FLOOD_LASTS - y / game.height / 2;
  if (isOpen(cell)) {
    const onBoard = ([i, j]) => x + i >= 0 && x + i < game.width && y + j >= 0 && y + j < game.height;
    const verges = [[-1, 0], [1, 0], [0, -1], [0, 1]].filter(onBoard)
      .filter(([i, j]) => !isOpen(cell + i + j * game.width));
    return { tile, verges, water: game.state === "won" ? Math.min(Math.max(2 * wave, 0), 1) : 0 };
  }
  const blown = tile === "exploded" || (tile === "mine" && wave > 0);
  return { blown, flag: game.state !== "won" && (tile === "flag" || tile === "wrong") };
}

function paintCell(cell, { tile, verges, water, blown, flag }) {
  ground.square(cell, ground.shade(cell, verges ? MeadowArt.SOIL : MeadowArt.GRASS));
  if (tile) ground.digit(cell, tile);
  if (water) ground.square(cell, ground.shade(cell, MeadowArt.WATER), water);
  for (const verge of verges ?? []) ground.verge(cell, ...verge);
  if (blown) ground.mine(cell);
  if (flag) ground.flag(cell);
}

function drawFrame() {
  frameRequested = false;
  const now = performance.now();
  const sinceEnd = endedAt === null ? 0 : now - endedAt;
  painted = game.tiles.map((_, cell) => {
    const appearance = appearanceOf(cell, sinceEnd);
    const key = JSON.stringify(appearance);
    if (key !== painted[cell]) paintCell(cell, appearance);
    return key;
  });
  art.pen.drawImage(ground.pen.canvas, 0, 0, game.width * side, game.height * side);
  if (hovered !== null && !game.over && game.tiles[hovered] !== 0) art.square(hovered, "#fff", 0.25);
  flying = flying.filter((piece) => now - piece.since < FLIGHT);
  for (const piece of flying) art.turf(piece, (now - piece.since) / FLIGHT);
  document.getElementById("left").value = game.minesLeft;
  document.getElementById("status").textContent = { won: "You won", lost: "You hit a mine" }[game.state];
  card.hidden = sinceEnd < CARD_APPEARS;
  if (flying.length || (game.over && card.hidden)) requestFrame();
}

function cellUnder({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const within = (share, cells) => Math.min(Math.max(Math.floor(share * cells), 0), cells - 1);
  return within((clientY - top) / height, game.height) * game.width + within((clientX - left) / width, game.width);
}

function dig(cell) {
  const before = game.tiles.map((_, other) => isOpen(other));
  const since = performance.now();
  const between = (low, high) => low + Math.random() * (high - low);
  if (isOpen(cell)) game.chord(cell);
  else game.open(cell);
  before.forEach((wasOpen, other) => {
    if (wasOpen || !isOpen(other)) return;
    flying.push({ cell: other, since, drift: between(-3, 3), hop: between(2, 6), spin: between(-5, 5) });
  });
  startedAt ??= since;
  if (game.over) endedAt ??= since;
}

canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("mousedown", (event) => {
  if (event.button === 2 || event.ctrlKey) game.toggleFlag(cellUnder(event));
  requestFrame();
});
canvas.addEventListener("mouseup", (event) => {
  if (event.button === 0 && !event.ctrlKey) dig(cellUnder(event));
  requestFrame();
});
canvas.addEventListener("mousemove", (event) => {
  hovered = cellUnder(event);
  requestFrame();
});
canvas.addEventListener("mouseleave", () => {
  hovered = null;
  requestFrame();
});
card.querySelector("button").addEventListener("click", newGame);

Object.assign(document.getElementById("problem"), {
  textContent: settings.problem,
  hidden: !settings.problem,
});
setInterval(showClock, 1000);
newGame();
