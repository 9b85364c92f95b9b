import * as plain from "./plain-board.js";

const known = {};

/** Takes the server's description of each game, and loads the modules that draw them. */
export async function loadGames(games) {
  await Promise.all(Object.entries(games).map(async ([name, game]) => {
    known[name] = { title: game.title, coached: game.coached, view: { ...plain, ...(game.script && await import(game.script)) } };
  }));
}

export const gameName = (name) => known[name]?.title.replace(/^./, (letter) => letter.toUpperCase()) ?? name;

export const isCoached = (name) => Boolean(known[name]?.coached);

/** Gives the module that draws a game. It has the exports of plain-board.js. */
export const viewOf = (name) => known[name].view;
