import { cellName } from "./words.js";

const MARKS = { flame: "▲", star: "✦", multiplier: "×" };

export const LEGEND = [
  ["move", "", "the swap"], ...Object.entries(MARKS).map(([kind, mark]) => ["gem", mark, kind]),
  ["gem", "H", "hypercube"], ["doubt", "?", "moving"],
];

export const TILES = [..."ROYGBPWCH?"].map((sign) => [sign, sign]);
export const SPECIALS = Object.keys(MARKS);

export const bestCells = (answer) => answer?.best ?? [];
export const headline = ({ answer }) => (answer.best ? `Swap ${answer.best.map(cellName).join(" with ")}` : "No move");

export function describer({ specials }) {
  return (sign, x, y) => {
    const special = specials.find((gem) => gem.x === x && gem.y === y);
    const meaning = [sign, special?.kind, special?.value].filter(Boolean).join(" ");
    return { kind: sign === "?" ? "doubt" : "gem", text: sign + (special?.value ? `×${special.value}` : MARKS[special?.kind] ?? ""), meaning };
  };
}
