/* exported readSettings */
"use strict";

const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};
const MAX_SIDE = 256;

/** The settings in a query string. Unusable ones give beginner, and a `problem` to show. */
function readSettings(search) {
  const query = new URLSearchParams(search);
  const name = query.get("level") ?? "beginner";
  const known = Object.hasOwn(LEVELS, name);
  const size = { ...(known ? LEVELS[name] : LEVELS.beginner) };
  for (const key of Object.keys(size)) {
    if (query.has(key)) size[key] = Number(query.get(key));
  }
  const board = query.get("board") ?? "";
  const problem = known ? problemWith(size) || problemWithBoard(board, size) : `No level is called “${name}”.`;
  return {
    ...(problem ? LEVELS.beginner : size),
    problem,
    board: problem ? "" : board,
    seed: query.get("seed")?.trim() ?? "",
    firstClick: query.get("first-click") === "opening" ? "opening" : "safe",
    noGuess: query.has("no-guess"),
  };
}

/** A board has a letter for each cell: o open, h hidden, m mine; H and M are flagged. */
function problemWithBoard(board, { width, height, mines }) {
  const fits = board.length === width * height && /^[ohmHM]*$/.test(board) && board.replace(/[^m]/gi, "").length === mines;
  return !board || fits ? "" : "That board does not fit its size and its mines.";
}

function problemWith({ width, height, mines }) {
  const within = (value, most) => Number.isInteger(value) && value >= 1 && value <= most;
  if (!within(width, MAX_SIDE) || !within(height, MAX_SIDE)) {
    return `Width and height must be whole numbers from 1 to ${MAX_SIDE}.`;
  }
  const most = width * height - 1;
  return within(mines, most) ? "" : `A board of ${width}×${height} takes 1 to ${most} mines.`;
}
