/* exported options */
"use strict";

// Each option with its default. Where there is a list of choices, the first is the default.
const HABITS = {
  seed: 1,
  level: "9x9/10",
  next: "", // The level from the second game on.
  zeros: ["blank", "printed"],
  flood: ["yes", "no"],
  start: ["unmarked", "marked"], // Only a marked cell is then sure to be safe.
  counter: ["yes", "no"],
  flag: ["flag", "letter", "colour"],
  mine: ["bomb", "skull"],
  loss: ["mines", "numbers"], // "numbers" uncovers every number, and draws the mines faintly.
  win: ["unchanged", "mines"],
  end: ["none", "alert", "banner", "card"],
  needs: ["cells", "flags"], // "flags" withholds the win until every mine is flagged too.
  pause: 0, // For how many milliseconds the board is covered, once in each game.
  pause_after: 3, // After how many moves.
  press: 0, // The shortest press that counts, in milliseconds.
  drop: 0, // Every n-th press on a cell is lost.
  chord: ["no", "yes"],
  flagging: ["right", "hold", "mode"],
  context_menu: ["no", "yes"], // Whether a right click opens the browser's menu.
  hold: 400, // The shortest press that flags, in milliseconds.
  restart: ["button", "again", "canvas", "face", "none"], // "again" shows only after the end.
  decoys: ["no", "yes"],
};

function readOptions(query) {
  const chosen = {};
  for (const name of query.keys()) {
    if (!(name in HABITS)) throw new Error(`there is no option ${name}`);
  }
  for (const [name, usual] of Object.entries(HABITS)) {
    if (Array.isArray(usual)) {
      chosen[name] = query.get(name) ?? usual[0];
      if (!usual.includes(chosen[name])) throw new Error(`${name} must be one of ${usual}`);
    } else {
      const value = query.get(name) ?? usual;
      chosen[name] = typeof usual === "number" ? Number(value) : value;
      if (Number.isNaN(chosen[name])) throw new Error(`${name} must be a number`);
    }
  }
  return chosen;
}

const options = readOptions(new URLSearchParams(location.search));
