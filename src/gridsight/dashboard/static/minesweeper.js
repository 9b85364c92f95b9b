import { cellName } from "./words.js";

const COVERED = ".F?";
const ENDINGS = { won: "The game is won", lost: "The game is lost" };

export const LEGEND = [
  ["move", "", "the move"], ["safe", "✓", "safe"], ["mine", "✱", "mine"], ["wrong", "✗", "wrong flag"],
  ["chance", "20", "% chance of a mine"],
];

/** What a tile can be corrected to: its sign, and its button's label. */
export const TILES = [[".", "Hidden"], ["F", "Flag"], ...[..."012345678"].map((digit) => [digit, digit])];

export const bestCells = (answer) => (answer?.best ? [answer.best] : []);

export function headline({ position, answer, wrong_flags: wrongFlags = [] }) {
  const move = answer.best ? `${answer.confidence < 1 ? "Best guess:" : "Open"} ${cellName(answer.best)}` : "No move";
  const flags = wrongFlags.length ? `. Wrong flags: ${wrongFlags.map(cellName).join(", ")}` : "";
  return ENDINGS[position.state] ?? move + flags;
}

export function describer(position, answer) {
  const names = (cells = []) => new Set(cells.map(cellName));
  const [safe, mines, doubtful] = [answer?.safe, answer?.mines, position.doubtful].map(names);
  const look = (kind, text, meaning) => ({ kind, text, meaning });
  return (sign, x, y) => {
    const [name, chance] = [cellName([x, y]), answer?.p[y][x] ?? null];
    const flagged = sign === "F" ? ", flagged" : "";
    if (doubtful.has(name)) return look("doubt", "~", "could not be read");
    if (sign === "*" || sign === "X") return look("mine", sign === "X" ? "✗" : "✱", "mine");
    if (!COVERED.includes(sign)) return look("open", sign === "0" ? "" : sign, `open, ${sign}`);
    if (safe.has(name)) return flagged ? look("wrong", "✗", "wrong flag") : look("safe", "✓", "safe");
    if (mines.has(name)) return look("mine", "✱", `mine${flagged}`);
    if (chance === null) return { ...look("chance", flagged && "⚑", `hidden${flagged}`), chance: 0 };
    const percent = Math.min(Math.max(Math.round(100 * chance), 1), 99);
    return { ...look("chance", percent, `${percent}% chance of a mine${flagged}`), chance };
  };
}
