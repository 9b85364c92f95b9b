/* global Game, readSettings */
"use strict";

// Ids and classes follow minesweeper.online's, so that one DOM adapter reads both.
const TILE_CLASSES = {
  closed: "hd_closed",
  flag: "hd_closed hd_flag",
  mine: "hd_opened hd_type10",
  exploded: "hd_opened hd_type11",
  wrong: "hd_opened hd_type12",
};
const FACES = { won: "win", lost: "lose" };
const MESSAGES = { won: "You won.", lost: "You hit a mine." };
const TOO_DENSE = "This board is too dense to deal without guesses, so it may need some.";
const LEFT = 0;
const RIGHT = 2;
const BOTH_BUTTONS = 3;

const settings = readSettings(location.search);
const area = document.getElementById("AreaBlock");
const face = document.getElementById("top_area_face");
const cells = buildCells();

let game;
let gamesDealt = 0;
let clock = null;
/** While a button is down: whether it will chord, and the cell under the pointer. */
let press = null;

function buildCells() {
  area.style.setProperty("--columns", settings.width);
  return Array.from({ length: settings.width * settings.height }, (_, index) => {
    const cell = area.appendChild(document.createElement("div"));
    cell.dataset.x = index % settings.width;
    cell.dataset.y = Math.floor(index / settings.width);
    cell.id = `cell_${cell.dataset.x}_${cell.dataset.y}`;
    return cell;
  });
}

function newGame() {
  const seed = settings.seed || String(Math.random());
  game = new Game(settings, `${seed}/${gamesDealt++}`);
  stopClock();
  showNumber("top_area_time", 0, "seconds");
  draw();
}

function startClock() {
  const start = performance.now();
  const seconds = () => Math.round((performance.now() - start) / 1000);
  clock = setInterval(() => showNumber("top_area_time", seconds(), "seconds"), 1000);
}

function stopClock() {
  clearInterval(clock);
  clock = null;
}

function showNumber(id, value, unit) {
  const led = document.getElementById(id);
  const digits = String(Math.min(Math.abs(value), value < 0 ? 99 : 999));
  const signs = value < 0 ? `-${digits.padStart(2, "0")}` : digits.padStart(3, "0");
  led.setAttribute("aria-label", `${value} ${unit}`);
  [...signs].forEach((sign, place) => {
    const digit = led.children[place] ?? led.appendChild(document.createElement("span"));
    digit.id = `${id}_${10 ** (2 - place)}`;
    digit.className = `hd_top-area-num${sign}`;
  });
}

function pressedCells() {
  if (!press || press.cell === null) return [];
  const chords = press.chord || typeof game.tiles[press.cell] === "number";
  return chords ? [press.cell, ...game.neighbours(press.cell)] : [press.cell];
}

function draw() {
  const pressed = pressedCells();
  game.tiles.forEach((tile, index) => {
    const sunk = tile === "closed" && pressed.includes(index) ? " hd_pressed" : "";
    const name = `cell ${TILE_CLASSES[tile] ?? `hd_opened hd_type${tile}`}${sunk}`;
    if (cells[index].className !== name) cells[index].className = name;
  });
  face.className = `hd_top-area-face-${FACES[game.state] ?? "unpressed"}`;
  face.toggleAttribute("data-anxious", pressed.length > 0);
  showNumber("top_area_mines", game.minesLeft, "mines left");
  document.getElementById("status").textContent = MESSAGES[game.state] ?? (game.mayNeedAGuess ? TOO_DENSE : "");
  if (game.state !== "playing") stopClock();
  else if (clock === null) startClock();
}

function cellUnder({ target }) {
  if (target.parentElement !== area) return null;
  return Number(target.dataset.y) * settings.width + Number(target.dataset.x);
}

area.addEventListener("contextmenu", (event) => event.preventDefault());

area.addEventListener("mousedown", (event) => {
  const cell = cellUnder(event);
  if (cell === null || game.over) return;
  event.preventDefault();
  const both = event.buttons === BOTH_BUTTONS;
  if (!both && (event.button === RIGHT || event.ctrlKey)) game.toggleFlag(cell);
  else press = { cell, chord: both || event.button !== LEFT };
  draw();
});

document.addEventListener("mouseover", (event) => {
  if (!press) return;
  press.cell = cellUnder(event);
  draw();
});

document.addEventListener("mouseup", (event) => {
  if (!press) return;
  const cell = cellUnder(event);
  if (cell !== null) {
    if (typeof game.tiles[cell] === "number") game.chord(cell);
    else if (!press.chord) game.open(cell);
  }
  press = null;
  draw();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "F2") newGame();
});

face.addEventListener("click", newGame);

const fields = document.querySelector("form").elements;
for (const name of ["width", "height", "mines", "seed"]) fields[name].value = settings[name];
fields["first-click"].value = settings.firstClick;
fields["no-guess"].checked = settings.noGuess;
Object.assign(document.getElementById("problem"), {
  textContent: settings.problem,
  hidden: !settings.problem,
});
newGame();
