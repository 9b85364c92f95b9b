/* global options, Game, draw, layOut, VERDICTS */
"use strict";

// The log outlives a reload, which deals the next game.
const log = JSON.parse(sessionStorage.getItem(location.search) ?? "[]");
const controls = { paused: false, flagMode: false };
let game;
let pressed = null;
let cellPresses = 0;

function record(kind, details = {}) {
  log.push({ kind, ...details });
  sessionStorage.setItem(location.search, JSON.stringify(log));
}

function newGame() {
  game = new Game(log.filter((entry) => entry.kind === "game").length + 1);
  record("game", { width: game.width, height: game.height, mines: game.mines });
  layOut(game);
  draw(game, controls);
}

function setPaused(paused) {
  controls.paused = paused;
  draw(game, controls);
}

// Gives the name of the move that a press on a cell asks for, or null.
function moveFor(button, ms) {
  if (button === "right") return options.flagging === "right" ? "flag" : null;
  const held = options.flagging === "hold" && ms >= options.hold;
  return held || controls.flagMode ? "flag" : "open";
}

// Gives what a press did, as `took`, or why it did nothing, as `refused`.
function answer(role, cell, button, ms) {
  if (ms < options.press) return { refused: "short" };
  if (role === "cell") {
    if (game.state !== "playing") return { refused: "over" };
    if (++cellPresses % options.drop === 0) return { refused: "dropped" };
    const move = moveFor(button, ms);
    const took = move && game[move](cell);
    return took ? { took } : { refused: "idle" };
  }
  const acts = button === "left" && (role === "restart" || role === "mode");
  return acts ? { took: role } : { refused: "idle" };
}

function afterMove() {
  draw(game, controls);
  if (game.state !== "playing") {
    record("result", { result: game.state });
    // The wait lets the board be painted first.
    if (options.end === "alert") setTimeout(alert, 50, VERDICTS[game.state]);
  } else if (options.pause && game.moves === options.pause_after) {
    setPaused(true);
    setTimeout(setPaused, options.pause, false);
  }
}

function release(event) {
  if (!pressed) return;
  const element = pressed.target.closest("[data-role]");
  const role = element?.dataset.role ?? "page";
  const cell = game.cells[element?.dataset.index];
  const button = pressed.button === 2 ? "right" : "left";
  const ms = Math.round(event.timeStamp - pressed.timeStamp);
  const outcome = answer(role, cell, button, ms);
  const place = cell ? { cell: [cell.x, cell.y] } : { id: element?.id };
  pressed = null;
  record("press", { role, ...place, button, ms, ...outcome });
  if (outcome.took === "restart") {
    newGame();
  } else if (outcome.took === "mode") {
    controls.flagMode = !controls.flagMode;
    draw(game, controls);
  } else if (outcome.took) {
    afterMove();
  }
}

addEventListener("mousedown", (event) => (pressed = event));
addEventListener("mouseup", release);
addEventListener("keydown", (event) => record("key", { key: event.key }));
addEventListener("click", (event) => event.preventDefault());
if (options.context_menu === "no") {
  addEventListener("contextmenu", (event) => event.preventDefault());
}
record("load");
newGame();
