/* global options */
/* exported byId, draw, layOut, VERDICTS */
"use strict";

const VERDICTS = { won: "You win!", lost: "Game over" };
const FACES = { playing: "🙂", won: "😎", lost: "😵" };
const MINES = { bomb: "💣", skull: "💀" };
// A look is a cell's text and its classes.
const FLAGS = { flag: ["🚩", "flag"], letter: ["F", "flag"], colour: ["", "painted"] };

function byId(id) {
  return document.getElementById(id);
}

function lookOf(game, cell) {
  const lost = game.state === "lost";
  const uncoversAll = lost && options.loss === "numbers";
  if (cell.mine && uncoversAll) return ["●", "faint"];
  if (cell.mine && cell.open) return [MINES[options.mine], "exploded"];
  if (cell.mine && lost) return [MINES[options.mine], "open"];
  if (cell.mine && game.state === "won" && options.win === "mines") {
    return [MINES[options.mine], "open"];
  }
  if (cell.open || uncoversAll) {
    const count = game.count(cell);
    return [count > 0 || options.zeros === "printed" ? count : "", `open n${count}`];
  }
  if (cell.flagged) return FLAGS[options.flag];
  return cell === game.start ? ["★", "start"] : ["", ""];
}

function layOut(game) {
  const tiles = game.cells.map((_, index) => {
    const tile = document.createElement("div");
    Object.assign(tile.dataset, { role: "cell", index });
    return tile;
  });
  byId("board").replaceChildren(...tiles);
  byId("board").style.gridTemplateColumns = `repeat(${game.width}, auto)`;
}

function draw(game, { paused, flagMode }) {
  game.cells.forEach((cell, index) => {
    const [text, classes] = lookOf(game, cell);
    const tile = byId("board").children[index];
    tile.textContent = text;
    tile.className = `cell ${classes}`;
  });
  const over = game.state !== "playing";
  const flags = game.cells.filter((cell) => cell.flagged).length;
  byId("counter").textContent = `Mines: ${game.mines - flags}`;
  byId("face").textContent = FACES[options.end === "none" ? "playing" : game.state];
  byId("mode").classList.toggle("on", flagMode);
  byId("banner").textContent = byId("verdict").textContent = VERDICTS[game.state] ?? "";
  byId("banner").hidden = !(over && options.end === "banner");
  byId("card").hidden = !(over && options.end === "card");
  byId("again").hidden = !(over && options.restart === "again");
  byId("cover").hidden = !paused;
}

function drawCanvasButton() {
  const pen = byId("canvas").getContext("2d");
  pen.fillStyle = "#28486a";
  pen.fillRect(0, 0, 140, 40);
  pen.fillStyle = "white";
  pen.font = "18px 'DejaVu Sans', sans-serif";
  pen.textAlign = "center";
  pen.fillText("New game", 70, 26);
}

for (const id of ["button", "canvas", "face"]) byId(id).hidden = options.restart !== id;
byId("counter").hidden = options.counter === "no";
byId("mode").hidden = options.flagging !== "mode";
byId("decoys").hidden = options.decoys === "no";
if (options.end === "card") byId("card").append(byId("again"));
drawCanvasButton();
