/* global Game, View, SweetsGame, SweetsView, seededRandom */
"use strict";

const LONGEST_STEP = 1 / 60;
const LONGEST_FRAME = 0.25;

const query = new URLSearchParams(location.search);
const setting = (name, least, most, usual) => Math.min(Math.max(parseInt(query.get(name)) || usual, least), most);
const level = { width: setting("width", 5, 16, 8), height: setting("height", 5, 16, 8), kinds: setting("kinds", 4, 7, 7) };
level.layout = query.get("layout")?.split("/") ?? [];
const sweets = query.get("rules") === "sweets";
const canvas = document.getElementById("game");
const view = new (sweets ? SweetsView : View)(canvas, level);
if (sweets) {
  document.title = "Sugarfall";
  canvas.ariaLabel = "Sugarfall: swap two neighbouring sweets to line up three alike";
}

let games = 0;
let game = newGame();
let selected = null;
let pressedAt = null;
let lastFrame = performance.now();

function newGame() {
  const seed = query.get("seed")?.trim();
  return new (sweets ? SweetsGame : Game)(level, seededRandom(seed && `${seed}/${games++}`));
}

/** The selection is a cell, not a gem. */
const gemAt = (cell) => cell && game.grid[cell.x]?.[cell.y];

function swapWith(cell) {
  game.swap(gemAt(selected), gemAt(cell));
  selected = pressedAt = null;
}

canvas.addEventListener("pointerdown", (event) => {
  const place = view.placeOf(event);
  const cell = { x: Math.floor(place.x), y: Math.floor(place.y) };
  const apart = selected && Math.abs(selected.x - cell.x) + Math.abs(selected.y - cell.y);
  if (game.phase === "over") {
    if (place.onButton) [game, selected] = [newGame(), null];
  } else if (apart === 0 || gemAt(cell) === undefined) selected = null;
  else if (apart === 1) swapWith(cell);
  else [selected, pressedAt] = [cell, place];
});

canvas.addEventListener("pointermove", (event) => {
  if (!pressedAt || !selected || !event.buttons) return;
  const { x, y } = view.placeOf(event);
  const [across, down] = [x - pressedAt.x, y - pressedAt.y];
  const sideways = Math.abs(across) > Math.abs(down);
  const cell = { x: selected.x + sideways * Math.sign(across), y: selected.y + !sideways * Math.sign(down) };
  if (Math.hypot(across, down) > 0.45 && gemAt(cell) !== undefined) swapWith(cell);
});

addEventListener("pointerup", () => (pressedAt = null));
addEventListener("resize", () => view.resize());

function frame(now) {
  const seconds = Math.min(Math.max(now - lastFrame, 0) / 1000, LONGEST_FRAME);
  const steps = Math.max(Math.round(seconds / LONGEST_STEP), 1);
  lastFrame = now;
  for (let step = 0; step < steps; step++) game.advance(seconds / steps);
  view.draw(game, gemAt(selected), now / 1000);
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
