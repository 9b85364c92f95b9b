/** How a board is drawn, unless its game's own module replaces these exports. */
import { cellName } from "./words.js";

/** Each entry is a cell's kind, its text, its meaning, and whether to list it only while the board has one. */
export const LEGEND = [["move", "", "the move"]];

/** What a tile can be corrected to: its sign, and its button's label. */
export const TILES = [];

/** The sign of a cell that is added to a board. */
export const BLANK = "?";

/** Kinds of special piece, which a button adds to the position's `specials` or takes out. */
export const SPECIALS = [];

export function bestCells(answer) {
  const best = answer?.best ?? [];
  return typeof best[0] === "number" ? [best] : best;
}

export const headline = ({ answer }) => bestCells(answer).map(cellName).join(" with ") || "No move";

/** Gives a function from a cell's sign, x and y to its kind, text and meaning. */
export const describer = () => (sign) => ({ kind: "open", text: sign, meaning: sign });

/** Gives the fields with which a person corrects the position as a whole. */
export const corrections = () => [];
